#include "stats/student.h"

#include <math.h>

/* Past the limit the distribution is as good as normal, and rounding down errs on the safe side. */
static int whole(double freedom)
{
    return (int)fmin(fmax(freedom, 1), FREEDOM_LIMIT);
}

/* For whole degrees of freedom the distribution is a finite series in cos^2 of atan(t / sqrt n). */
double student_two_sided(double t, double freedom)
{
    const int n = whole(freedom);
    const double angle = atan(fabs(t) / sqrt(n));
    const double cosine = cos(angle);
    double term = n % 2 ? cosine : 1;
    double sum = 0;
    for (int power = n % 2; power <= n - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    const double inside = n % 2 ? (angle + sin(angle) * sum) * M_2_PI : sin(angle) * sum;
    return fmax(1 - inside, 0);
}

static double critical_value(double chance, double freedom)
{
    double low = 1e-3;
    double high = 1e12;
    for (int step = 0; step < 40; step++) {
        const double middle = sqrt(low * high);
        *(student_two_sided(middle, freedom) > chance ? &low : &high) = middle;
    }
    return high;
}

double student_lookup(StudentTable *table, double freedom)
{
    double *critical = &table->known[whole(freedom)];
    if (*critical == 0)
        *critical = critical_value(table->chance, freedom);
    return *critical;
}

double student_95(double freedom)
{
    static StudentTable table = {.chance = 0.05};
    return student_lookup(&table, freedom);
}

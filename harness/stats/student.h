/* Student's t distribution. Degrees of freedom are rounded down. */
#pragma once

enum { FREEDOM_LIMIT = 200 };

/* The chance of a value further from zero than t. */
double student_two_sided(double t, double freedom);

/* The t that has this chance, worked out once for each freedom. */
typedef struct {
    double chance;
    double known[FREEDOM_LIMIT + 1];
} StudentTable;

double student_lookup(StudentTable *table, double freedom);
/* For a 95% interval. */
double student_95(double freedom);

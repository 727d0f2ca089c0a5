#include "bench/question.h"

const Kernel *questions_kernel(const Questions *questions, size_t index)
{
    return index < questions->count ? &questions->items[index].kernel : NULL;
}

const Question *questions_find(const Questions *questions, const char *name)
{
    const Question *question = questions->items;
    while (!text_is(question->kernel.name, name))
        question++;
    return question;
}

void questions_sweep(const Questions *questions, Sweep *sweep)
{
    for (const Question *question = questions->items;
         question < questions->items + questions->count; question++) {
        if (question->only_by_name && !text_listed(sweep->kernels, question->kernel.name))
            continue;
        for (size_t i = 0; i < COUNT_OF(question->sweeps) && question->sweeps[i]; i++)
            sweep_add(sweep, question->kernel.name, "%s", question->sweeps[i]);
    }
}

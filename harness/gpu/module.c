#include "gpu/module.h"

#include <dlfcn.h>

typedef struct {
    LbCall call; /* first, so that the callback finds the rest */
    BufferList *buffers;
    size_t position;
    Outcome *outcome;
} Setup;

const void *module_entry(const char *path, Outcome *outcome)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, LB_ENTRY_NAME) : NULL;
    if (!symbol) {
        if (library)
            outcome_fail(outcome, STATUS_UNSUPPORTED, "the file must include <launchbench.cuh>");
        else
            outcome_fail(outcome, STATUS_CRASHED, "%s", dlerror());
        return NULL;
    }
    const void *(*entry)(void) = NULL;
    memcpy(&entry, &symbol, sizeof entry);
    return entry();
}

static void *give_buffer(LbCall *call, const LbBufferRequest *request)
{
    Setup *setup = (Setup *)call;
    return buffers_get(setup->buffers, setup->position++, request, setup->outcome);
}

bool module_prepare(Module *module, const LbConfig *config, Outcome *outcome)
{
    if (!module->table)
        module->table = module_entry(module->path, outcome);
    if (!module->table)
        return false;
    BufferList *buffers = buffers_of(config->kernel, config->elements);
    if (buffers != module->buffers && module->table->setup) {
        /* The set-up serves every block and shared memory size, so it is not told this point's. */
        Setup setup = {
            .call = {.config = {.elements = config->elements, .sm_count = config->sm_count},
                     .buffer = give_buffer},
            .buffers = buffers,
            .outcome = outcome};
        module->buffers = NULL;
        if (!module->table->setup(&setup.call))
            return outcome_fail(outcome, STATUS_UNSUPPORTED, "lb::setup(): %s", setup.call.message);
        if (!cuda_ok(outcome, cudaGetLastError(), "in set-up") ||
            !cuda_ok(outcome, cudaDeviceSynchronize(), "in set-up"))
            return false;
    }
    module->buffers = buffers;
    return true;
}

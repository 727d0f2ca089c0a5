#include "sweep/monitor.h"

#include <dlfcn.h>

/* A toolkit may come without nvml.h, so the little that we use is declared here. 0 is success. */
enum { CLOCK_SM = 1, CLOCK_MEMORY = 2, INSUFFICIENT_SIZE = 7, PROCESS_LIMIT = 16 };

typedef struct {
    unsigned long long opaque[4];
} ProcessInfo;

static struct {
    int (*init)(void);
    int (*driver_version)(char *text, unsigned size);
    int (*device_by_uuid)(const char *uuid, void **device);
    int (*processes)(void *device, unsigned *count, ProcessInfo *processes);
    int (*throttle_reasons)(void *device, unsigned long long *reasons);
    int (*clock)(void *device, int kind, unsigned *mhz);
    int (*max_clock)(void *device, int kind, unsigned *mhz);
} nvml;

/* Idling and clocks that an administrator has fixed are not among them. */
static const struct {
    unsigned long long bit;
    const char *name;
} slowdowns[] = {{0x04, "power-cap"},
                 {0x08, "hardware-slowdown"},
                 {0x20, "thermal"},
                 {0x40, "hardware-thermal"},
                 {0x80, "power-brake"}};

static bool load_nvml(void)
{
    const struct {
        const char *name;
        void *slot;
    } functions[] = {{"nvmlInit_v2", &nvml.init},
                     {"nvmlSystemGetDriverVersion", &nvml.driver_version},
                     {"nvmlDeviceGetHandleByUUID", &nvml.device_by_uuid},
                     {"nvmlDeviceGetComputeRunningProcesses_v3", &nvml.processes},
                     {"nvmlDeviceGetCurrentClocksThrottleReasons", &nvml.throttle_reasons},
                     {"nvmlDeviceGetClockInfo", &nvml.clock},
                     {"nvmlDeviceGetMaxClockInfo", &nvml.max_clock}};
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL);
    for (size_t i = 0; library && i < COUNT_OF(functions); i++) {
        void *symbol = dlsym(library, functions[i].name);
        if (!symbol)
            return false;
        memcpy(functions[i].slot, &symbol, sizeof symbol);
    }
    return library && nvml.init() == 0;
}

static bool nvml_works(void)
{
    static enum { UNTRIED, WORKS, MISSING } state;
    if (state == UNTRIED)
        state = load_nvml() ? WORKS : MISSING;
    return state == WORKS;
}

Monitor monitor_open(const char *gpu_uuid)
{
    Monitor monitor = {0};
    if (!nvml_works() || nvml.device_by_uuid(gpu_uuid, &monitor.device) != 0)
        notice("NVML cannot watch this GPU, so throttled clocks will go unnoticed");
    return monitor;
}

unsigned monitor_poll(Monitor *monitor, bool worker_is_running)
{
    unsigned flags = 0;
    if (!monitor->device)
        return flags;
    /* In a container the process ids are the host's, so ours is known only by the count. */
    ProcessInfo processes[PROCESS_LIMIT];
    unsigned count = PROCESS_LIMIT;
    const int status = nvml.processes(monitor->device, &count, processes);
    const unsigned ours = worker_is_running ? 1 : 0;
    if ((status == 0 || status == INSUFFICIENT_SIZE) && count > ours) {
        flags |= FLAG_SHARED_GPU;
        if (count - ours > monitor->other_processes)
            monitor->other_processes = count - ours;
    }
    unsigned long long reasons = 0;
    if (nvml.throttle_reasons(monitor->device, &reasons) == 0) {
        monitor->throttle_reasons |= reasons;
        for (size_t i = 0; i < COUNT_OF(slowdowns); i++)
            flags |= reasons & slowdowns[i].bit ? FLAG_THROTTLED : 0;
    }
    if (worker_is_running || !monitor->sm_clock_mhz)
        nvml.clock(monitor->device, CLOCK_SM, &monitor->sm_clock_mhz);
    return flags;
}

const char *monitor_driver_version(void)
{
    char version[96] = "";
    return intern(nvml_works() && nvml.driver_version(version, sizeof version) == 0 ? version : "");
}

void monitor_describe(const Monitor *monitor, Environment *environment)
{
    if (!monitor->device) {
        environment_set(environment, "throttle_reasons", "unknown");
        return;
    }
    unsigned mhz = 0;
    environment_set_number(environment, "sm_clock_mhz", monitor->sm_clock_mhz);
    if (nvml.max_clock(monitor->device, CLOCK_SM, &mhz) == 0)
        environment_set_number(environment, "max_sm_clock_mhz", mhz);
    if (nvml.clock(monitor->device, CLOCK_MEMORY, &mhz) == 0)
        environment_set_number(environment, "memory_clock_mhz", mhz);
    const char *reasons = "";
    for (size_t i = 0; i < COUNT_OF(slowdowns); i++)
        if (monitor->throttle_reasons & slowdowns[i].bit)
            reasons = text_join(reasons, " ", slowdowns[i].name);
    environment_set(environment, "throttle_reasons", *reasons ? reasons : "none");
    environment_set_number(environment, "other_processes", monitor->other_processes);
}

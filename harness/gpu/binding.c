#include "gpu/binding.h"

#include <hwloc.h>
#include <hwloc/linux.h>
#include <sched.h>

static int choose_cpu(hwloc_topology_t topology, hwloc_const_cpuset_t allowed,
                      const char *pci_address)
{
    hwloc_bitmap_t near = allocated(hwloc_bitmap_alloc());
    const char *mask = intern_format("/sys/bus/pci/devices/%s/local_cpus", pci_address);
    if (hwloc_linux_read_path_as_cpumask(mask, near) || hwloc_bitmap_and(near, near, allowed) ||
        hwloc_bitmap_iszero(near))
        (void)!hwloc_bitmap_copy(near, allowed);
    hwloc_bitmap_singlify_per_core(topology, near, 0);

    /* The first core takes most interrupts. The address spreads jobs for other GPUs over the rest.
     */
    const int cores = hwloc_bitmap_weight(near);
    int cpu = hwloc_bitmap_first(near);
    if (cores > 1)
        for (uint64_t skip = 1 + hash_text(0, pci_address) % (uint64_t)(cores - 1); skip; skip--)
            cpu = hwloc_bitmap_next(near, cpu);
    hwloc_bitmap_free(near);
    return cpu;
}

void binding_choose(Machine *machine)
{
    hwloc_topology_t topology = NULL;
    hwloc_bitmap_t allowed = allocated(hwloc_bitmap_alloc());
    const bool known = hwloc_topology_init(&topology) == 0 && hwloc_topology_load(topology) == 0 &&
                       hwloc_get_cpubind(topology, allowed, HWLOC_CPUBIND_THREAD) == 0;
    for (int i = 0; i < machine->device_count; i++) {
        DeviceInfo *device = &machine->devices[i];
        device->cpu = known ? choose_cpu(topology, allowed, device->pci_address) : -1;
    }
    hwloc_obj_t package = known ? hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0) : NULL;
    const char *model = package ? hwloc_obj_get_info_by_name(package, "CPUModel") : NULL;
    TEXT_SET(machine->cpu_model, "%s", model ? model : "");
    hwloc_bitmap_free(allowed);
    if (topology)
        hwloc_topology_destroy(topology);
}

/* Loading hwloc's topology again in every round would cost more than the round's samples. */
bool binding_apply(int cpu)
{
    if (cpu < 0)
        return false;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)cpu, &one);
    return sched_setaffinity(0, sizeof one, &one) == 0;
}

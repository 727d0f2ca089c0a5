#include "gpu/path_ops.h"

#include "gpu/stages.h"

const PathOps *const path_ops[LAUNCHER_COUNT] = {
    [LAUNCHER_HOST] = &host_path,
    [LAUNCHER_DEVICE] = &device_path,
    [LAUNCHER_ROUND_TRIP] = &round_trip_path,
    [LAUNCHER_HOST_GRAPH] = &host_graph_path,
    [LAUNCHER_DEVICE_GRAPH] = &device_graph_path,
    [LAUNCHER_PROGRAMMATIC] = &programmatic_path,
    [LAUNCHER_COOPERATIVE] = &cooperative_path,
};

bool path_use_leaf_form(Trial *trial, const void *form)
{
    if (!form)
        return outcome_fail(trial->outcome, STATUS_UNSUPPORTED,
                            "this launcher needs a kernel that was written for it");
    LbStage *stage = trial->call.stages;
    stage->function = form;
    if (trial->point.axis[AXIS_GRID] == VALUE_KEYWORD)
        stage->shape.grid.x = 0;
    trial->outcome->readings.resources = outcome_start().readings.resources;
    return stages_configure(trial);
}

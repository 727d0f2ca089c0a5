#include "model/path.h"

const Path paths[PATH_COUNT] = {
    {LAUNCHER_HOST, STREAM_NULL, "host, NULL stream", .ordered = true},
    {LAUNCHER_HOST, STREAM_NAMED, "host, named stream", .usual = true, .ordered = true},
    {LAUNCHER_DEVICE, STREAM_NULL, "device, NULL stream", .ordered = true},
    {LAUNCHER_DEVICE, STREAM_NAMED, "device, named stream", .ordered = true},
    {LAUNCHER_DEVICE, STREAM_FIRE_AND_FORGET, "device, fire-and-forget", .ordered = false},
    {LAUNCHER_DEVICE, STREAM_TAIL, "device, tail", .usual = true, .ordered = true},
    {LAUNCHER_ROUND_TRIP, STREAM_NAMED, "host round trip", .usual = true, .ordered = true},
    {LAUNCHER_HOST_GRAPH, STREAM_NAMED, "host graph", .usual = true, .ordered = true},
    {LAUNCHER_DEVICE_GRAPH, STREAM_FIRE_AND_FORGET, "device graph, fire-and-forget",
     .ordered = false},
    {LAUNCHER_DEVICE_GRAPH, STREAM_TAIL, "device graph, tail", .usual = true, .ordered = true},
    {LAUNCHER_PROGRAMMATIC, STREAM_NAMED, "programmatic launch", .usual = true, .ordered = true},
    {LAUNCHER_COOPERATIVE, STREAM_NAMED, "cooperative grid sync", .usual = true, .ordered = true},
};

const Path *path_find(int launcher, int stream)
{
    for (const Path *path = paths; path < paths + PATH_COUNT; path++)
        if ((int)path->launcher == launcher && (int)path->stream == stream)
            return path;
    return NULL;
}

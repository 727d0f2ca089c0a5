/* Turns a request into the points to measure. */
#pragma once

#include "model/device_limits.h"
#include "model/point.h"
#include "sweep/request.h"

/* `*rounds` gets what the request asks for, or what the run that it copies had. */
bool points_for_request(const Request *request, const DeviceLimits *limits, PointSet *points,
                        int *rounds, Error *error);

/* Turns SIGINT, SIGTERM and SIGHUP into a request that long loops ask about. */
#pragma once

#include <stdbool.h>

void interrupt_listen(void);
bool interrupted(void);

#include "model/environment.h"

#include <limits.h>

static Setting *find(const Environment *environment, const char *key)
{
    EACH (setting, environment)
        if (text_is(setting->key, key))
            return setting;
    return NULL;
}

void environment_set(Environment *environment, const char *key, const char *value)
{
    Setting *known = find(environment, key);
    if (known)
        known->value = intern(value);
    else
        PUSH(environment, (Setting){intern(key), intern(value)});
}

void environment_set_number(Environment *environment, const char *key, double value)
{
    environment_set(environment, key, intern_format("%.15g", value));
}

const char *environment_get(const Environment *environment, const char *key)
{
    const Setting *setting = find(environment, key);
    return setting ? setting->value : intern("");
}

int environment_get_int(const Environment *environment, const char *key)
{
    int value = 0;
    return text_to_int(environment_get(environment, key), 0, INT_MAX, &value) ? value : 0;
}

const char *without_maker(const char *gpu)
{
    const char *const maker = "NVIDIA ";
    return gpu + (text_starts(gpu, maker) ? strlen(maker) : 0);
}

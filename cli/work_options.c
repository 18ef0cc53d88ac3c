/* The options of large runs. */
#include "option.h"

#include <math.h>
#include <string.h>

/* As "512M", "1.5 GB" or "2GiB". Each unit is 1024 of the one before. */
SETTER(set_memory) {
    char *end;
    double number = g_ascii_strtod(value, &end);
    g_autofree char *unit = g_strstrip(g_ascii_strup(end, -1));
    const char *units = "KMGT", *found = *unit ? strchr(units, *unit) : NULL;
    double bytes = found ? ldexp(number, 10 * (int)(found - units + 1)) : 0;
    if (!found || !g_strv_contains((const char *[]){"", "B", "IB", NULL}, unit + 1) ||
        !(bytes >= 1 && bytes < (double)SIZE_MAX))
        return reject(error, option, "a size with its unit, such as 512M or 1.5G", value);
    SETTINGS->work.memory = (size_t)bytes;
    return true;
}

PATH_SETTER(set_folder, work.folder)
FLAG_SETTER(set_exhaustive, check.exhaustive)

const option_row work_options[] = {
    {"memory", 0, FOR_SEARCHES, "SIZE", set_memory,
     "Use at most so much, as in 2G, by working on disk"},
    {"work", 0, FOR_SEARCHES, "DIR", set_folder,
     "Keep a large run's shards here, not in the cache"},
    {"exhaustive", 0, FOR_SEARCHES, NULL, set_exhaustive,
     "Score every pair, however long it takes"},
    {0},
};

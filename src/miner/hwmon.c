// The processor's sensors, as Linux shows them under /sys.
#include "miner/sensors.h"
#include "work/system.h"

#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "algo/first_line.h"

enum { LINE_BYTES = 64 };

static bool read_file(char line[LINE_BYTES], const char *folder, const char *name)
{
    char *path = text_format("%s/%s", folder, name);
    bool is_there = read_first_line(line, LINE_BYTES, path) && *line;
    free(path);
    return is_there;
}

static double read_thousandths(const char *folder, const char *name)
{
    char line[LINE_BYTES];
    return read_file(line, folder, name) ? strtod(line, nullptr) / 1e3 : NAN;
}

static bool is_processor(const char *folder)
{
    char name[LINE_BYTES];
    return read_file(name, folder, "name") &&
           (strcmp(name, "coretemp") == 0 || strcmp(name, "k10temp") == 0 || strcmp(name, "zenpower") == 0);
}

void hwmon_read(double readings[READING_COUNT], const char *sysfs)
{
    char *pattern = text_format("%s/class/hwmon/hwmon*", sysfs);
    glob_t found = {};
    glob(pattern, 0, nullptr, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) { // the hottest socket counts
        if (is_processor(found.gl_pathv[i]))
            readings[READING_CELSIUS] =
                fmax(readings[READING_CELSIUS], read_thousandths(found.gl_pathv[i], "temp1_input"));
    }
    globfree(&found);
    free(pattern);
    readings[READING_CORE_MHZ] = read_thousandths(sysfs, "devices/system/cpu/cpu0/cpufreq/scaling_cur_freq");
    readings[READING_CORE_MHZ_MAX] =
        read_thousandths(sysfs, "devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq");
}

#define _GNU_SOURCE
#include "cpu/threads.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "algo/first_line.h"

// Gives 0 for "max", for a missing file and for a missing second number.
static void read_numbers(double numbers[2], const char *directory, const char *name)
{
    char path[2 * PATH_MAX], line[64] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", directory, name);
    read_first_line(line, sizeof line, path);
    numbers[0] = strtod(line, &rest);
    numbers[1] = strtod(rest, nullptr);
}

// In processors, by the files of cgroup v2 or v1.
static double quota_of(const char *directory)
{
    double quota[2], period[2];
    read_numbers(quota, directory, "cpu.max");
    if (quota[0] <= 0) {
        read_numbers(quota, directory, "cpu.cfs_quota_us");
        read_numbers(period, directory, "cpu.cfs_period_us");
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? quota[0] / quota[1] : INFINITY;
}

// A line of /proc/self/cgroup is "0::PATH" in v2, and "NUMBER:CONTROLLERS:PATH" in v1. Every group above
// counts too, and in a container the top one may be the only one to be seen.
static double least_quota(const char *root, char *line)
{
    char directory[PATH_MAX];
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":"), *group = strsep(&line, "\n");
    const size_t top =
        (size_t)snprintf(directory, sizeof directory, "%s/sys/fs/cgroup/%s", root, group ? controllers : "");
    if (!group || top >= sizeof directory)
        return INFINITY;
    snprintf(directory + top, sizeof directory - top, "%s", group);
    double least = quota_of(directory);
    for (char *slash; (slash = strrchr(directory + top, '/'));) {
        *slash = '\0';
        least = fmin(least, quota_of(directory));
    }
    return least;
}

unsigned cpu_usable_count(const char *root)
{
    cpu_set_t allowed;
    double count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    while (groups && fgets(line, sizeof line, groups))
        count = fmin(count, ceil(least_quota(root, line)));
    if (groups)
        fclose(groups);
    return (unsigned)count;
}

bool cpu_set_affinity(const char *mask, struct error *error)
{
    if (strcmp(mask, "-1") == 0) // ccminer's default, which is in many a config file
        return true;
    char *end;
    errno = 0;
    const unsigned long long bits = strtoull(mask, &end, strpbrk(mask, "xX") ? 16 : 10);
    if (!isdigit((unsigned char)*mask) || *end || errno)
        return failure(error, "the affinity '%.40s' must be a mask of up to 64 bits, such as 0xc", mask);
    cpu_set_t set;
    CPU_ZERO(&set);
    for (size_t i = 0; i < 64; i++)
        if (bits >> i & 1)
            CPU_SET(i, &set);
    return sched_setaffinity(0, sizeof set, &set) == 0 ||
           failure(error, "the affinity %.40s names no processor that this process may use", mask);
}

// A low priority never undoes a lower one that the process was started with.
bool cpu_set_priority(unsigned priority, struct error *error)
{
    static const int NICENESS[CPU_PRIORITY_MAX + 1] = {19, 10, 0, -5, -10, -15};
    const id_t thread = (id_t)gettid();
    const int wanted = NICENESS[priority < CPU_PRIORITY_MAX ? priority : CPU_PRIORITY_MAX];
    return (wanted >= 0 && getpriority(PRIO_PROCESS, thread) >= wanted) ||
           setpriority(PRIO_PROCESS, thread, wanted) == 0 ||
           failure(error, "priority %u needs root or CAP_SYS_NICE", priority);
}

#include "device/device.h"

#include <stdio.h>

#include "cpu/engine.h"
#include "cpu/levels.h"
#include "cuda/devices.h"

static void add_cpu(struct device_list *list, unsigned level)
{
    struct device *device = &list->devices[list->count++];
    *device = (struct device){.backend = &CPU_BACKEND, .kind = CPU_LEVELS[level].name, .index = level};
    cpu_model_name(device->name, sizeof device->name);
}

static unsigned best_level(void)
{
    unsigned level = 0;
    while (level + 1 < CPU_LEVEL_COUNT && CPU_LEVELS[level + 1].is_supported())
        level++;
    return level;
}

static const char *level_names(void)
{
    static thread_local char names[96];
    size_t used = 0;
    for (unsigned i = 0; i < CPU_LEVEL_COUNT; i++)
        used +=
            (size_t)snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", CPU_LEVELS[i].name);
    return names;
}

static bool add_gpus(struct device_list *list, bool required, struct error *error)
{
    static thread_local struct error reason;
    const enum cuda_search found =
        cuda_find_devices(list->devices, &list->count, DEVICES_MAX - CPU_LEVEL_COUNT, &reason);
    if (found == CUDA_BROKEN || (found == CUDA_UNAVAILABLE && required))
        return failure(error, "%s", reason.text);
    list->no_gpu_reason = found == CUDA_FOUND ? nullptr : reason.text;
    return true;
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && memcmp(text, word, length) == 0;
}

// Sets `level` to the CPU level that a name stands for.
static bool find_level(unsigned *level, const char *name, size_t length, struct error *error)
{
    *level = best_level();
    if (is_word(name, length, "cpu"))
        return true;
    for (unsigned i = 0; i < CPU_LEVEL_COUNT; i++) {
        if (!is_word(name, length, CPU_LEVELS[i].name))
            continue;
        if (!CPU_LEVELS[i].is_supported())
            return failure(error, "this processor cannot run the %s back end: its best is %s",
                           CPU_LEVELS[i].name, CPU_LEVELS[*level].name);
        *level = i;
        return true;
    }
    return failure(error, "unknown back end '%.*s': choose auto, cuda, cpu or one of %s", (int)length, name,
                   level_names());
}

static bool add_named(struct device_list *list, const char *choice, struct error *error)
{
    bool gpus = false;
    unsigned levels = 0, level;
    do {
        const size_t length = strcspn(choice, ",");
        if (is_word(choice, length, "cuda"))
            gpus = true;
        else if (find_level(&level, choice, length, error))
            levels |= 1U << level;
        else
            return false;
        choice += length;
    } while (*choice++);
    if (gpus && !add_gpus(list, true, error))
        return false;
    for (level = 0; level < CPU_LEVEL_COUNT; level++)
        if (levels >> level & 1)
            add_cpu(list, level);
    return true;
}

bool devices_find(struct device_list *list, const char *choice, struct error *error)
{
    const bool all = strcmp(choice, "all") == 0;
    list->count = 0;
    list->no_gpu_reason = nullptr;
    if (!all && strcmp(choice, "auto") != 0)
        return add_named(list, choice, error);
    if (!add_gpus(list, false, error))
        return false;
    for (unsigned level = 0; all && level < CPU_LEVEL_COUNT; level++)
        if (CPU_LEVELS[level].is_supported())
            add_cpu(list, level);
    if (list->count == 0)
        add_cpu(list, best_level());
    return true;
}

const char *devices_built_in(void)
{
    static thread_local char line[256];
    snprintf(line, sizeof line, "CPU: %s; CUDA: %s", level_names(), CUDA_ARCHITECTURES);
    return line;
}

#include "cli/selection.h"

#include "cli/parse.h"
#include "cpu/threads.h"
#include "library/library.h"
#include "miner/report.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static char *without_spaces(char packed[ITEM_BYTES], const char *text)
{
    size_t length = 0;
    for (; *text && length < ITEM_BYTES - 1; text++) {
        if (*text != ' ')
            packed[length++] = *text;
    }
    packed[length] = '\0';
    return packed;
}

static bool is_called(const struct device *gpu, const char *item)
{
    char name[ITEM_BYTES], wanted[ITEM_BYTES];
    double index;
    if (strlen(item) <= 2) // a longer number is a model, such as 4090
        return text_to_number(&index, item) && index == gpu->index;
    return strcasestr(strchr(item, ':') ? gpu->pci_id : without_spaces(name, gpu->name),
                      without_spaces(wanted, item)) != nullptr;
}

// Takes the GPUs in the order of -d, which is also the order of -i.
static bool add_gpus(struct rig *rig, const struct device_list *found, const char *list, struct error *error)
{
    bool taken[DEVICES_MAX] = {};
    char item[ITEM_BYTES] = "all";
    do {
        list_next(&list, item);
        bool is_all = strcasecmp(item, "all") == 0, exists = is_all;
        char name[ITEM_BYTES], *rest = memcpy(name, item, sizeof name);
        strsep(&rest, "#"); // as in ccminer, 4090#2 is the second card of that name
        for (size_t i = 0, place = 0; i < found->count; i++) {
            if (!found->devices[i].is_gpu || !(is_all || is_called(&found->devices[i], name)) ||
                (rest && ++place != strtoul(rest, nullptr, 10)))
                continue;
            if (!taken[i])
                rig->units[rig->count++] = (struct unit){.device = found->devices[i], .threads = 1};
            exists = taken[i] = true;
        }
        if (!exists)
            return failure(error, "there is no GPU '%s': 'hashlode devices' lists what -d can choose", item);
    } while (list);
    return true;
}

static bool tune(struct rig *rig, const struct settings *settings, struct error *error)
{
    unsigned table_kib = (unsigned)settings->table_kib;
    if (table_kib & (table_kib - 1))
        return failure(error, "--table-kib must be 32, 64 or 128");
    const char *list = settings->intensities;
    char item[ITEM_BYTES];
    double intensity = 0;
    for (size_t i = 0; i < rig->count || list; i++) {
        if (list_next(&list, item) &&
            !(text_to_number(&intensity, item) && (intensity == 0 || (intensity >= 8 && intensity <= 31))))
            return failure(error, "--intensity: '%s' must be a number from 8 to 31, or 0 for automatic",
                           item);
        if (i < rig->count)
            rig->units[i].tuning = (struct tuning){.intensity = intensity, .table_kib = table_kib};
    }
    return true;
}

enum exit_code select_rig(struct selected_rig *selected, const struct settings *settings, const char *backend,
                          struct error *error)
{
    struct rig *rig = &selected->rig;
    struct device_list found = {};
    rig->count = 0;
    if (!devices_find(&found, settings->backend ? settings->backend : backend, error) ||
        !add_gpus(rig, &found, settings->devices, error))
        return EXIT_NO_DEVICE;
    if (!tune(rig, settings, error) ||
        (settings->cpu_affinity && !cpu_set_affinity(settings->cpu_affinity, error)))
        return EXIT_USAGE;
    unsigned threads = settings->threads > 0 ? (unsigned)settings->threads : cpu_usable_count("");
    for (size_t i = 0; i < found.count; i++) {
        if (!found.devices[i].is_gpu)
            rig->units[rig->count++] = (struct unit){
                .device = found.devices[i], .threads = threads, .priority = (unsigned)settings->cpu_priority};
    }
    selected->no_gpu_reason = found.no_gpu_reason;
    return EXIT_OK;
}

void log_rig(const struct selected_rig *selected, enum log_level level)
{
    if (selected->no_gpu_reason)
        log_line(level, "No GPU: %s", selected->no_gpu_reason);
    for (const struct unit *unit = selected->rig.units; unit < selected->rig.units + selected->rig.count;
         unit++)
        log_line(level, "Using %s", device_phrase(&unit->device, unit->threads).text);
}

bool select_algorithms(struct selected_algorithms *selected, const char *list, struct error *error)
{
    *selected = (struct selected_algorithms){.is_all = list && strcasecmp(list, "all") == 0};
    if (selected->is_all) {
        for (; hashlode_algorithm_at(selected->count); selected->count++)
            selected->rows[selected->count] = row_of(hashlode_algorithm_at(selected->count));
        return true;
    }
    if (list && is_chain(list))
        return parse_algorithm(&selected->rows[selected->count++], list, error);
    char name[ITEM_BYTES] = "";
    do {
        list_next(&list, name);
        if (selected->count == SELECTED_ALGORITHMS_MAX)
            return failure(error, "-a lists more than %d algorithms", SELECTED_ALGORITHMS_MAX);
        if (!parse_algorithm(&selected->rows[selected->count++], name, error))
            return false;
    } while (list);
    return true;
}

#include "cli/restart.h"

#include "work/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Cards go by their PCI ids in it, since their numbers shift when one falls off the bus.
static const char VARIABLE[] = "HASHLODE_CARRYOVER";

void restart_recall(struct carryover *carryover, const struct rig *rig)
{
    const char *text = getenv(VARIABLE);
    json_t *saved = text ? json_loads(text, 0, nullptr) : nullptr, *strikes = nullptr;
    if (json_unpack(saved, "{sF sF so}", "seconds", &carryover->seconds, "accepted", &carryover->accepted,
                    "strikes", &strikes) == 0) {
        for (size_t i = 0; i < rig->count; i++)
            carryover->strikes[i] =
                (unsigned)json_integer_value(json_object_get(strikes, rig->units[i].device.pci_id));
    }
    json_decref(saved);
}

void restart_process(const struct carryover *carryover, const struct rig *rig, char **arguments,
                     struct error *error)
{
    json_t *strikes = json_object();
    for (size_t i = 0; i < rig->count; i++)
        json_object_set_new(strikes, rig->units[i].device.pci_id, json_integer(carryover->strikes[i]));
    json_t *saved = json_pack("{sf sf so}", "seconds", carryover->seconds, "accepted", carryover->accepted,
                              "strikes", strikes);
    char *text = json_dumps(saved, JSON_COMPACT);
    must(text && setenv(VARIABLE, text, 1) == 0);
    free(text);
    json_decref(saved);
    system_restart(arguments);
    failure(error, "a GPU needs a fresh process, and hashlode cannot start itself: %s", strerror(errno));
}

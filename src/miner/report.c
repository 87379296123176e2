#include "miner/report.h"

struct phrase rate_phrase(double hashes_per_second)
{
    static const char *const PREFIXES[] = {"", "k", "M", "G", "T"};
    size_t prefix = 0;
    for (; hashes_per_second >= 1e4 && prefix < 4; prefix++)
        hashes_per_second /= 1e3;
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%.2f %sH/s", hashes_per_second, PREFIXES[prefix]);
    return phrase;
}

struct phrase unit_phrase(const struct unit *unit)
{
    const struct device *device = &unit->device;
    struct phrase phrase;
    if (device->is_gpu)
        snprintf(phrase.text, sizeof phrase.text, "GPU #%u: %s", device->index, device->name);
    else
        snprintf(phrase.text, sizeof phrase.text, "CPU: %s (%s, %u thread%s)", device->name, device->kind,
                 unit->threads, unit->threads == 1 ? "" : "s");
    return phrase;
}

void report_unit_rate(enum log_level level, const struct unit *unit, double hashes_per_second)
{
    log_line(level, "%s, %s", unit_phrase(unit).text, rate_phrase(hashes_per_second).text);
}

#include "miner/report.h"

#include "work/source.h"

#include <math.h>

static struct phrase scaled_phrase(double value, const char *unit)
{
    static const char *const PREFIXES[] = {"", "k", "M", "G", "T"};
    size_t prefix = 0;
    for (; value >= 1e4 && prefix < 4; prefix++)
        value /= 1e3;
    struct phrase phrase = {"-"};
    if (!isnan(value))
        snprintf(phrase.text, sizeof phrase.text, "%.2f %s%s", value, PREFIXES[prefix], unit);
    return phrase;
}

struct phrase rate_phrase(double hashes_per_second)
{
    return scaled_phrase(hashes_per_second, "H/s");
}

struct phrase device_phrase(const struct device *device, unsigned threads)
{
    struct phrase phrase;
    if (device->is_gpu)
        snprintf(phrase.text, sizeof phrase.text, "GPU #%u: %s", device->index, device->name);
    else
        snprintf(phrase.text, sizeof phrase.text, "CPU: %s (%s, %u thread%s)", device->name, device->kind,
                 threads, threads == 1 ? "" : "s");
    return phrase;
}

struct phrase device_label(const struct device *device)
{
    struct phrase phrase;
    if (device->is_gpu)
        snprintf(phrase.text, sizeof phrase.text, "gpu%u", device->index);
    else
        snprintf(phrase.text, sizeof phrase.text, "cpu-%s", device->kind);
    return phrase;
}

void report_rate(const struct device *device, unsigned threads, double hashes_per_second)
{
    log_line(LOG_INFO, "%s, %s", device_phrase(device, threads).text, rate_phrase(hashes_per_second).text);
}

void report_job(const struct job *job, const struct job *previous)
{
    const char *name = job->algorithm->name;
    if (job->source->pool->address.is_stratum && (!previous || job->difficulty != previous->difficulty))
        log_line(LOG_INFO, "Stratum difficulty set to %g", job->difficulty);
    if (job_has_same_parent(job, previous))
        log_line(LOG_DEBUG, "%s job %.64s", name, (const char *)job->id.data);
    else if (job->height > 0)
        log_line(LOG_INFO, "%s block %ju, diff %.6g", name, (uintmax_t)job->height,
                 job_network_difficulty(job));
    else
        log_line(LOG_INFO, "%s new block, diff %.6g", name, job_network_difficulty(job));
}

void report_share(const struct status *status, const struct share *share, double difficulty)
{
    const uint64_t *counts = status->tally.shares;
    if (share->verdict == SHARE_STALE || share->verdict == SHARE_UNANSWERED) {
        // On an easy chain one batch holds thousands of solutions, of which only one can count.
        enum log_level level = share->job->source->pool->address.is_stratum ? LOG_INFO : LOG_DEBUG;
        log_line(share->verdict == SHARE_STALE ? level : LOG_FAULT, "%s share: %s",
                 VERDICT_NAMES[share->verdict], share->reason);
        return;
    }
    bool is_accepted = share->verdict == SHARE_ACCEPTED;
    const char *cheer = !is_accepted ? "booooo" : share_is_block(share) ? "yay!!!" : "yes!";
    int decimals = difficulty >= 0.01 ? 3 : 2 - (int)floor(log10(difficulty));
    log_line(is_accepted ? LOG_SUCCESS : LOG_FAULT, "accepted: %ju/%ju (diff %.*f), %s %s%s%s",
             (uintmax_t)counts[SHARE_ACCEPTED], (uintmax_t)(counts[SHARE_ACCEPTED] + counts[SHARE_REJECTED]),
             decimals, difficulty, rate_phrase(status->rate).text, log_has_colour() ? "" : "(", cheer,
             log_has_colour() ? "" : ")");
    if (!is_accepted)
        log_line(LOG_FAULT, "reject reason: %s", share->reason);
}

void report_low_difficulty(const struct pool *pool)
{
    if (pool->address.is_stratum)
        log_line(LOG_FAULT,
                 "Shares keep being refused for low difficulty. Either this port does not mine %s "
                 "(check -a), or the pool's difficulty factor is not %g: -m 256 (the same as "
                 "-f 0.00390625) makes shares 256 times harder",
                 pool->algorithm->name, pool_difficulty_factor(pool));
    else
        log_line(LOG_FAULT,
                 "The node finds the hashes too high: its coin probably does not use %s (check -a)",
                 pool->algorithm->name);
}

static struct phrase reading_phrase(const struct device_status *device, enum reading reading,
                                    const char *unit)
{
    struct phrase phrase = {"-"};
    if (!isnan(device->sensors.readings[reading]))
        snprintf(phrase.text, sizeof phrase.text, "%.0f %s", device->sensors.readings[reading], unit);
    return phrase;
}

static struct phrase shares_phrase(const struct tally *tally)
{
    const uint64_t *shares = tally->shares;
    struct phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%ju accepted, %ju rejected, %ju stale, %ju unanswered",
             (uintmax_t)shares[SHARE_ACCEPTED], (uintmax_t)shares[SHARE_REJECTED],
             (uintmax_t)shares[SHARE_STALE], (uintmax_t)shares[SHARE_UNANSWERED]);
    return phrase;
}

void report_table(const struct status *status)
{
    const struct pool_status *pool = status_active_pool(status);
    unsigned seconds = (unsigned)status->uptime;
    log_line(LOG_INFO, "| %-10s %-10s %12s %5s %6s %5s %12s %s", "device", "state", "rate", "temp", "power",
             "fan", "efficiency", "acc/rej");
    for (const struct device_status *device = status->devices;
         device < status->devices + status->device_count; device++)
        log_line(LOG_INFO, "| %-10s %-10s %12s %5s %6s %5s %12s %ju/%ju", device_label(&device->device).text,
                 CONDITION_NAMES[device->condition], rate_phrase(device->rate).text,
                 reading_phrase(device, READING_CELSIUS, "C").text,
                 reading_phrase(device, READING_WATTS, "W").text,
                 reading_phrase(device, READING_FAN_PERCENT, "%").text,
                 scaled_phrase(device_hashes_per_joule(device), "H/J").text,
                 (uintmax_t)device->tally.shares[SHARE_ACCEPTED],
                 (uintmax_t)device->tally.shares[SHARE_REJECTED]);
    log_line(LOG_INFO, "| %-21s %12s %s", "total", rate_phrase(status->rate).text,
             shares_phrase(&status->tally).text);
    log_line(LOG_INFO, "| %s at %s: %s, %.0f ms; up %u:%02u:%02u", pool->pool->algorithm->name,
             pool_label(pool->pool), POOL_STATE_NAMES[pool->state], 1e3 * pool->latency, seconds / 3600,
             seconds / 60 % 60, seconds % 60);
}

void report_summary(const struct status *status)
{
    uint64_t solutions = 0;
    for (size_t i = 0; i < status->device_count; i++)
        solutions += status->devices[i].solutions;
    log_line(LOG_NOTICE, "Summary: %.1f s at %s; %ju shares found: %s", status->uptime,
             rate_phrase(status->average_rate).text, (uintmax_t)solutions,
             shares_phrase(&status->tally).text);
    for (const struct reason *reason = status->reasons; reason < status->reasons + status->reason_count;
         reason++)
        log_line(LOG_NOTICE, "  %ju %s: %s", (uintmax_t)reason->count, VERDICT_NAMES[reason->verdict],
                 reason->text);
}

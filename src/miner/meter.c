#include "miner/meter.h"

constexpr double WINDOW_SECONDS = 5;        // the recent rate spans one to two of these
constexpr double LONGEST_BATCH_SECONDS = 2; // after which the worker counts as standing still

void meter_resume(struct meter *meter, double now)
{
    meter->last.at = now;
    meter->older = meter->newer = meter->last;
    if (meter->first.at == 0)
        meter->first = meter->last;
}

void meter_add(struct meter *meter, uint64_t hashes, double now)
{
    meter->last = (struct mark){now, meter->last.hashes + hashes};
    if (now - meter->newer.at >= WINDOW_SECONDS) {
        meter->older = meter->newer;
        meter->newer = meter->last;
    }
}

static double rate_since(const struct meter *meter, struct mark start, double now)
{
    double end = now - meter->last.at < LONGEST_BATCH_SECONDS ? meter->last.at : now;
    return end > start.at ? (double)(meter->last.hashes - start.hashes) / (end - start.at) : 0;
}

double meter_recent_rate(const struct meter *meter, double now)
{
    return now - meter->last.at < WINDOW_SECONDS ? rate_since(meter, meter->older, now) : 0;
}

double meter_average_rate(const struct meter *meter, double now)
{
    return rate_since(meter, meter->first, now);
}

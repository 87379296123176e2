#include "work/source.h"

#include "work/system.h"

#include <stdarg.h>
#include <string.h>

// The time keeps one burst of shares that were on their way together from counting as "everything".
constexpr int REFUSALS_MAX = 10;
constexpr int REFUSAL_SECONDS = 2;

bool source_fail(struct source *source, enum source_fault fault, const char *format, ...)
{
    if (source->fault != SOURCE_SOUND)
        return false;
    source->fault = fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(source->fault_reason.text, sizeof source->fault_reason.text, format, arguments);
    va_end(arguments);
    return false;
}

void source_offer(struct source *source, struct job *job)
{
    job->source = source;
    job->epoch = source->epoch;
    job_replace(&source->job, job);
}

static void count_refusal(struct source *source, const char *reason)
{
    double now = monotonic_seconds();
    if (source->refusals++ == 0)
        source->first_refusal_at = now;
    if (source->refusals < REFUSALS_MAX || now - source->first_refusal_at < REFUSAL_SECONDS)
        return;
    source_fail(source, SOURCE_USELESS, "it refused %u shares in a row: %s", source->refusals, reason);
    source->refusals = 0;
}

void source_settle(struct source *source, struct share *share, enum verdict verdict, const char *reason)
{
    share->verdict = verdict;
    text_copy(share->reason, sizeof share->reason, reason);
    share_queue_add(&source->settled, share);
    if (verdict == SHARE_ACCEPTED)
        source->refusals = 0;
    else if (verdict == SHARE_REJECTED && share->job->epoch == source->epoch)
        count_refusal(source, reason);
}

bool reason_is_low_difficulty(const char *reason)
{
    return strcasestr(reason, "diff") || strcasestr(reason, "target") || strcasestr(reason, "high-hash");
}

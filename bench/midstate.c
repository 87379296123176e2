// A midstate saves what it costs to compute for each header, on the vector code that a batch runs.
#include "midstate.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#ifdef __AVX512VBMI__
#define LANE_BYTES 64
#elif defined(__AVX2__)
#define LANE_BYTES 32
#else
#define LANE_BYTES 16
#endif

#include "cpu/levels.h"
#include "device/device.h"
#include "hash/bmw512.h"

constexpr int ITEMS = 256;

typedef void stage_function(const struct stage_call *call);

static double time_once(stage_function *run, const struct stage_call *call)
{
    struct timespec start, end;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
    run(call);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
    return (double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec);
}

// How much longer a stage takes with a header for each item than with nonces of one prepared header.
static double extra_for_own_headers(stage_function *run)
{
    static alignas(64) uint8_t digests[ITEMS][DIGEST_BYTES], headers[ITEMS * HEADER_MAX_BYTES];
    uint16_t items[ITEMS];
    for (size_t i = 0; i < ITEMS; i++)
        items[i] = (uint16_t)i;
    struct stage_call call = {.outputs = *digests,
                              .output_bytes = DIGEST_BYTES,
                              .items = items,
                              .count = ITEMS,
                              .prepared = headers};
    double best[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 400; i++) {
        call.headers = i % 2 ? headers : nullptr;
        best[i % 2] = fmin(best[i % 2], time_once(run, &call));
    }
    return (best[1] - best[0]) / ITEMS;
}

// bmw512 has no preparation: the compiler lifts its midstate out of the search's loop. This is that loop,
// and the same with every word of the header new in each turn. Both compute only the top word.
static void search_bmw512(const struct stage_call *call)
{
    static u64 header[10];
    u64 words[10], digest[8];
    __asm__ volatile("" : "+m"(header));
    copy64(words, header, 10);
    for (size_t done = 0; !call->headers && done < call->count; done += LANE_BYTES / 8) {
        words[9] += 1;
        bmw512_in_line(digest, words, 80);
        __asm__ volatile("" : : "m"(*(u64[]){digest[3]}));
    }
    for (size_t done = 0; call->headers && done < call->count; done += LANE_BYTES / 8) {
        __asm__ volatile("" : "+m"(header));
        bmw512_in_line(digest, header, 80);
        __asm__ volatile("" : : "m"(*(u64[]){digest[3]}));
    }
}

double midstate_saving(const char *name, const uint8_t *header)
{
    static struct device_list cpu;
    static struct plan plan;
    struct level_code code;
    struct error error;
    plan_every_hash(&plan, algorithm_open(name, &error), header);
    devices_find(&cpu, "cpu", &error);
    cpu_level_code(&code, cpu.devices[0].index);
    const enum stage first = plan.steps[0].stage;
    if (first == STAGE_bmw512_80 && plan.count == 1 && code.searches[first][0])
        return extra_for_own_headers(search_bmw512);
    if (!code.stages[first] || STAGE_INFO[first].kind == KIND_SCRATCH)
        return 0;
    // Moving the headers into the lanes is no part of it, and is all that a stage without a midstate adds.
    const double moving = extra_for_own_headers(code.stages[STAGE_ripemd160_80]);
    return fmax(0, extra_for_own_headers(code.stages[first]) - moving);
}

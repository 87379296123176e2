// Times libhashlode as its users call it: bench_library BACKEND [ALGORITHM...]
//
// Prints nanoseconds a header for one at a time, for batches, and for a scan: of the processor's time, unless
// the back end may be a GPU. The headers of a batch are of one block, as a pool's shares are, and differ in
// their merkle root and nonce; those of "any block" differ in every byte, and so in x16r's order. A batch
// that would take more than a quarter of a second is cut down to that.
//
// On "cpu", the last columns hold a large batch to 80% of the rate of a scan that had no midstate, and the
// exit status is 2 if any falls short.
#include "midstate.h"

#include <hashlode.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST = 1000000, HEADER_ROOM = 128, ROOT_OFFSET = 36 };

struct trial {
    const hashlode_algorithm *algorithm;
    hashlode_hasher *hasher;
    size_t header_bytes;
    clockid_t clock;
    uint8_t headers[MOST * HEADER_ROOM], hashes[MOST * HASHLODE_HASH_BYTES];
};

typedef hashlode_status call(struct trial *trial, size_t count);

static void check(hashlode_status status)
{
    if (status == HASHLODE_OK)
        return;
    fprintf(stderr, "%s\n", hashlode_last_error());
    exit(1);
}

static hashlode_status singly(struct trial *trial, size_t count)
{
    for (size_t i = 0; i < count; i++)
        check(hashlode_hash(trial->algorithm, trial->hashes, trial->headers + i * trial->header_bytes,
                            trial->header_bytes));
    return HASHLODE_OK;
}

static hashlode_status as_a_batch(struct trial *trial, size_t count)
{
    return hashlode_hash_batch(trial->hasher, trial->hashes, trial->headers, trial->header_bytes, count);
}

static bool go_on(void *, uint32_t, const uint8_t *)
{
    return true;
}

static hashlode_status as_a_scan(struct trial *trial, size_t count)
{
    const uint8_t target[HASHLODE_HASH_BYTES] = {[27] = 0xff};
    return hashlode_scan(trial->hasher, trial->headers, trial->header_bytes, target, 0, count, go_on,
                         nullptr);
}

static double nanoseconds(const struct trial *trial)
{
    struct timespec now;
    clock_gettime(trial->clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// The best of as many tries as fit in 50 ms. A small batch is repeated, as reading the clock would show.
static double time_each(call *function, struct trial *trial, size_t count)
{
    const size_t repeats = count < 100 ? 16 : 1;
    const double first = nanoseconds(trial);
    double best = INFINITY, end = first;
    while (end - first < 5e7) {
        const double start = end;
        for (size_t i = 0; i < repeats; i++)
            check(function(trial, count));
        end = nanoseconds(trial);
        best = fmin(best, end - start);
    }
    return best / (double)(count * repeats);
}

static double time_any_blocks(struct trial *trial)
{
    for (uint64_t i = 0, state = 1; i < 1000 * trial->header_bytes; i++) {
        state = state * 6364136223846793005 + 1;
        trial->headers[i] = (uint8_t)(state >> 56);
    }
    return time_each(as_a_batch, trial, 1000);
}

static void make_headers(struct trial *trial)
{
    memset(trial->headers, 0, MOST * trial->header_bytes);
    for (uint32_t i = 0; i < MOST; i++) {
        uint8_t *header = trial->headers + i * trial->header_bytes;
        memcpy(header + 4, &(uint64_t){0x0123456789abcdef}, 8); // each function of x16r once
        memcpy(header + ROOT_OFFSET, &i, sizeof i);
        memcpy(header + hashlode_algorithm_nonce_offset(trial->algorithm), &i, sizeof i);
    }
}

static bool judge(const char *name, const uint8_t *header, double batch, double scan)
{
    const double midstate = midstate_saving(name, header), share = (scan + midstate) / batch;
    printf(" %.1f | %.1f%% | %s |", midstate, 100 * share, share >= 0.8 ? "holds" : "SHORT");
    return share >= 0.8;
}

static bool report(struct trial *trial, const char *backend, const char *name)
{
    check(hashlode_algorithm_find(&trial->algorithm, name));
    check(hashlode_hasher_open(&trial->hasher, trial->algorithm, backend, 0));
    trial->header_bytes = hashlode_algorithm_header_bytes(trial->algorithm);
    const double any_blocks = time_any_blocks(trial);
    make_headers(trial);
    const double one = time_each(singly, trial, 8), sixteen = time_each(as_a_batch, trial, 16);
    const double thousand = time_each(as_a_batch, trial, 1000);
    const size_t large = (size_t)fmin(MOST, 2.5e8 / thousand);
    double batch = INFINITY, scan = INFINITY;
    for (int turn = 0; turn < 3; turn++) {
        batch = fmin(batch, time_each(as_a_batch, trial, large));
        scan = fmin(scan, time_each(as_a_scan, trial, large));
    }
    printf("| %s | %.0f | %.0f | %.1f | %.1f | %.1f | %.1f | %.0f%% |", name, one, sixteen, thousand,
           any_blocks, batch, scan, 100 * scan / batch);
    const bool holds = strcmp(backend, "cpu") != 0 || judge(name, trial->headers, batch, scan);
    putchar('\n');
    fflush(stdout);
    hashlode_hasher_close(trial->hasher);
    return holds;
}

int main(int argc, char **argv)
{
    static struct trial trial;
    const char *backend = argc > 1 ? argv[1] : "cpu";
    const bool may_be_gpu = strstr(backend, "cuda") || strcmp(backend, "auto") == 0;
    trial.clock = may_be_gpu ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    memset(trial.hashes, 1, sizeof trial.hashes); // so that no call waits for fresh pages
    puts("| Algorithm | One | 16 | 1,000 | 1,000 of any block | 1,000,000 | Scan | Batch rate over scan rate "
         "| "
         "Midstate | Over a scan without it | 80% |\n|---|---|---|---|---|---|---|---|---|---|---|");
    bool holds = true;
    for (int i = 2; i < argc; i++)
        holds &= report(&trial, backend, argv[i]);
    for (size_t i = 0; argc <= 2 && hashlode_algorithm_at(i); i++)
        holds &= report(&trial, backend, hashlode_algorithm_name(hashlode_algorithm_at(i)));
    return holds ? 0 : 2;
}

// Times libhashlode as its users call it: bench_library BACKEND [ALGORITHM...]
//
// Prints nanoseconds a header for one at a time, for batches, and for a scan. The headers of a batch are of
// one block, as a pool's shares are, and differ in their merkle root and nonce. A batch that would take more
// than one second is cut down to that.
#include <hashlode.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST = 1000000, HEADER_ROOM = 128, ROOT_OFFSET = 36 };

struct trial {
    const hashlode_algorithm *algorithm;
    hashlode_hasher *hasher;
    size_t header_bytes;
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

static bool go_on(void *context, uint32_t nonce, const uint8_t *hash)
{
    (void)context, (void)nonce, (void)hash;
    return true;
}

static hashlode_status as_a_scan(struct trial *trial, size_t count)
{
    const uint8_t target[HASHLODE_HASH_BYTES] = {[27] = 0xff};
    return hashlode_scan(trial->hasher, trial->headers, trial->header_bytes, target, 0, count, go_on, NULL);
}

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// The best of as many calls as fit in 50 ms.
static double time_each(call *function, struct trial *trial, size_t count)
{
    const double first = nanoseconds();
    double best = 1e18, end = first;
    while (end - first < 5e7) {
        const double start = end;
        check(function(trial, count));
        end = nanoseconds();
        best = end - start < best ? end - start : best;
    }
    return best / (double)count;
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

static void report(struct trial *trial, const char *backend, const char *name)
{
    check(hashlode_algorithm_find(&trial->algorithm, name));
    check(hashlode_hasher_open(&trial->hasher, trial->algorithm, backend, 0));
    trial->header_bytes = hashlode_algorithm_header_bytes(trial->algorithm);
    make_headers(trial);
    const double one = time_each(singly, trial, 8), sixteen = time_each(as_a_batch, trial, 16);
    const double thousand = time_each(as_a_batch, trial, 1000);
    const size_t large = thousand * MOST < 1e9 ? MOST : (size_t)(1e9 / thousand);
    const double batch = time_each(as_a_batch, trial, large), scan = time_each(as_a_scan, trial, large);
    printf("| %s | %.0f | %.0f | %.1f | %.1f | %.1f | %.0f%% |\n", name, one, sixteen, thousand, batch, scan,
           100 * scan / batch);
    fflush(stdout);
    hashlode_hasher_close(trial->hasher);
}

int main(int argc, char **argv)
{
    static struct trial trial;
    const char *backend = argc > 1 ? argv[1] : "cpu";
    memset(trial.hashes, 1, sizeof trial.hashes); // so that no call waits for fresh pages
    puts("| Algorithm | One | 16 | 1,000 | 1,000,000 | Scan | Batch rate over scan rate |\n"
         "|---|---|---|---|---|---|---|");
    for (int i = 2; i < argc; i++)
        report(&trial, backend, argv[i]);
    for (size_t i = 0; argc <= 2 && hashlode_algorithm_at(i); i++)
        report(&trial, backend, hashlode_algorithm_name(hashlode_algorithm_at(i)));
    return 0;
}

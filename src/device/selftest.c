// Accepted shares cannot reveal a skipped nonce, so these tests compare whole ranges with a reference.
#include <stdio.h>
#include <stdlib.h>

#include "algo/target.h"
#include "device/scanner_state.h"

// A search whose every result is known beforehand.
struct trial {
    struct batch range;
    uint8_t (*hashes)[HASH_BYTES]; // of each nonce of the range
};

static bool count_down(void *expected, uint32_t, const uint8_t[HASH_BYTES])
{
    --*(int64_t *)expected;
    return true;
}

// The scanner has checked each solution, and that none comes twice: what is left to know is how many.
static bool search(struct scanner *scanner, struct trial *trial, uint32_t batch_limit, struct error *error)
{
    int64_t expected = 0;
    struct range range = {trial->range, trial->range.count, batch_limit, count_down, .context = &expected};
    range.batch.count = 0;
    for (uint32_t i = 0; i < trial->range.count; i++)
        expected += hash_meets_target(trial->hashes[i], trial->range.target);
    return scanner_scan(scanner, &range, error) &&
           ((expected == 0 && range.wrong == 0) ||
            failure(error, "self-test failed: wrong solutions among the %u nonces from %u",
                    trial->range.count, trial->range.first));
}

static bool search_below(struct scanner *scanner, struct trial *trial, unsigned zero_bits,
                         uint32_t batch_limit, struct error *error)
{
    memset(trial->range.target, 0xff, HASH_BYTES);
    store_le32(trial->range.target + HASH_BYTES - 4, UINT32_MAX >> zero_bits);
    return search(scanner, trial, batch_limit, error);
}

// The least hash of the range as the target: one solution, on the very edge.
static bool search_least(struct scanner *scanner, struct trial *trial, struct error *error)
{
    memset(trial->range.target, 0xff, HASH_BYTES);
    for (uint32_t i = 0; i < trial->range.count; i++)
        if (hash_meets_target(trial->hashes[i], trial->range.target))
            memcpy(trial->range.target, trial->hashes[i], HASH_BYTES);
    return search(scanner, trial, UINT32_MAX, error);
}

// Hashes the range as unrelated headers on the device, and checks every `step`th by the scalar reference.
static bool hash_range(struct scanner *scanner, struct trial *trial, uint32_t step, struct error *error)
{
    enum { PIECE = 1 << 14 };
    const struct algorithm *algorithm = scanner->algorithm;
    uint8_t *headers = malloc(PIECE * algorithm->header_bytes), hash[HASH_BYTES];
    bool ok = headers || failure(error, "out of memory");
    for (uint32_t done = 0; headers && ok && done < trial->range.count; done += PIECE) {
        const uint32_t count = trial->range.count - done < PIECE ? trial->range.count - done : PIECE;
        for (uint32_t i = 0; i < count; i++) {
            uint8_t *header =
                memcpy(headers + i * algorithm->header_bytes, trial->range.header, algorithm->header_bytes);
            store_le32(header + algorithm->nonce_offset, trial->range.first + done + i);
        }
        ok = scanner_hash(scanner, trial->hashes[done], headers, count, error);
        for (uint32_t i = 0; ok && i < count; i += step) {
            ok = (algorithm_hash(algorithm, hash, headers + i * algorithm->header_bytes) ||
                  failure(error, "out of memory")) &&
                 (memcmp(hash, trial->hashes[done + i], HASH_BYTES) == 0 ||
                  failure(error, "self-test failed: wrong hash for nonce %u", trial->range.first + done + i));
        }
    }
    free(headers);
    return ok;
}

static bool start_trial(struct scanner *scanner, struct trial *trial, uint32_t first, uint32_t count,
                        uint32_t step, struct error *error)
{
    free(trial->hashes);
    *trial = (struct trial){.range = {.first = first, .count = count}, .hashes = calloc(count, HASH_BYTES)};
    for (uint32_t i = 0; i < HEADER_MAX_BYTES; i++)
        trial->range.header[i] = (uint8_t)((i + count) * 0x9e3779b1 >> 24);
    return trial->hashes ? hash_range(scanner, trial, step, error) : failure(error, "out of memory");
}

static bool check_known_answer(struct scanner *scanner, struct error *error)
{
    uint8_t header[HEADER_MAX_BYTES], hash[HASH_BYTES];
    char hex[2 * HASH_BYTES + 1];
    if (!scanner->algorithm->known_answer)
        return true;
    for (size_t i = 0; i < sizeof header; i++)
        header[i] = (uint8_t)i;
    if (!scanner_hash(scanner, hash, header, 1, error))
        return false;
    for (size_t i = 0; i < sizeof hash; i++)
        snprintf(hex + 2 * i, 3, "%02x", hash[i]);
    return strcmp(hex, scanner->algorithm->known_answer) == 0 ||
           failure(error, "self-test failed: the known answer came out as %s", hex);
}

// Every nonce against the scalar reference, up to the last that there is.
static bool check_small_range(struct scanner *scanner, uint32_t count, struct error *error)
{
    struct trial trial = {};
    const bool ok = start_trial(scanner, &trial, UINT32_MAX - count + 1, count, 1, error) &&
                    search_below(scanner, &trial, 1, count / 9 + 1, error) &&
                    search_least(scanner, &trial, error);
    free(trial.hashes);
    return ok;
}

// Full batches, where the launch shapes and overlap of mining are at work. That is too many nonces for scalar
// code, so the reference is the device's own hash of each header, checked at intervals.
static bool check_large_range(struct scanner *scanner, struct error *error)
{
    const uint32_t most = 1 << 23, batch_size = scanner_batch_size(scanner);
    const uint32_t count = (batch_size < most / 3 ? 3 * batch_size : most) + 77;
    struct trial trial = {};
    const bool ok = start_trial(scanner, &trial, 0x7fffff01, count, 1021, error) &&
                    search_below(scanner, &trial, count < 1 << 20 ? 5 : 9, UINT32_MAX, error) &&
                    search_least(scanner, &trial, error);
    free(trial.hashes);
    return ok;
}

// Memory-hard hashes are slow, so fewer of them are checked.
static uint32_t affordable(const struct scanner *scanner, uint32_t count)
{
    return count / (1 + (uint32_t)(algorithm_scratch_bytes(scanner->algorithm) >> 14)) | 3;
}

bool scanner_short_selftest(struct scanner *scanner, struct error *error)
{
    return check_known_answer(scanner, error) && check_small_range(scanner, affordable(scanner, 99), error);
}

bool scanner_selftest(struct scanner *scanner, struct error *error)
{
    return check_known_answer(scanner, error) && check_small_range(scanner, 1, error) &&
           check_small_range(scanner, affordable(scanner, 4099), error) && check_large_range(scanner, error);
}

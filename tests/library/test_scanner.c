// Searches against one-by-one hashing, and the self-tests against back ends that go wrong on purpose.
#include "cpu/engine.h"
#include "device/device.h"
#include "device/scanner.h"
#include "testing.h"

enum { RANGE_MAX = 600 };

struct search {
    struct batch batch;
    uint32_t found[RANGE_MAX];
    size_t count, wrong;
};

static bool whole_range(void *context, struct batch *batch, uint32_t most)
{
    struct search *search = context;
    *batch = search->batch;
    batch->count = batch->count < most ? batch->count : most;
    search->batch.first += batch->count;
    search->batch.count -= batch->count;
    return batch->count > 0;
}

static void keep(void *context, const struct batch *batch, const struct batch_result *result)
{
    (void)batch;
    struct search *search = context;
    search->wrong += result->wrong;
    for (size_t i = 0; i < result->count; i++)
        search->found[search->count++] = result->solutions[i].nonce;
}

static void compare(struct scanner *scanner, const struct batch *batch, uint8_t (*hashes)[HASH_BYTES])
{
    struct search search = {.batch = *batch};
    struct error error;
    assert_true(scanner_run(scanner, &(struct scan_client){&search, whole_range, keep}, &error));
    size_t expected = 0;
    for (uint32_t i = 0; i < batch->count; i++)
        if (hash_meets_target(hashes[i], batch->target))
            assert_int_equal(search.found[expected++], batch->first + i);
    assert_int_equal(search.count, expected);
    assert_int_equal(search.wrong, 0);
}

static void compare_targets(struct scanner *scanner, struct batch batch, uint8_t (*hashes)[HASH_BYTES])
{
    memset(batch.target, 0xff, HASH_BYTES);
    compare(scanner, &batch, hashes);
    memset(batch.target, 0, HASH_BYTES);
    compare(scanner, &batch, hashes);
    memcpy(batch.target, hashes[batch.count - 1], HASH_BYTES);
    compare(scanner, &batch, hashes);
    for (size_t i = 0; batch.target[i]-- == 0; i++)
        continue;
    compare(scanner, &batch, hashes);
}

static void compare_ranges(const struct device *device, const struct algorithm *algorithm, bool with_selftest)
{
    static uint8_t hashes[RANGE_MAX][HASH_BYTES];
    const uint32_t first = UINT32_MAX - RANGE_MAX + 1, counts[] = {1, 3, 17, 255, 257, RANGE_MAX};
    struct batch batch = {
        .header = "any bytes will do as a header, as long as they go on past its first 64-byte block."};
    for (uint32_t i = 0; i < RANGE_MAX; i++) {
        store_le32(batch.header + algorithm->nonce_offset, first + i);
        algorithm_hash(algorithm, hashes[i], batch.header);
    }
    struct error error;
    struct scanner *scanner = scanner_open(device, algorithm, &(struct tuning){0}, &error);
    assert_non_null(scanner);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        batch.count = counts[i];
        batch.first = first + (RANGE_MAX - counts[i]);
        compare_targets(scanner, batch, hashes + (RANGE_MAX - counts[i]));
    }
    if (with_selftest && !scanner_selftest(scanner, &error))
        fail_msg("%s on %s: %s", algorithm->name, device->kind, error.text);
    scanner_close(scanner);
}

static void ragged_ranges_up_to_the_last_nonce(void **state)
{
    (void)state;
    static struct device_list list;
    struct error error;
    assert_true(devices_find(&list, "all", &error));
    // The long self-test takes seconds of scalar code, so of the CPU's levels only the best gets it.
    for (size_t i = 0; i < list.count; i++)
        for (size_t row = 0; row < ALGORITHM_COUNT; row++)
            compare_ranges(&list.devices[i], &ALGORITHMS[row], list.devices[i].is_gpu || i == list.count - 1);
}

static enum { DROPS, INVENTS, REPEATS, FAULT_COUNT } fault;

static bool collect_wrongly(struct engine *engine, uint32_t **candidates, size_t *count, struct error *error)
{
    CPU_BACKEND.collect(engine, candidates, count, error);
    if (*count >= 2 && fault == DROPS)
        --*count;
    else if (*count >= 2)
        (*candidates)[0] = fault == REPEATS ? (*candidates)[1] : 12345;
    return true;
}

static void a_faulty_device_is_refused(void **state)
{
    (void)state;
    struct backend faulty = CPU_BACKEND;
    faulty.collect = collect_wrongly;
    for (fault = 0; fault < FAULT_COUNT; fault++) {
        struct error error;
        assert_null(scanner_open(&(struct device){.backend = &faulty}, algorithm_find("quark"),
                                 &(struct tuning){0}, &error));
        assert_non_null(strstr(error.text, "self-test failed"));
    }
}

static void choice_of_back_ends(void **state)
{
    (void)state;
    static struct device_list list;
    struct error error;
    assert_true(devices_find(&list, "scalar,scalar", &error));
    assert_int_equal(list.count, 1);
    assert_string_equal(list.devices[0].kind, "scalar");
    const char *bad[] = {"", "cpu,", "avx", "cpu,auto"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(devices_find(&list, bad[i], &error));
        assert_non_null(strstr(error.text, "unknown back end"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ragged_ranges_up_to_the_last_nonce),
        cmocka_unit_test(a_faulty_device_is_refused),
        cmocka_unit_test(choice_of_back_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Searches against one-by-one hashing, and the self-tests against back ends that go wrong on purpose.
#include "algo/target.h"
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

static void keep(void *context, const struct batch *, const struct batch_result *result)
{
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

static void compare_ranges(const struct device *device, const struct algorithm *algorithm, bool thorough)
{
    static uint8_t hashes[RANGE_MAX][HASH_BYTES];
    const uint32_t counts[] = {1, 3, 17, 35, 255, 257, RANGE_MAX}, most = thorough ? RANGE_MAX : 35;
    const uint32_t first = UINT32_MAX - most + 1;
    struct batch batch = {
        .header = "any bytes will do as a header, as long as they go on past its first 64-byte block."};
    for (uint32_t i = 0; i < most; i++) {
        store_le32(batch.header + algorithm->nonce_offset, first + i);
        algorithm_hash(algorithm, hashes[i], batch.header);
    }
    struct error error;
    struct scanner *scanner = scanner_open(device, algorithm, &(struct tuning){}, &error);
    assert_non_null(scanner);
    for (size_t i = 0; i < sizeof counts / sizeof *counts && counts[i] <= most; i++) {
        batch.count = counts[i];
        batch.first = first + (most - counts[i]);
        compare_targets(scanner, batch, hashes + (most - counts[i]));
    }
    if (thorough && !scanner_selftest(scanner, &error))
        fail_msg("%s on %s: %s", algorithm->name, device->kind, error.text);
    scanner_close(scanner);
}

// Long ranges test the engine, which all the CPU's levels share. So only the best level gets them, and under
// the sanitizers, which take twenty times as long, only for a branch, a filter and a fused search.
static bool deserves_long_ranges(const struct device_list *list, size_t device, const char *name)
{
#ifdef __SANITIZE_ADDRESS__
    if (strcmp(name, "quark") != 0 && strcmp(name, "heavy") != 0 && strcmp(name, "sha256d") != 0)
        return false;
#endif
    (void)name;
    return list->devices[device].is_gpu || device == list->count - 1;
}

static void ragged_ranges_up_to_the_last_nonce(void **)
{
    static struct device_list list;
    struct error error;
    assert_true(devices_find(&list, "all", &error));
    for (size_t i = 0; i < list.count; i++)
        for (const struct algorithm *row = ALGORITHMS; row < ALGORITHMS + ALGORITHM_COUNT; row++)
            compare_ranges(&list.devices[i], row, deserves_long_ranges(&list, i, row->name));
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

static void a_faulty_device_is_refused(void **)
{
    struct backend faulty = CPU_BACKEND;
    faulty.collect = collect_wrongly;
    for (fault = 0; fault < FAULT_COUNT; fault++) {
        struct error error;
        assert_null(scanner_open(&(struct device){.backend = &faulty}, algorithm_find("quark"),
                                 &(struct tuning){}, &error));
        assert_non_null(strstr(error.text, "self-test failed"));
    }
}

static bool memory_is_short;

void *__real_aligned_alloc(size_t alignment, size_t bytes);

void *__wrap_aligned_alloc(size_t alignment, size_t bytes)
{
    return memory_is_short ? nullptr : __real_aligned_alloc(alignment, bytes);
}

static void want_of_memory_is_no_wrong_result(void **)
{
    struct error error;
    struct search search = {.batch.count = 8};
    search.batch.target[HASH_BYTES - 1] = 0xf0;
    struct scanner *scanner = scanner_open(&(struct device){.backend = &CPU_BACKEND},
                                           algorithm_find("scrypt"), &(struct tuning){}, &error);
    memory_is_short = true;
    const bool ran = scanner_run(scanner, &(struct scan_client){&search, whole_range, keep}, &error);
    memory_is_short = false;
    assert_false(ran || search.wrong > 0);
    assert_non_null(strstr(error.text, "out of memory"));
    scanner_close(scanner);
}

static bool hash_one_order(struct engine *engine, uint8_t *hashes, const uint8_t *headers, size_t count,
                           struct error *error)
{
    engine->mixes_orders = false; // from the self-test on
    for (size_t i = 1; i < count; i++)
        assert_true(algorithm_same_order(algorithm_find("x16r"), headers, headers + 80 * i));
    return CPU_BACKEND.hash(engine, hashes, headers, count, error);
}

static void a_gpu_gets_one_order_at_a_time(void **)
{
    const struct algorithm *x16r = algorithm_find("x16r");
    struct backend backend = CPU_BACKEND;
    struct error error;
    backend.hash = hash_one_order;
    uint8_t headers[9][80] = {}, hashes[9][HASH_BYTES], expected[HASH_BYTES];
    for (size_t i = 0; i < 9; i++) {
        headers[i][0] = (uint8_t)i;
        headers[i][4] = (uint8_t)"aabccccab"[i];
    }
    struct scanner *scanner =
        scanner_open(&(struct device){.backend = &backend}, x16r, &(struct tuning){}, &error);
    assert_true(scanner && scanner_hash(scanner, *hashes, *headers, 9, &error));
    for (size_t i = 0; i < 9; i++) {
        algorithm_hash(x16r, expected, headers[i]);
        assert_memory_equal(hashes[i], expected, HASH_BYTES);
    }
    scanner_close(scanner);
}

static void choice_of_back_ends(void **)
{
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
        cmocka_unit_test(want_of_memory_is_no_wrong_result),
        cmocka_unit_test(a_gpu_gets_one_order_at_a_time),
        cmocka_unit_test(choice_of_back_ends),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

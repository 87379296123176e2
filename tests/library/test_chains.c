// What -a takes besides a row's name: custom chains, scrypt:N, and text that must be refused.
#include "algo/plan.h"
#include "algo/primitive.h"
#include "device/device.h"
#include "device/scanner.h"
#include "testing.h"

static const struct algorithm *open_or_fail(const char *text)
{
    struct error error;
    const struct algorithm *algorithm = algorithm_open(text, &error);
    if (!algorithm)
        fail_msg("%s", error.text);
    return algorithm;
}

// Opening a scanner also compares a search with the scalar reference. The low intensity skips a GPU's tuning.
static void check_everywhere(const char *text, const uint8_t *header, const uint8_t *expected)
{
    static struct device_list list;
    struct error error;
    assert_true(devices_find(&list, "all", &error));
    for (const struct device *device = list.devices; device < list.devices + list.count; device++) {
        uint8_t hash[HASH_BYTES];
        struct scanner *scanner =
            scanner_open(device, open_or_fail(text), &(struct tuning){.intensity = 12}, &error);
        if (!scanner || !scanner_hash(scanner, hash, header, 1, &error))
            fail_msg("%s on %s: %s", text, device->kind, error.text);
        if (memcmp(hash, expected, HASH_BYTES) != 0)
            fail_msg("%s is wrong on %s", text, device->kind);
        scanner_close(scanner);
    }
}

// The expected hash comes from the primitives alone, not from stages.
static void check_chain(const enum primitive *primitives, size_t count)
{
    char text[2048] = "chain";
    alignas(16) uint8_t header[HEADER_MAX_BYTES], digest[DIGEST_BYTES] = {};
    benchmark_header(header);
    PRIMITIVE_INFO[primitives[0]].hash(digest, header, 80);
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%c%s", i ? ',' : ':', PRIMITIVE_INFO[primitives[i]].name);
        if (i > 0)
            primitive_hash(primitives[i], digest, digest, PRIMITIVE_INFO[primitives[i - 1]].digest_bytes);
    }
    check_everywhere(text, header, digest);
}

static void every_primitive_first(void **)
{
    for (enum primitive first = 0; first < PRIMITIVE_COUNT; first++)
        check_chain((enum primitive[]){first, PRIMITIVE_sha256},
                    PRIMITIVE_INFO[first].digest_bytes < HASH_BYTES ? 2 : 1);
}

static void every_primitive_after_every_length(void **)
{
    const enum primitive lengths[] = {PRIMITIVE_ripemd160, PRIMITIVE_tiger, PRIMITIVE_sha256,
                                      PRIMITIVE_sha512};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        // The last primitive's digest may be too short to end a chain.
        enum primitive chain[] = {[2 * PRIMITIVE_COUNT] = PRIMITIVE_sha256};
        for (size_t k = 0; k < 2 * PRIMITIVE_COUNT; k++)
            chain[k] = k % 2 ? (enum primitive)(k / 2) : lengths[i];
        check_chain(chain, 2 * PRIMITIVE_COUNT + 1);
    }
}

// A search computes only part of its last stage, and a GPU joins a short chain into one kernel.
static void every_primitive_last_in_a_short_chain(void **)
{
    for (enum primitive each = 0; each < PRIMITIVE_COUNT; each++) {
        const size_t closing = PRIMITIVE_INFO[each].digest_bytes < HASH_BYTES;
        check_chain((enum primitive[]){each, PRIMITIVE_sha512, each, PRIMITIVE_sha256}, 3 + closing);
        check_chain((enum primitive[]){PRIMITIVE_ripemd160, each, PRIMITIVE_sha256}, 2 + closing);
        check_chain((enum primitive[]){each, each, PRIMITIVE_sha256}, 2 + closing);
    }
}

// The same stages mean the same hashes at the same speed.
static void check_spelling(const char *text, const char *name, size_t stages)
{
    const uint8_t header[HEADER_MAX_BYTES] = {};
    struct plan spelled, row;
    plan_every_hash(&spelled, open_or_fail(text), header);
    plan_every_hash(&row, open_or_fail(name), header);
    assert_int_equal(spelled.count, stages);
    assert_int_equal(row.count, stages);
    for (size_t i = 0; i < stages; i++)
        assert_int_equal(spelled.steps[i].stage, row.steps[i].stage);
}

static void a_chain_that_spells_a_row_has_its_stages(void **)
{
    check_spelling(
        "chain:blake512,bmw512,groestl512,skein512,jh512,keccak512,luffa512,cubehash512,shavite512,"
        "simd512,echo512",
        "x11", 11);
    check_spelling("CHAIN:Skein512,SHA256", "skein", 2);
    check_spelling("chain:sha3_256,sha3_256,sha3_256", "sha3t", 3);
    check_spelling("chain:sha256,sha256,sha256,sha256", "sha256q", 4);
}

static void options(void **)
{
    const struct algorithm *plain = open_or_fail("chain:keccak256");
    const struct algorithm *changed = open_or_fail("chain:factor=128,keccak256,coinbase=sha256");
    assert_true(plain->difficulty_factor == 1 && plain->coinbase_hash == digest_sha256d);
    assert_true(changed->difficulty_factor == 128 && changed->coinbase_hash == digest_sha256);
    assert_ptr_equal(plain, open_or_fail("chain:keccak256"));
    assert_string_equal(plain->name, "chain:keccak256");
}

// The answers are those of Python's hashlib.scrypt for a header of zeros.
static void scrypt_of_other_sizes(void **)
{
    const char *const rows[][2] = {
        {"scrypt:1", "968bf221a1e26979070a09b24390067775044bd6c9c530226f8299792a02b66e"},
        {"scrypt:32", "0ad4461a305641d0ed36ed3c552d65f9f105e206057cb98e8b75e4eff67a8eea"},
        {"scrypt:10", "3440b2c4c0dfb1636e27c5966d97cc1d9e477a7d3e3b9af95811b8ef7145474a"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        uint8_t header[HEADER_MAX_BYTES] = {}, expected[HASH_BYTES];
        from_hex(expected, sizeof expected, rows[i][1]);
        check_everywhere(rows[i][0], header, expected);
    }
    assert_int_equal(algorithm_scratch_bytes(open_or_fail("scrypt:15")), 65536 * 128);
    assert_int_equal(algorithm_scratch_bytes(open_or_fail("scrypt:65536")), 65536 * 128);
}

static void check_refusal(const char *text, const char *part_of_message)
{
    struct error error;
    assert_null(algorithm_open(text, &error));
    if (!strstr(error.text, part_of_message))
        fail_msg("'%s' gave: %s", text, error.text);
}

static void refusals(void **)
{
    check_refusal("", "unknown algorithm");
    check_refusal("x12345", ALGORITHMS[ALGORITHM_COUNT - 1].name);
    check_refusal("Equihash", "does not cover");
    check_refusal("scrypt-jane:14", "does not cover");
    check_refusal("chain:", "whirlpool_t");
    check_refusal("chain:sha256,,sha256", "unknown primitive ''");
    check_refusal("chain:md5", "blake256");
    check_refusal("chain:sha256,tiger", "at least 32 bytes");
    check_refusal("chain:factor=2", "at least 32 bytes");
    check_refusal("chain:sha256,speed=2", "factor=NUMBER");
    check_refusal("chain:sha256,coinbase=md5", "sha3d");
    check_refusal("chain:blake512 bmw512 groestl512 skein512 jh512 keccak512", "commas");
    const char *factors[] = {"chain:sm3,factor=", "chain:sm3,factor=-1", "chain:sm3,factor=nan",
                             "chain:sm3,factor=2x"};
    for (size_t i = 0; i < sizeof factors / sizeof *factors; i++)
        check_refusal(factors[i], "positive number");
    const char *sizes[] = {"scrypt:",
                           "scrypt:0",
                           "scrypt:16",
                           "scrypt:1000",
                           "scrypt:131072",
                           "scrypt:-1",
                           "scrypt:99999999999999999999999"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        check_refusal(sizes[i], "out of range");
}

static void the_longest_chain(void **)
{
    char text[16 + 4 * PLAN_STEPS_MAX] = "chain:sm3", *end = text + strlen(text);
    for (int count = 1; count < PLAN_STEPS_MAX; count++)
        end = stpcpy(end, ",sm3");
    assert_non_null(open_or_fail(text));
    memcpy(end, ",sm3", sizeof ",sm3");
    check_refusal(text, "too long");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_primitive_first),
        cmocka_unit_test(every_primitive_after_every_length),
        cmocka_unit_test(every_primitive_last_in_a_short_chain),
        cmocka_unit_test(a_chain_that_spells_a_row_has_its_stages),
        cmocka_unit_test(options),
        cmocka_unit_test(scrypt_of_other_sizes),
        cmocka_unit_test(refusals),
        cmocka_unit_test(the_longest_chain),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

// The scalar form of each primitive against its known answers, at lengths around every block boundary.
#include "hash/all.h"
#include "vectors.h"

#define PRIMITIVES(X)                                                                                  \
    X(blake512)                                                                                        \
    X(bmw512) X(groestl512) X(skein512) X(jh512) X(keccak512) X(luffa512) X(cubehash512) X(shavite512) \
        X(simd512) X(echo512) X(hefty1) X(sha256) X(streebog256) X(streebog512)

#define RUN_IF_NAMED(function)        \
    if (strcmp(name, #function) == 0) \
        function(digest, message, length);

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a flat list
static void run(const char *name, void *digest, const void *message, size_t length)
{
    PRIMITIVES(RUN_IF_NAMED)
}

static void known_answers(void **state)
{
    const char *name = *state;
    struct vectors rows;
    size_t checked = 0;
    for (vectors_open(&rows, "primitives.tsv"); vectors_next(&rows);) {
        if (strcmp(rows.fields[0], name) != 0)
            continue;
        _Alignas(16) uint8_t message[256] = {0}, digest[DIGEST_BYTES] = {0}, expected[DIGEST_BYTES] = {0};
        const size_t length = from_hex(message, sizeof message, rows.fields[1]);
        from_hex(expected, sizeof expected, rows.fields[2]);
        run(name, digest, message, length);
        if (memcmp(digest, expected, sizeof digest) != 0)
            fail_msg("%s is wrong for %zu bytes", name, length);
        checked++;
    }
    assert_int_equal(checked, 17);
}

#define TEST_OF(function) {#function, known_answers, NULL, NULL, #function},

int main(void)
{
    const struct CMUnitTest tests[] = {PRIMITIVES(TEST_OF)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// The scalar form of each primitive against its known answers, at lengths around every block boundary.
#include <string.h>

#include "algo/primitive.h"
#include "hash/sizes.h"
#include "testing.h"

static void known_answers(void **state)
{
    const struct primitive_info *primitive = *state;
    struct vectors rows;
    size_t checked = 0;
    for (vectors_open(&rows, "primitives.tsv"); vectors_next(&rows);) {
        if (strcmp(rows.fields[0], primitive->name) != 0)
            continue;
        alignas(16) uint8_t message[256] = {}, digest[DIGEST_BYTES] = {}, expected[DIGEST_BYTES] = {};
        const size_t length = from_hex(message, sizeof message, rows.fields[1]);
        assert_int_equal(from_hex(expected, sizeof expected, rows.fields[2]), primitive->digest_bytes);
        primitive->hash(digest, message, length);
        if (memcmp(digest, expected, sizeof digest) != 0)
            fail_msg("%s is wrong for %zu bytes", primitive->name, length);
        checked++;
    }
    assert_int_equal(checked, 17);
}

int main(void)
{
    struct CMUnitTest tests[PRIMITIVE_COUNT];
    for (size_t i = 0; i < PRIMITIVE_COUNT; i++)
        tests[i] = (struct CMUnitTest){PRIMITIVE_INFO[i].name, known_answers, nullptr, nullptr,
                                       (void *)&PRIMITIVE_INFO[i]};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

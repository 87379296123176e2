// The shared library, through its public header alone.
#include "testing.h"

#include <hashlode.h>

#include <math.h>
#include <pthread.h>
#include <string.h>

enum { HEADER = 80, HASH = HASHLODE_HASH_BYTES, MANY = 300 };

static const hashlode_algorithm *find(const char *name)
{
    const hashlode_algorithm *algorithm;
    assert_int_equal(hashlode_algorithm_find(&algorithm, name), HASHLODE_OK);
    return algorithm;
}

static hashlode_hasher *open_cpu(const hashlode_algorithm *algorithm)
{
    hashlode_hasher *hasher;
    assert_int_equal(hashlode_hasher_open(&hasher, algorithm, "cpu", 0), HASHLODE_OK);
    return hasher;
}

static void fill(uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(i * i * 0x9e3779b1 >> 24);
}

static void test_known_answers(void **)
{
    struct vectors vectors;
    size_t checked = 0;
    for (vectors_open(&vectors, "pow.tsv"); vectors_next(&vectors); checked++) {
        uint8_t header[128], expected[HASH], hash[HASH];
        const size_t bytes = from_hex(header, sizeof header, vectors.fields[1]);
        from_hex(expected, HASH, vectors.fields[2]);
        assert_int_equal(hashlode_hash(find(vectors.fields[0]), hash, header, bytes), HASHLODE_OK);
        assert_memory_equal(hash, expected, HASH);
    }
    assert_true(checked > 1000);
}

static void test_the_list(void **)
{
    size_t count = 0;
    for (const hashlode_algorithm *each; (each = hashlode_algorithm_at(count)); count++) {
        assert_ptr_equal(find(hashlode_algorithm_name(each)), each);
        assert_true(hashlode_algorithm_nonce_offset(each) + 4 <= hashlode_algorithm_header_bytes(each));
    }
    assert_true(count >= 66);
    assert_ptr_equal(find("GOSTCOIN"), find("gostd"));
    assert_int_equal(strspn(hashlode_version(), "0123456789."), strlen(hashlode_version()));
}

static void test_batches(void **)
{
    static uint8_t headers[MANY][HEADER], hashes[MANY][HASH];
    const char *const names[] = {"quark", "x16rv2", "x16rt", "x21s",
                                 "chain:echo512,jh512,sha256,cubehash512"};
    fill(*headers, sizeof headers);
    for (size_t i = 0; i < MANY; i++) // three jobs take turns among the first hundred
        memcpy(headers[i], headers[i < 100 ? i % 3 : i], 72);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        hashlode_hasher *hasher = open_cpu(find(names[i]));
        assert_int_equal(hashlode_hash_batch(hasher, *hashes, *headers, HEADER, 0), HASHLODE_OK);
        assert_int_equal(hashlode_hash_batch(hasher, *hashes, *headers, HEADER, MANY), HASHLODE_OK);
        for (size_t k = 0; k < MANY; k++) {
            uint8_t hash[HASH];
            hashlode_hash(find(names[i]), hash, headers[k], HEADER);
            assert_memory_equal(hash, hashes[k], HASH);
        }
        hashlode_hasher_close(hasher);
    }
}

static void test_difficulty(void **)
{
    uint8_t hash[HASH] = {[26] = 0xff, [27] = 0xff}, target[HASH];
    memcpy(target, hash, HASH);
    assert_true(hashlode_difficulty(find("x11"), hash) == 1 &&
                hashlode_difficulty(find("scrypt"), hash) == 65536);
    assert_true(hashlode_meets_target(hash, target) && hashlode_meets_difficulty(find("x11"), hash, 1));
    hash[0] = 1;
    assert_false(hashlode_meets_target(hash, target) || hashlode_meets_difficulty(find("x11"), hash, 1));
    assert_true(hashlode_meets_difficulty(find("scrypt"), hash, 65535));
    const double unfit[] = {0, -1, NAN, INFINITY};
    for (size_t i = 0; i < 4; i++)
        assert_false(hashlode_meets_difficulty(find("x11"), hash, unfit[i]));
}

struct search {
    hashlode_hasher *hasher;
    size_t count, wanted;
    uint32_t nonces[MANY];
    hashlode_status status;
};

static bool keep(void *context, uint32_t nonce, const uint8_t hash[HASH])
{
    struct search *search = context;
    search->nonces[search->count++] = hash[HASH - 1] < 0x40 ? nonce : 0;
    return search->count < search->wanted;
}

static void *search_the_end(void *context)
{
    struct search *search = context;
    uint8_t header[HEADER] = {}, target[HASH];
    memset(target, 0xff, HASH);
    target[HASH - 1] = 0x3f;
    search->status =
        hashlode_scan(search->hasher, header, HEADER, target, -(uint32_t)MANY, MANY, keep, search);
    return nullptr;
}

static void test_threads_share_a_hasher(void **)
{
    struct search expected = {}, searches[4];
    pthread_t threads[4];
    for (uint32_t nonce = -(uint32_t)MANY; nonce != 0; nonce++) {
        uint8_t header[HEADER] = {}, hash[HASH];
        memcpy(header + 76, &nonce, 4);
        hashlode_hash(find("x11"), hash, header, HEADER);
        if (hash[HASH - 1] < 0x40)
            expected.nonces[expected.count++] = nonce;
    }
    hashlode_hasher *hasher = open_cpu(find("x11"));
    for (size_t i = 0; i < 4; i++) {
        searches[i] = (struct search){hasher, .wanted = i ? MANY : 5};
        assert_int_equal(pthread_create(&threads[i], nullptr, search_the_end, &searches[i]), 0);
    }
    for (size_t i = 0; i < 4; i++) {
        pthread_join(threads[i], nullptr);
        assert_int_equal(searches[i].status, HASHLODE_OK);
        assert_int_equal(searches[i].count, i ? expected.count : 5);
        assert_memory_equal(searches[i].nonces, expected.nonces, searches[i].count * sizeof(uint32_t));
    }
    hashlode_hasher_close(hasher);
}

static void assert_fails(hashlode_status status, hashlode_status expected, const char *cause)
{
    assert_int_equal(status, expected);
    assert_non_null(strstr(hashlode_last_error(), cause));
}

static void test_bad_arguments(void **)
{
    const hashlode_algorithm *algorithm, *heavy = find("heavy");
    hashlode_hasher *hasher;
    uint8_t header[84] = {}, hashes[2][HASH] = {};
    assert_fails(hashlode_algorithm_find(&algorithm, "x111"), HASHLODE_UNKNOWN_ALGORITHM, "x111");
    assert_null(algorithm);
    assert_fails(hashlode_algorithm_find(&algorithm, "chain:md5"), HASHLODE_UNKNOWN_ALGORITHM, "md5");
    assert_fails(hashlode_hasher_open(&hasher, heavy, "abacus", 0), HASHLODE_NO_DEVICE, "abacus");
    assert_fails(hashlode_hasher_open(&hasher, heavy, "cpu", 1), HASHLODE_NO_DEVICE, "no device 1");
    assert_null(hasher);
    hasher = open_cpu(heavy);
    assert_fails(hashlode_hash(heavy, hashes[0], header, 80), HASHLODE_BAD_ARGUMENT, "84 bytes");
    assert_fails(hashlode_hash_batch(hasher, hashes[1], header, 80, 1), HASHLODE_BAD_ARGUMENT, "84 bytes");
    assert_true(hashes[0][HASH - 1] == 0xff && hashes[1][HASH - 1] == 0xff);
    assert_fails(hashlode_scan(hasher, header, 84, *hashes, UINT32_MAX, 2, keep, nullptr),
                 HASHLODE_BAD_ARGUMENT, "last nonce");
    assert_int_equal(hashlode_hash_batch(hasher, *hashes, header, 84, 1), HASHLODE_OK);
    hashlode_hasher_close(hasher);
    hashlode_hasher_close(nullptr);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_known_answers),
        cmocka_unit_test(test_the_list),
        cmocka_unit_test(test_batches),
        cmocka_unit_test(test_difficulty),
        cmocka_unit_test(test_threads_share_a_hasher),
        cmocka_unit_test(test_bad_arguments),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

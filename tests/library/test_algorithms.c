// The names and pool rules of the table's rows.
#include "testing.h"

// Each coinbase hash is also some coin's proof of work, so the same answers hold for it.
static void check_digest(digest_function *digest, const char *name, bool reversed)
{
    const struct algorithm *algorithm = algorithm_find(name);
    struct answers answers = {};
    answers_read(&answers, algorithm, "pow.tsv", 1);
    for (size_t i = 0; i < answers.count; i++) {
        uint8_t hash[HASH_BYTES];
        assert_true(digest(hash, answers.headers + i * algorithm->header_bytes, algorithm->header_bytes));
        for (size_t k = 0; k < HASH_BYTES; k++)
            assert_int_equal(hash[reversed ? HASH_BYTES - 1 - k : k], answers.hashes[i][k]);
    }
}

static void coinbase_hashes(void **)
{
    check_digest(digest_sha256d, "sha256d", false);
    check_digest(digest_sha3d, "sha3d", false);
    check_digest(digest_heavy, "heavy", false);
    check_digest(digest_heavy, "mjollnir", false);
    check_digest(digest_gostd, "gostd", true);
}

static void check_aliases(const struct algorithm *algorithm, char *list)
{
    for (const char *alias = strtok(list, ","); alias; alias = strtok(nullptr, ","))
        assert_ptr_equal(algorithm_find(alias), strcmp(alias, "-") == 0 ? nullptr : algorithm);
}

static void rows_have_the_rules_of_their_coins(void **)
{
    struct vectors rows;
    size_t count = 0;
    for (vectors_open(&rows, "algorithms.tsv"); vectors_next(&rows); count++) {
        const struct algorithm *algorithm = algorithm_find(rows.fields[0]);
        char aliases[128], rules[128], expected[128];
        assert_non_null(algorithm);
        snprintf(aliases, sizeof aliases, "%s", rows.fields[1]);
        check_aliases(algorithm, aliases);
        snprintf(rules, sizeof rules, "%zu %zu %s %s(root||%s) %g", algorithm->header_bytes,
                 algorithm->nonce_offset, digest_name(algorithm->coinbase_hash),
                 digest_name(algorithm->merkle_hash), algorithm->merkle_ignores_branch ? "root" : "branch",
                 algorithm->difficulty_factor);
        snprintf(expected, sizeof expected, "%s %s %s %s %s", rows.fields[2], rows.fields[3], rows.fields[4],
                 rows.fields[5], rows.fields[6]);
        assert_string_equal(rules, expected);
    }
    assert_int_equal(count, 66);
}

static void names(void **)
{
    assert_string_equal(algorithm_find("X11")->name, "x11");
    assert_string_equal(algorithm_find("gostcoin")->name, "gostd");
    assert_null(algorithm_find("x1"));
    assert_null(algorithm_find(""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coinbase_hashes),
        cmocka_unit_test(rows_have_the_rules_of_their_coins),
        cmocka_unit_test(names),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

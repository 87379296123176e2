// Every nonce of a job is dealt exactly once, however often the job comes.
#include "algo/bytes.h"
#include "algo/target.h"
#include "miner/board.h"
#include "testing.h"

#include <string.h>

constexpr uint64_t NONCES = UINT64_C(1) << 32;
enum { RAGGED_BATCH = 999999937 };

static struct job *make_job(size_t extranonce_bytes, uint32_t version_mask, uint8_t mark)
{
    struct job *job = job_new(algorithm_find("sha256d"));
    job->extranonce_bytes = extranonce_bytes;
    job->version_mask = version_mask;
    job->header[HEADER_PARENT] = mark;
    bytes_extend(&job->coinbase, 60);
    target_from_difficulty(job->target, 1, 1);
    return job;
}

static void drain_and_expect(size_t extranonce_bytes, uint32_t version_mask, size_t headers)
{
    struct board board = {};
    struct batch batch, previous = {};
    struct job *job = make_job(extranonce_bytes, version_mask, 0);
    struct bytes seen = {};
    uint64_t dealt = 0;
    for (board_post(&board, job); board_has_nonces(&board); dealt += batch.count, previous = batch) {
        assert_int_equal(board_deal(&board, &batch, RAGGED_BATCH), dealt / NONCES);
        assert_int_equal(batch.first, dealt % NONCES);
        assert_in_range(batch.count, 1, NONCES - batch.first);
        if (batch.first > 0) {
            assert_memory_equal(batch.header, previous.header, HEADER_MAX_BYTES);
            continue;
        }
        assert_true(seen.length == 0 || !memmem(seen.data, seen.length, batch.header, HEADER_MAX_BYTES));
        assert_int_equal(load_le32(batch.header + HEADER_VERSION) & ~version_mask, 0);
        bytes_add(&seen, batch.header, HEADER_MAX_BYTES);
    }
    assert_int_equal(dealt, headers * NONCES);
    board_post(&board, nullptr);
    job_release(job);
    bytes_free(&seen);
}

static void rolls_cover_the_extranonce_and_the_version(void **)
{
    drain_and_expect(0, 0, 1);
    drain_and_expect(1, 0, 256);
    drain_and_expect(0, 0x10402000, 8);
    drain_and_expect(1, 0x00006000, 1024);
}

static void a_job_that_comes_again_is_not_dealt_again(void **)
{
    struct board board = {};
    struct batch batch;
    struct job *job = make_job(0, 0, 1), *again = make_job(0, 0, 1), *other = make_job(0, 0, 2);
    board_post(&board, job);
    board_deal(&board, &batch, 1000);
    board_post(&board, again);
    board_deal(&board, &batch, 1000);
    assert_int_equal(batch.first, 1000);
    while (board_has_nonces(&board))
        board_deal(&board, &batch, RAGGED_BATCH);
    board_post(&board, other);
    assert_true(board_has_nonces(&board));
    board_post(&board, job);
    assert_false(board_has_nonces(&board));
    board_post(&board, nullptr);
    job_release(job);
    job_release(again);
    job_release(other);
}

static void an_easy_target_shortens_batches(void **)
{
    struct board board = {};
    struct batch batch;
    struct job *job = make_job(4, 0, 0);
    target_from_bits(job->target, 0x207fffff); // regtest's, which every other nonce meets
    board_post(&board, job);
    board_deal(&board, &batch, 1 << 24);
    assert_in_range(batch.count, 1, 1024);
    board_post(&board, nullptr);
    job_release(job);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(rolls_cover_the_extranonce_and_the_version),
                                       cmocka_unit_test(a_job_that_comes_again_is_not_dealt_again),
                                       cmocka_unit_test(an_easy_target_shortens_batches)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

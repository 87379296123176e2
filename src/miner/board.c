#include "miner/board.h"

#include "algo/target.h"
#include "library/library.h"

#include <math.h>
#include <string.h>

// Scalar code checks every solution, so at a regtest target a GPU's full batch would take it minutes.
constexpr int SOLUTIONS_PER_BATCH = 256;

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

// The position at which the job whose first header is on the board was first posted.
static uint64_t recall_start(struct board *board)
{
    for (size_t i = 0; i < smaller(board->remembered, BOARD_MEMORY); i++) {
        if (memcmp(board->memory[i].first_header, board->header, HEADER_MAX_BYTES) == 0)
            return board->memory[i].start;
    }
    struct remembered_job *entry = &board->memory[board->remembered++ % BOARD_MEMORY];
    memcpy(entry->first_header, board->header, HEADER_MAX_BYTES);
    return entry->start = board->position;
}

void board_post(struct board *board, struct job *job)
{
    job_replace(&board->job, job_retain(job));
    if (!job)
        return;
    board->header_roll = 0;
    job_header(job, 0, board->header);
    board->batch_limit = (uint64_t)fmin(SOLUTIONS_PER_BATCH * target_work(job->target), 0x1p32);
    uint64_t rolls = job_roll_count(job);
    board->end = rolls < NONCE_COUNT ? recall_start(board) + rolls * NONCE_COUNT : UINT64_MAX;
}

bool board_has_nonces(const struct board *board)
{
    return board->job && board->position < board->end;
}

uint64_t board_deal(struct board *board, struct batch *batch, uint32_t most)
{
    uint64_t roll = board->position / NONCE_COUNT % job_roll_count(board->job);
    if (roll != board->header_roll)
        job_header(board->job, roll, board->header);
    board->header_roll = roll;

    memcpy(batch->header, board->header, HEADER_MAX_BYTES);
    memcpy(batch->target, board->job->target, HASH_BYTES);
    batch->first = (uint32_t)board->position;
    uint64_t left = smaller(NONCE_COUNT - batch->first, board->end - board->position);
    batch->count = (uint32_t)smaller(smaller(most, board->batch_limit), left);
    board->position += batch->count;
    return roll;
}

// Deals out the nonces of the current job so that no header is hashed twice. The caller does the locking.
#pragma once

#include "algo/backend.h"
#include "work/job.h"

enum { BOARD_MEMORY = 64 };

// A position is a roll in its high half and a nonce in its low half. It carries on from job to job, so a
// job that a pool sends again continues with fresh nonces. All zero is an empty board.
struct board {
    struct job *job;
    uint64_t position, end, batch_limit;
    uint64_t header_roll;
    uint8_t header[HEADER_MAX_BYTES];

    // Positions come round again on a job with few rolls, so its end must outlast its time on the board.
    struct remembered_job {
        uint8_t first_header[HEADER_MAX_BYTES];
        uint64_t start;
    } memory[BOARD_MEMORY];
    size_t remembered;
};

void board_post(struct board *board, struct job *job); // nullptr takes the job down
bool board_has_nonces(const struct board *board);

// Fills in a batch of 1 to `most` nonces, and returns its roll. The board must have nonces.
uint64_t board_deal(struct board *board, struct batch *batch, uint32_t most);

// The rules by which a header chooses the order of its functions.
#pragma once

#include "algo/algorithm.h"

enum { ORDER_LENGTH_MAX = 16, ORDER_STEPS_MAX = 2 * ORDER_LENGTH_MAX };

struct order {
    size_t length;
    const enum stage *menu;
    // Sets `length` indexes into the menu. They count up from 0 beforehand.
    void (*pick)(uint8_t *picks, const struct order *order, const uint8_t *header);
    uint32_t epoch;          // the time at which a rule that counts permutations starts
    uint32_t tiger_precedes; // a bit for each entry of the menu
    const char *description;
};

extern const struct order ORDER_X16R, ORDER_X16RV2, ORDER_X16S, ORDER_X16RT, ORDER_X11EVO, ORDER_TIMETRAVEL,
    ORDER_BITCORE;

// Writes up to ORDER_STEPS_MAX steps, and returns how many.
size_t order_steps(struct step *steps, const struct order *order, const uint8_t *header);

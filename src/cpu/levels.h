// The levels of vector instructions that the CPU back end is built for.
#pragma once

#include "cpu/stages.h"

struct cpu_level {
    const char *name;
    const struct level_code *code; // nullptr for scalar code
    bool (*is_supported)(void);
};

// From the slowest to the fastest.
extern const struct cpu_level CPU_LEVELS[];
extern const unsigned CPU_LEVEL_COUNT;

// Gathers the best code for each stage at this level or below. nullptr stands for the scalar code.
void cpu_level_code(struct level_code *code, unsigned level);

void cpu_model_name(char *name, size_t size);

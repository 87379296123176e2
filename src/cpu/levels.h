// The levels of vector instructions that the CPU back end is built for.
#pragma once

#include "cpu/stages.h"

struct cpu_level {
    const char *name;
    stage_function *const *stages; // NULL for scalar code
    bool (*is_supported)(void);
};

// From the slowest to the fastest.
extern const struct cpu_level CPU_LEVELS[];
extern const unsigned CPU_LEVEL_COUNT;

// The best code for a stage at this level or below, or NULL if that is the scalar code.
stage_function *cpu_stage_function(unsigned level, enum stage stage);

void cpu_model_name(char *name, size_t size);

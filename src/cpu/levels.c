// Each test matches the level's compiler flags in cmake/library.cmake. __builtin_cpu_supports also asks
// whether the operating system saves the wide registers.
#include "cpu/levels.h"

#include <cpuid.h>
#include <stdio.h>

static bool always(void)
{
    return true;
}

static bool has_aes(void)
{
    return __builtin_cpu_supports("aes") && __builtin_cpu_supports("sse4.1");
}

static bool has_avx2(void)
{
    return has_aes() && __builtin_cpu_supports("avx2");
}

// Clang 14 has no name for this feature.
static bool has_vaes(void)
{
    unsigned eax, ebx, ecx, edx;
    return has_avx2() && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && ecx & bit_VAES;
}

static bool has_avx512(void)
{
    return has_vaes() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vbmi") &&
           __builtin_cpu_supports("gfni");
}

const struct cpu_level CPU_LEVELS[] = {
    {"scalar", NULL, always},        {"sse2", STAGES_sse2, always},   {"aes", STAGES_aes, has_aes},
    {"avx2", STAGES_avx2, has_avx2}, {"vaes", STAGES_vaes, has_vaes}, {"avx512", STAGES_avx512, has_avx512},
};

const unsigned CPU_LEVEL_COUNT = sizeof CPU_LEVELS / sizeof *CPU_LEVELS;

stage_function *cpu_stage_function(unsigned level, enum stage stage)
{
    while (level > 0 && !CPU_LEVELS[level].stages[stage])
        level--;
    return level > 0 ? CPU_LEVELS[level].stages[stage] : NULL;
}

void cpu_model_name(char *name, size_t size)
{
    unsigned brand[13] = {0};
    for (size_t i = 0; i < 12; i += 4)
        __get_cpuid(0x80000002 + (unsigned)i / 4, &brand[i], &brand[i + 1], &brand[i + 2], &brand[i + 3]);
    const char *text = (const char *)brand;
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    snprintf(name, size, "%.*s", (int)length, text);
}

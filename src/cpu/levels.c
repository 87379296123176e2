// Each test matches the level's compiler flags in cmake/library.cmake.
#include "cpu/levels.h"

#include <stdio.h>

static bool always(void)
{
    return true;
}

#if defined(__x86_64__)
#include <cpuid.h>

extern const struct level_code CODE_sse2, CODE_aes, CODE_avx2, CODE_sha, CODE_vaes, CODE_avx512;

static bool has_aes(void)
{
    return __builtin_cpu_supports("aes") && __builtin_cpu_supports("sse4.1");
}

// The builtin also asks whether the operating system saves the wide registers.
static bool has_avx2(void)
{
    return has_aes() && __builtin_cpu_supports("avx2");
}

static bool has_sha(void)
{
    return has_avx2() && __builtin_cpu_supports("sha");
}

static bool has_vaes(void)
{
    return has_sha() && __builtin_cpu_supports("vaes");
}

static bool has_avx512(void)
{
#ifdef EMULATE_AVX512
    return has_avx2();
#else
    return has_vaes() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vbmi") &&
           __builtin_cpu_supports("gfni");
#endif
}

const struct cpu_level CPU_LEVELS[] = {
    {"scalar", nullptr, always},          {"sse2", &CODE_sse2, always}, {"aes", &CODE_aes, has_aes},
    {"avx2", &CODE_avx2, has_avx2},       {"sha", &CODE_sha, has_sha},  {"vaes", &CODE_vaes, has_vaes},
    {"avx512", &CODE_avx512, has_avx512},
};

void cpu_model_name(char *name, size_t size)
{
    unsigned brand[13] = {};
    for (size_t i = 0; i < 12; i += 4)
        __get_cpuid(0x80000002 + (unsigned)i / 4, &brand[i], &brand[i + 1], &brand[i + 2], &brand[i + 3]);
    const char *text = (const char *)brand;
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    snprintf(name, size, "%.*s", (int)length, text);
}
#else
#ifdef __aarch64__
#include <sys/auxv.h>

extern const struct level_code CODE_neon, CODE_aes, CODE_sha;

static bool has_aes(void)
{
    return getauxval(AT_HWCAP) & HWCAP_AES;
}

static bool has_sha(void)
{
    return has_aes() && getauxval(AT_HWCAP) & HWCAP_SHA2;
}

const struct cpu_level CPU_LEVELS[] = {{"scalar", nullptr, always},
                                       {"neon", &CODE_neon, always},
                                       {"aes", &CODE_aes, has_aes},
                                       {"sha", &CODE_sha, has_sha}};
#else
const struct cpu_level CPU_LEVELS[] = {{"scalar", nullptr, always}};
#endif

void cpu_model_name(char *name, size_t size)
{
    snprintf(name, size, "CPU");
}
#endif

const unsigned CPU_LEVEL_COUNT = sizeof CPU_LEVELS / sizeof *CPU_LEVELS;

static void overlay(struct level_code *code, const struct level_code *better)
{
    for (enum stage stage = 0; better && stage < STAGE_COUNT; stage++) {
        if (better->stages[stage])
            code->stages[stage] = better->stages[stage];
        for (size_t repeats = 0; repeats < SEARCH_STEPS_MAX; repeats++)
            if (better->searches[stage][repeats])
                code->searches[stage][repeats] = better->searches[stage][repeats];
    }
}

void cpu_level_code(struct level_code *code, unsigned level)
{
    *code = (struct level_code){};
    for (const struct cpu_level *each = CPU_LEVELS; each <= CPU_LEVELS + level; each++)
        overlay(code, each->code);
}

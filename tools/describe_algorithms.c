// Prints docs/algorithms.md. `cmake --build build --target algorithms_page` rewrites it, and a test compares
// it.
#include <stdio.h>

#include "algo/order.h"
#include "algo/plan.h"
#include "algo/primitive.h"

static void print_stage(enum stage stage)
{
    const char *name = STAGE_INFO[stage].name, *suffix = strstr(name, "_resume");
    printf("%.*s", (int)(suffix ? (size_t)(suffix - name) : strlen(name)), name);
}

static void print_steps(const struct algorithm *algorithm)
{
    if (algorithm->order)
        printf("(%s)", algorithm->order->description);
    for (const struct step *step = algorithm->steps; step->stage != STAGE_NONE; step++) {
        printf("%s%s", step > algorithm->steps || algorithm->order ? " " : "", step->mask ? "[" : "");
        print_stage(step->stage);
        if (step->mask) {
            printf(" or ");
            print_stage(step->otherwise);
            printf("]");
        }
    }
}

static void print_row(const struct algorithm *algorithm)
{
    printf("| `%s` |", algorithm->name);
    for (size_t i = 0; i < ALIASES_MAX && algorithm->aliases[i]; i++)
        printf("%s `%s`", i ? "," : "", algorithm->aliases[i]);
    printf(" | %zu | %g | %s | ", algorithm->header_bytes, algorithm->difficulty_factor,
           digest_name(algorithm->coinbase_hash));
    print_steps(algorithm);
    puts(" |");
}

static void print_primitives(size_t digest_bytes)
{
    size_t count = 0;
    for (const struct primitive_info *each = PRIMITIVE_INFO; each < PRIMITIVE_INFO + PRIMITIVE_COUNT;
         each++) {
        if (each->digest_bytes != digest_bytes)
            continue;
        if (count++ == 0)
            printf("| %zu |", digest_bytes);
        printf(" `%s`", each->name);
    }
    if (count > 0)
        puts(" |");
}

int main(void)
{
    printf(
        "# Algorithms\n\n<!-- Written by tools/describe_algorithms.c from src/algo/table.c. -->\n\n"
        "`-a` takes any of these %zu names or their aliases, in either case. Each runs on every back end.\n"
        "A share's target is `0xffff * 2^208 * factor / difficulty`. In `[a or b]`, bits of the digest so "
        "far\n"
        "choose the function.\n\n"
        "| Name | Aliases | Header bytes | Factor | Coinbase hash | Stages |\n|---|---|---|---|---|---|\n",
        ALGORITHM_COUNT);
    for (size_t i = 0; i < ALGORITHM_COUNT; i++)
        print_row(&ALGORITHMS[i]);
    printf(
        "\n## scrypt:N\n\n"
        "`scrypt` has N = 1024. As in ccminer, `scrypt:1` to `scrypt:15` give an N-factor: `scrypt:10` has\n"
        "N = 2048. A power of two from 32 to 65536 is N itself. A hash in flight needs 128 N bytes: a CPU "
        "thread\n"
        "has 16 of them, and a GPU as many as keep it busy, within three quarters of its free memory.\n\n"
        "## Custom chains\n\n"
        "```sh\nhashlode -a chain:blake512,groestl512,sha256,factor=256,coinbase=sha256 --benchmark\n```\n\n"
        "The first primitive takes the 80-byte header, and each next one the whole digest before it. The "
        "hash is\n"
        "the first 32 bytes of the last digest, which may not be shorter. A chain has up to %d primitives.\n"
        "`factor` is 1 by default. `coinbase` is `sha256d` by default, or `sha256`, `sha3d`, `gostd` or "
        "`heavy`.\n\n"
        "| Digest bytes | Primitives |\n|---|---|\n",
        PLAN_STEPS_MAX);
    for (size_t i = 0; i <= DIGEST_BYTES; i++)
        print_primitives(i);
    return 0;
}

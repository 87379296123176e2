#include "cuda/joined.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cuda/images.h"

enum { LINKS_MAX = 4 };

// Copies from *text to just before the next `end`, and leaves *text behind that, or nullptr if there is none.
// nullptr for `ptx` only skips.
static void copy_to(FILE *ptx, const char **text, const char *end)
{
    const char *found = *text ? strstr(*text, end) : nullptr;
    if (found && ptx)
        fwrite(*text, 1, (size_t)(found - *text), ptx);
    *text = found ? found + strlen(end) : nullptr;
}

static const char *find_kernel(const char *name)
{
    char start[80];
    snprintf(start, sizeof start, ".entry %s(", name);
    return strstr(LINKS_PTX, start);
}

// The body goes in as a block, as the assembler would not put a call in line.
static bool add_link(FILE *ptx, const struct step *step, size_t place)
{
    char name[64];
    snprintf(name, sizeof name, "%s_%zu", STAGE_INFO[step->stage].name, STAGE_INFO[step->stage].input_bytes);
    const char *text = find_kernel(name);
    fprintf(ptx, "mov.b32 short_bytes, %u;\n{\n", step->short_bytes);
    // The assembler would move a factor that serves so many links out of its uniform register.
    if (place >= 2)
        fputs(".const .u32 OPAQUE_ONE = 1;\n", ptx);
    copy_to(nullptr, &text, "\n{\n");
    copy_to(ptx, &text, ".reg .b32 word<64>, short_bytes;");
    copy_to(ptx, &text, "\tret;");
    fputs("bra next;", ptx);
    copy_to(ptx, &text, "\n}\n");
    fputs("\nnext:\n}\n", ptx);
    return text && !step->mask;
}

static bool write_ptx(FILE *ptx, const struct step *steps)
{
    const char *constants = LINKS_PTX, *kernel = find_kernel("last_step");
    copy_to(ptx, &constants, ".visible .entry");
    fputs(".visible ", ptx);
    copy_to(ptx, &kernel, "// the links");
    for (size_t i = 0; steps[i].stage != STAGE_NONE; i++)
        if (i == LINKS_MAX || !add_link(ptx, &steps[i], i))
            return false;
    copy_to(ptx, &kernel, "\n}\n");
    return kernel && fputs("\n}\n", ptx) != EOF;
}

char *joined_ptx(const struct algorithm *algorithm)
{
    const struct step *steps = algorithm->steps;
    if (algorithm->order || steps[1].stage == STAGE_NONE)
        return nullptr;
    char *text = nullptr;
    size_t length;
    FILE *ptx = open_memstream(&text, &length);
    if (!ptx)
        return nullptr;
    const bool ok = write_ptx(ptx, steps);
    if (fclose(ptx) == 0 && ok)
        return text;
    free(text);
    return nullptr;
}

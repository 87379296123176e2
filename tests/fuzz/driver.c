// Runs a target on seeded mutations of the files named. FUZZ_SEED picks another sequence.
#include "target.h"
#include "work/bytes.h"

#include <string.h>

enum { RUNS_PER_FILE = 2000, MUTATIONS_MAX = 3, FILE_MAX_BYTES = 1 << 16 };

static const char *const ODD_VALUES[] = {"null",       "true",
                                         "false",      "0",
                                         "-1",         "0.5",
                                         "1e308",      "1e-320",
                                         "4294967296", "9223372036854775807",
                                         "101",        "[]",
                                         "{}",         "[null]",
                                         "[[\"00\"]]", "\"\"",
                                         "\"0\"",      "\"00\"",
                                         "\"zz\"",     "\"ffffffff\"",
                                         "\"nan\"",    "\"\\u001b[2J\\n\"",
                                         "\"%s%n\"",   "\"\\u00e9\"",
                                         "\"::1\"",    "\"a@b:c\""};

static size_t random_below(size_t bound)
{
    return (size_t)random() % bound;
}

static void splice(struct bytes *input, size_t at, size_t dropped, const void *added, size_t length)
{
    struct bytes result = {};
    bytes_add(&result, input->data, at);
    bytes_add(&result, added, length);
    bytes_add(&result, input->data + at + dropped, input->length - at - dropped);
    bytes_free(input);
    *input = result;
}

// Most mutations swap one JSON value for another, since broken JSON never gets past jansson.
static void mutate(struct bytes *input)
{
    const char *text = (const char *)input->data,
               *odd = ODD_VALUES[random_below(sizeof ODD_VALUES / sizeof *ODD_VALUES)];
    size_t at = random_below(input->length + 1), choice = random_below(8);
    if (choice == 0 && at < input->length) {
        input->data[at] = (uint8_t)random();
    } else if (choice == 1) {
        splice(input, at, random_below(input->length - at + 1) % 8, "", 0);
    } else if (choice == 2) { // one line comes again, elsewhere
        size_t from = random_below(input->length + 1);
        from += strcspn(text + from, "\n");
        splice(input, at + strcspn(text + at, "\n"), 0, text + from,
               text[from] ? 1 + strcspn(text + from + 1, "\n") : 0);
    } else {
        at += strcspn(text + at, ":,[");
        at += strspn(text + at, ":,[ ");
        splice(input, at, strcspn(text + at, ",]}\n"), odd, strlen(odd));
    }
}

int main(int count, char **paths)
{
    const char *seed = getenv("FUZZ_SEED");
    srandom(seed ? (unsigned)strtoul(seed, nullptr, 10) : 1);
    require(count > 1, "there are files to start from");
    for (int i = 1; i < count; i++) {
        static uint8_t original[FILE_MAX_BYTES];
        FILE *file = fopen(paths[i], "rb");
        require(file != nullptr, "the file can be read");
        size_t length = fread(original, 1, sizeof original, file);
        fclose(file);
        for (size_t run = 0; run < RUNS_PER_FILE; run++) {
            struct bytes input = {};
            bytes_add(&input, original, length);
            for (size_t mutations = run % (MUTATIONS_MAX + 1); mutations > 0; mutations--)
                mutate(&input);
            LLVMFuzzerTestOneInput(input.data, input.length);
            bytes_free(&input);
        }
    }
    printf("The properties held for %d inputs.\n", (count - 1) * RUNS_PER_FILE);
    return 0;
}

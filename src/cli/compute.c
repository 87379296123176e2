// The commands hash and scan, which run one scanner on the first device chosen.
#include "cli/parse.h"
#include "cli/selection.h"
#include "device/range.h"
#include "work/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { INPUT_BYTES = 1 << 20, HEADERS_AT_ONCE = 8192 };

typedef enum exit_code scanner_task(struct scanner *scanner, void *context, struct error *error);

static enum exit_code with_scanner(const struct settings *settings, const struct algorithm *algorithm,
                                   scanner_task *task, void *context, struct error *error)
{
    struct selected_rig selected;
    enum exit_code code = select_rig(&selected, settings, "auto", error);
    if (code != EXIT_OK)
        return code;
    struct unit *unit = selected.rig.units;
    struct scanner *scanner = scanner_open(&unit->device, algorithm, &unit->tuning, error);
    if (!scanner)
        return EXIT_DEVICE_FAULT;
    code = task(scanner, context, error);
    scanner_close(scanner);
    if (code == EXIT_OK && !settings->backend) { // said last, so that an error is the only line
        selected.rig.count = unit->threads = 1;
        log_rig(&selected, LOG_INFO);
    }
    return code;
}

struct hasher {
    size_t header_bytes;
    size_t line_number, waiting, unread;
    uint8_t headers[HEADERS_AT_ONCE * HEADER_MAX_BYTES], hashes[HEADERS_AT_ONCE * HASH_BYTES];
    char input[INPUT_BYTES];
};

static bool print_hashes(struct hasher *hasher, struct scanner *scanner, struct error *error)
{
    if (hasher->waiting > 0 &&
        !scanner_hash(scanner, hasher->hashes, hasher->headers, hasher->waiting, error))
        return false;
    char hex[2 * HASH_BYTES + 1];
    for (size_t i = 0; i < hasher->waiting; i++)
        puts(hex_encode(hex, hasher->hashes + i * HASH_BYTES, HASH_BYTES));
    hasher->waiting = 0;
    fflush(stdout);
    return true;
}

static bool take_line(struct hasher *hasher, const char *line, size_t length, struct error *error)
{
    size_t mark = hasher->line_number++ == 0 && length >= 3 && memcmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    size_t visible = length - mark;
    trim(line + mark, &visible);
    if (visible == 0)
        return true;
    struct error cause;
    uint8_t *header = hasher->headers + hasher->waiting * hasher->header_bytes;
    if (!parse_hex(header, hasher->header_bytes, line + mark, length - mark, "the header", &cause))
        return failure(error, "line %zu: %s", hasher->line_number, cause.text);
    hasher->waiting++;
    return true;
}

// Answers every whole line that has come, so that a program at the other end of a pipe can wait for it.
static enum exit_code hash_whole_lines(struct hasher *hasher, struct scanner *scanner, struct error *error)
{
    const char *line = hasher->input, *end = line + hasher->unread, *newline;
    bool is_good = true;
    for (; is_good && (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1) {
        if (hasher->waiting == HEADERS_AT_ONCE && !print_hashes(hasher, scanner, error))
            return EXIT_DEVICE_FAULT;
        is_good = take_line(hasher, line, (size_t)(newline - line), error);
    }
    hasher->unread = (size_t)(end - line);
    memmove(hasher->input, line, hasher->unread);
    if (!print_hashes(hasher, scanner, error))
        return EXIT_DEVICE_FAULT;
    if (hasher->unread == INPUT_BYTES)
        is_good =
            failure(error, "line %zu is longer than 1 MiB: give one header a line", hasher->line_number + 1);
    return is_good ? EXIT_OK : EXIT_USAGE;
}

static enum exit_code hash_input(struct scanner *scanner, void *context, struct error *error)
{
    struct hasher *hasher = context;
    enum exit_code code = EXIT_OK;
    for (long got = 1; got > 0 && code == EXIT_OK;) {
        got = system_read_input(hasher->input + hasher->unread, INPUT_BYTES - hasher->unread);
        if (got < 0) {
            failure(error, "cannot read standard input: %s", strerror(errno));
            return EXIT_USAGE;
        }
        hasher->unread += (size_t)got;
        if (got == 0) // the last line needs no newline
            hasher->input[hasher->unread++] = '\n';
        code = hash_whole_lines(hasher, scanner, error);
    }
    return code;
}

enum exit_code command_hash(struct settings *settings, struct error *error)
{
    const struct algorithm *algorithm;
    if (!parse_algorithm(&algorithm, settings->algorithms, error))
        return EXIT_USAGE;
    struct hasher *hasher = allocate(sizeof *hasher);
    hasher->header_bytes = algorithm->header_bytes;
    enum exit_code code = with_scanner(settings, algorithm, hash_input, hasher, error);
    free(hasher);
    return code;
}

static bool print_nonce(void *context, uint32_t nonce, const uint8_t hash[HASH_BYTES])
{
    (void)context;
    (void)hash;
    return printf("%" PRIu32 "\n", nonce) > 0;
}

static enum exit_code scan_range(struct scanner *scanner, void *range, struct error *error)
{
    return range_scan(scanner, range, error) ? EXIT_OK : EXIT_DEVICE_FAULT;
}

static bool read_range(struct range *range, const struct settings *settings,
                       const struct algorithm *algorithm, struct error *error)
{
    const char *header = settings->header, *target = settings->target;
    uint8_t written[HASH_BYTES];
    if (!header || !target || settings->count < 0)
        return failure(error, "scan needs --header HEX, --target HEX and --count N");
    if (!parse_hex(range->header, algorithm->header_bytes, header, strlen(header), "--header", error) ||
        !parse_hex(written, HASH_BYTES, target, strlen(target), "--target", error))
        return false;
    for (size_t i = 0; i < HASH_BYTES; i++)
        range->target[i] = written[HASH_BYTES - 1 - i];
    range->first = (uint64_t)settings->from;
    range->count = (uint64_t)settings->count;
    return range->first + range->count <= NONCE_COUNT ||
           failure(error,
                   "the range runs past the last nonce: --from plus --count must be at most 4294967296");
}

enum exit_code command_scan(struct settings *settings, struct error *error)
{
    const struct algorithm *algorithm;
    struct range range = {.found = print_nonce};
    if (!parse_algorithm(&algorithm, settings->algorithms, error) ||
        !read_range(&range, settings, algorithm, error))
        return EXIT_USAGE;
    return with_scanner(settings, algorithm, scan_range, &range, error);
}

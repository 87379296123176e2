// The commands hash and scan, which run one hasher of the library on the first device chosen.
#include "cli/parse.h"
#include "cli/selection.h"
#include "library/library.h"
#include "work/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { INPUT_BYTES = 1 << 20, HEADERS_AT_ONCE = 8192 };

typedef enum exit_code hasher_task(hashlode_hasher *hasher, void *context, struct error *error);

static enum exit_code with_hasher(const struct settings *settings, const struct algorithm *algorithm,
                                  hasher_task *task, void *context, struct error *error)
{
    struct selected_rig selected;
    enum exit_code code = select_rig(&selected, settings, "auto", error);
    if (code != EXIT_OK)
        return code;
    struct unit *unit = selected.rig.units;
    hashlode_hasher *hasher;
    hasher_open_on(&hasher, handle_of(algorithm), &unit->device, &unit->tuning);
    code = hasher ? task(hasher, context, error) : EXIT_DEVICE_FAULT;
    hashlode_hasher_close(hasher);
    if (code == EXIT_DEVICE_FAULT)
        failure(error, "%s", hashlode_last_error());
    if (code == EXIT_OK && !settings->backend) { // said last, so that an error is the only line
        selected.rig.count = unit->threads = 1;
        log_rig(&selected, LOG_INFO);
    }
    return code;
}

struct stream {
    size_t header_bytes;
    size_t line_number, waiting, unread;
    uint8_t headers[HEADERS_AT_ONCE * HEADER_MAX_BYTES], hashes[HEADERS_AT_ONCE * HASH_BYTES];
    char input[INPUT_BYTES], output[HEADERS_AT_ONCE][2 * HASH_BYTES + 1];
};

static bool print_hashes(struct stream *stream, hashlode_hasher *hasher)
{
    if (hashlode_hash_batch(hasher, stream->hashes, stream->headers, stream->header_bytes, stream->waiting) !=
        HASHLODE_OK)
        return false;
    for (size_t i = 0; i < stream->waiting; i++)
        hex_encode(stream->output[i], stream->hashes + i * HASH_BYTES, HASH_BYTES)[2 * HASH_BYTES] = '\n';
    fwrite(stream->output, sizeof *stream->output, stream->waiting, stdout);
    fflush(stdout);
    stream->waiting = 0;
    return true;
}

static bool take_line(struct stream *stream, const char *line, size_t length, struct error *error)
{
    size_t mark = stream->line_number++ == 0 ? byte_order_mark(line, length) : 0;
    size_t visible = length - mark;
    trim(line + mark, &visible);
    if (visible == 0)
        return true;
    struct error cause;
    uint8_t *header = stream->headers + stream->waiting * stream->header_bytes;
    if (!parse_hex(header, stream->header_bytes, line + mark, length - mark, "the header", &cause))
        return failure(error, "line %zu: %s", stream->line_number, cause.text);
    stream->waiting++;
    return true;
}

// Answers every whole line that has come, so that a program at the other end of a pipe can wait for it.
static enum exit_code hash_whole_lines(struct stream *stream, hashlode_hasher *hasher, struct error *error)
{
    const char *line = stream->input, *end = line + stream->unread, *newline;
    bool is_good = true;
    for (; is_good && (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1) {
        if (stream->waiting == HEADERS_AT_ONCE && !print_hashes(stream, hasher))
            return EXIT_DEVICE_FAULT;
        is_good = take_line(stream, line, (size_t)(newline - line), error);
    }
    stream->unread = (size_t)(end - line);
    memmove(stream->input, line, stream->unread);
    if (!print_hashes(stream, hasher))
        return EXIT_DEVICE_FAULT;
    if (stream->unread == INPUT_BYTES)
        is_good =
            failure(error, "line %zu is longer than 1 MiB: give one header a line", stream->line_number + 1);
    return is_good ? EXIT_OK : EXIT_USAGE;
}

static enum exit_code hash_input(hashlode_hasher *hasher, void *context, struct error *error)
{
    struct stream *stream = context;
    enum exit_code code = EXIT_OK;
    for (long got = 1; got > 0 && code == EXIT_OK;) {
        got = system_read_input(stream->input + stream->unread, INPUT_BYTES - stream->unread);
        if (got < 0) {
            failure(error, "cannot read standard input: %s", strerror(errno));
            return EXIT_USAGE;
        }
        stream->unread += (size_t)got;
        if (got == 0) // the last line needs no newline
            stream->input[stream->unread++] = '\n';
        code = hash_whole_lines(stream, hasher, error);
    }
    return code;
}

enum exit_code command_hash(struct settings *settings, struct error *error)
{
    const struct algorithm *algorithm;
    if (!parse_algorithm(&algorithm, settings->algorithms, error))
        return EXIT_USAGE;
    struct stream *stream = allocate(sizeof *stream);
    stream->header_bytes = algorithm->header_bytes;
    enum exit_code code = with_hasher(settings, algorithm, hash_input, stream, error);
    free(stream);
    return code;
}

static bool print_nonce(void *, uint32_t nonce, const uint8_t[HASH_BYTES])
{
    return printf("%" PRIu32 "\n", nonce) > 0;
}

struct range {
    uint8_t header[HEADER_MAX_BYTES], target[HASH_BYTES];
    size_t header_bytes;
    uint64_t first, count;
};

static enum exit_code scan_range(hashlode_hasher *hasher, void *context, struct error *)
{
    const struct range *range = context;
    const hashlode_status status = hashlode_scan(hasher, range->header, range->header_bytes, range->target,
                                                 (uint32_t)range->first, range->count, print_nonce, nullptr);
    return status == HASHLODE_OK ? EXIT_OK : EXIT_DEVICE_FAULT;
}

static bool read_range(struct range *range, const struct settings *settings,
                       const struct algorithm *algorithm, struct error *error)
{
    const char *header = settings->header, *target = settings->target;
    if (!header || !target || settings->count < 0)
        return failure(error, "scan needs --header HEX, --target HEX and --count N");
    if (!parse_hex(range->header, algorithm->header_bytes, header, strlen(header), "--header", error) ||
        !parse_hex(range->target, HASH_BYTES, target, strlen(target), "--target", error))
        return false;
    reverse_bytes(range->target, HASH_BYTES);
    range->header_bytes = algorithm->header_bytes;
    range->first = (uint64_t)settings->from;
    range->count = (uint64_t)settings->count;
    return range->first + range->count <= NONCE_COUNT ||
           failure(error,
                   "the range runs past the last nonce: --from plus --count must be at most 4294967296");
}

enum exit_code command_scan(struct settings *settings, struct error *error)
{
    const struct algorithm *algorithm;
    struct range range = {};
    if (!parse_algorithm(&algorithm, settings->algorithms, error) ||
        !read_range(&range, settings, algorithm, error))
        return EXIT_USAGE;
    return with_hasher(settings, algorithm, scan_range, &range, error);
}

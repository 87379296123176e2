#include "work/log.h"

#include "work/bytes.h"
#include "work/system.h"

#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

static struct {
    FILE *terminal, *file;
    enum log_level shown;
    bool has_colour;
} output;

void log_start(FILE *terminal, FILE *file, enum log_level most_detailed, bool allow_colour)
{
    const char *no_colour = getenv("NO_COLOR");
    output.terminal = terminal;
    output.file = file;
    output.shown = most_detailed;
    output.has_colour = allow_colour && !(no_colour && *no_colour) && system_is_terminal(terminal);
    tzset();
}

bool log_has_colour(void)
{
    return output.has_colour;
}

char *text_make_printable(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) // U+0080 to U+009F are controls too
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7f)
            *at = '?';
    }
    return text;
}

static void write_line(FILE *stream, const char *stamp, const char *colour, const char *text)
{
    if (!stream)
        return;
    fprintf(stream, "[%s] %s%s%s\n", stamp, colour, text, *colour ? "\033[0m" : "");
    fflush(stream);
}

void log_line(enum log_level level, const char *format, ...)
{
    if (level > output.shown)
        return;
    char *text, stamp[32];
    va_list arguments;
    va_start(arguments, format);
    must(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    text_make_printable(text);

    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d %H:%M:%S", localtime_r(&now, &(struct tm){0}));
    const char *colour = level == LOG_FAULT ? "\033[31m" : level == LOG_SUCCESS ? "\033[32m" : "";
    write_line(output.terminal, stamp, output.has_colour ? colour : "", text);
    write_line(output.file, stamp, "", text);
    free(text);
}

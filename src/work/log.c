#include "work/log.h"

#include "work/system.h"
#include "work/text.h"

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
    char stamp[32];
    va_list arguments;
    va_start(arguments, format);
    char *text = text_make_printable(text_format_list(format, arguments));
    va_end(arguments);

    time_t now = time(nullptr);
    strftime(stamp, sizeof stamp, "%Y-%m-%d %H:%M:%S", localtime_r(&now, &(struct tm){}));
    const char *colour = level == LOG_FAULT ? "\033[31m" : level == LOG_SUCCESS ? "\033[32m" : "";
    write_line(output.terminal, stamp, output.has_colour ? colour : "", text);
    write_line(output.file, stamp, "", text);
    free(text);
}

#include "work/log.h"

#include "work/bytes.h"

#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

static FILE *streams[2];
static enum log_level shown;

void log_start(FILE *terminal, FILE *file, enum log_level most_detailed)
{
    streams[0] = terminal;
    streams[1] = file;
    shown = most_detailed;
    tzset();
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

void log_line(enum log_level level, const char *format, ...)
{
    if (level > shown)
        return;
    char *text, stamp[32];
    va_list arguments;
    va_start(arguments, format);
    must(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    text_make_printable(text);

    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%Y-%m-%d %H:%M:%S", localtime_r(&now, &(struct tm){0}));
    for (size_t i = 0; i < 2; i++) {
        if (streams[i]) {
            fprintf(streams[i], "[%s] %s\n", stamp, text);
            fflush(streams[i]);
        }
    }
    free(text);
}

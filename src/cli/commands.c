#include "cli/commands.h"

#include "work/log.h"

#include <stdlib.h>

void report_failure(enum exit_code code, struct error *error)
{
    fflush(stdout);
    if (code != EXIT_OK)
        fprintf(stderr, "hashlode: %s\n", text_make_printable(error->text));
}

void exit_at_once(enum exit_code code, struct error *error)
{
    report_failure(code, error);
    _Exit((int)code);
}

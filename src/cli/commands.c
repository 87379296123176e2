#include "cli/commands.h"

#include "work/text.h"

#include <stdio.h>
#include <stdlib.h>

const struct command COMMANDS[] = {
    {nullptr, "-a ALGO -o URL -u USER -p PASS", "mine at a pool or node", nullptr},
    {nullptr, "-a ALGO --demo", "mine at the built-in pool", nullptr},
    {nullptr, "-a ALGO --benchmark", "measure the speed", nullptr},
    {"hash", "hash -a ALGO", "hash each hex header on standard input", command_hash},
    {"scan", "scan -a ALGO --header HEX --target HEX --from N --count N",
     "list the nonces that meet the target", command_scan},
    {"selftest", "selftest", "test every algorithm on every device", command_selftest},
    {"algorithms", "algorithms", "list what it can mine", command_algorithms},
    {"devices", "devices", "list what it can mine on", command_devices},
    {"manual", "manual", "print the man page", command_manual},
    {"completion", "completion", "print the completion script for bash", command_completion},
    {},
};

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

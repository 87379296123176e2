// --help, the man page and the shell's completion, all from the tables of commands and options.
#include "cli/commands.h"
#include "cli/options.h"
#include "hashlode.h"
#include "work/system.h"

#include <string.h>

static const char CCMINER_NOTE[] =
    "ccminer's other options are accepted, each with a line that says why it has no effect.";

static bool is_listed(const struct option_row *option)
{
    return option->name && option->help && option->kind != KIND_IGNORED;
}

enum exit_code command_help(struct settings *, struct error *)
{
    puts("Usage:");
    for (const struct command *command = COMMANDS; command->usage; command++)
        printf("  hashlode %s\n      %s\n", command->usage, command->help);
    for (const struct option_row *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->kind == KIND_HEADING) {
            printf("\n%s:\n", option->help);
        } else if (is_listed(option)) {
            char letter[] = {'-', option->letter, ',', '\0'}, usage[64];
            snprintf(usage, sizeof usage, "--%s %s", option->name, option->value ? option->value : "");
            printf("  %3s %-26s %s\n", option->letter ? letter : "", usage, option->help);
        }
    }
    printf("\n%s\n", CCMINER_NOTE);
    return EXIT_OK;
}

// Unescaped, a minus would become a typographic hyphen, which no shell takes.
static void print_roff(const char *before, const char *text)
{
    fputs(before, stdout);
    for (; *text; text++)
        printf(*text == '-' ? "\\%c" : "%c", *text);
}

static void print_roff_option(const struct option_row *option)
{
    fputs("\n.TP\n\\fB", stdout);
    if (option->letter)
        printf("\\-%c, ", option->letter);
    print_roff("\\-\\-", option->name);
    print_roff("\\fI ", option->value ? option->value : "");
    print_roff("\\fR\n", option->help);
}

enum exit_code command_manual(struct settings *, struct error *)
{
    fputs(".TH HASHLODE 1 \"\" \"hashlode " HASHLODE_VERSION "\"\n.nh\n.ad l\n"
          ".SH NAME\nhashlode \\- proof-of-work miner for NVIDIA GPUs and CPUs\n.SH SYNOPSIS",
          stdout);
    for (const struct command *command = COMMANDS; command->usage; command++) {
        print_roff("\n.TP\n.B hashlode ", command->usage);
        print_roff("\n", command->help);
    }
    fputs("\n.SH OPTIONS\nEach long option is also a key of the config file. Defaults are in parentheses.\n",
          stdout);
    fputs(CCMINER_NOTE, stdout);
    for (const struct option_row *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option->kind == KIND_HEADING)
            print_roff("\n.SS ", option->help);
        else if (is_listed(option))
            print_roff_option(option);
    }
    printf("\n.SH EXIT STATUS\n%d success, %d bad input, %d no pool left or the demo failed, "
           "%d no such device, %d a device failed, %d still running %d seconds after it was asked to stop.\n"
           ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nturns colour off\n"
           ".SH SEE ALSO\nThe manual starts at share/doc/hashlode/README.md, under the install prefix.\n",
           EXIT_OK, EXIT_USAGE, EXIT_POOL, EXIT_NO_DEVICE, EXIT_DEVICE_FAULT, EXIT_KILLED, EXIT_SECONDS);
    return EXIT_OK;
}

static bool takes_algorithm(const struct option_row *option)
{
    return strstr(option->name, "algo") != nullptr;
}

static bool takes_file(const struct option_row *option)
{
    return option->value && strcmp(option->value, "FILE") == 0;
}

static bool takes_value(const struct option_row *option)
{
    return option->value != nullptr;
}

// One branch of a case statement on the previous word.
static void print_branch(bool (*fits)(const struct option_row *), const char *action)
{
    const char *separator = "    ";
    for (const struct option_row *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (!is_listed(option) || !fits(option))
            continue;
        printf("%s--%s", separator, option->name);
        if (option->letter)
            printf("|-%c", option->letter);
        separator = "|";
    }
    printf(") %s ;;\n", action);
}

enum exit_code command_completion(struct settings *, struct error *)
{
    fputs("_hashlode() {\n    local words algorithms='", stdout);
    for (size_t i = 0; hashlode_algorithm_at(i); i++)
        printf(" %s", hashlode_algorithm_name(hashlode_algorithm_at(i)));
    puts("'\n    case $3 in");
    print_branch(takes_algorithm, "words=$algorithms");
    print_branch(takes_file, "compopt -o default");
    print_branch(takes_value, "words=");
    fputs("    *) words='", stdout);
    for (const struct command *command = COMMANDS; command->usage; command++)
        printf(" %s", command->name ? command->name : "");
    for (const struct option_row *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (is_listed(option))
            printf(" --%s", option->name);
    }
    puts("' ;;\n    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
         "complete -F _hashlode hashlode");
    return EXIT_OK;
}

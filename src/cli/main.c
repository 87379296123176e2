#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/parse.h"
#include "device/device.h"
#include "hashlode.h"
#include "work/log.h"

#include <errno.h>
#include <string.h>

static enum exit_code command_version(struct settings *, struct error *)
{
    printf("hashlode %s\n%s\n", hashlode_version(), devices_built_in());
    return EXIT_OK;
}

static command_function *choose_command(const struct settings *settings, struct error *error)
{
    if (settings->help || settings->version)
        return settings->help ? command_help : command_version;
    if (settings->list_devices || settings->cpu_test)
        return settings->list_devices ? command_devices : command_selftest;
    if (!settings->command)
        return settings->benchmark ? command_benchmark : command_mine;
    struct nearest nearest = {.word = settings->command};
    for (const struct command *command = COMMANDS; command->usage; command++) {
        if (!command->name)
            continue;
        if (strcmp(command->name, settings->command) == 0)
            return command->run;
        nearest_consider(&nearest, command->name);
    }
    failure(error, "unknown command '%.64s': the nearest is '%s', and --help lists all", settings->command,
            nearest.name);
    return nullptr;
}

// The log is on standard output, as ccminer's is, unless that carries results.
static bool open_log(const struct settings *settings, struct error *error)
{
    FILE *file = settings->log_file ? fopen(settings->log_file, "ae") : nullptr;
    if (settings->log_file && !file)
        return failure(error, "cannot write to --log-file %s: %s", settings->log_file, strerror(errno));
    enum log_level level = settings->quiet ? LOG_NOTICE : LOG_INFO;
    log_start(settings->command || settings->json ? stderr : stdout, file,
              settings->debug ? LOG_DEBUG : level, !settings->no_colour);
    for (size_t i = 0; i < json_array_size(settings->warnings); i++)
        log_line(LOG_NOTICE, "%s", json_string_value(json_array_get(settings->warnings, i)));
    return true;
}

int main(int count, char **arguments)
{
    static struct settings settings;
    struct error error;
    settings_init(&settings);
    settings.arguments = arguments;
    settings.help = count == 1;
    command_function *run = arguments_read(&settings, count, arguments, &error) && open_log(&settings, &error)
                                ? choose_command(&settings, &error)
                                : nullptr;
    enum exit_code code = run ? run(&settings, &error) : EXIT_USAGE;
    if (code == EXIT_OK && (fflush(stdout) != 0 || ferror(stdout)) && run != command_mine) {
        failure(&error, "cannot write to standard output: %s", strerror(errno));
        code = EXIT_USAGE;
    }
    report_failure(code, &error);
    settings_free(&settings);
    return (int)code;
}

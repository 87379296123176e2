#include "work/system.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "algo/first_line.h"

static atomic_bool stop_requested;
static atomic_int overdue_exit_code;

void system_sleep(double seconds)
{
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, nullptr);
}

unsigned system_resident_megabytes(void)
{
    char line[128] = "";
    read_first_line(line, sizeof line, "/proc/self/statm");
    return (unsigned)(strtol(line + strcspn(line, " "), nullptr, 10) * sysconf(_SC_PAGESIZE) >> 20);
}

void system_random(void *bytes, size_t length)
{
    if (getentropy(bytes, length) != 0)
        abort();
}

long system_read_input(void *buffer, size_t most)
{
    return read(STDIN_FILENO, buffer, most);
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

static void exit_now(int)
{
    _exit(overdue_exit_code);
}

void system_bound_exit(int code)
{
    overdue_exit_code = code;
    signal(SIGALRM, exit_now);
    alarm(EXIT_SECONDS);
}

static void request_stop(int)
{
    if (!atomic_exchange(&stop_requested, true))
        system_bound_exit(EXIT_KILLED);
}

void system_catch_signals(void)
{
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    signal(SIGPIPE, SIG_IGN);
}

bool system_stop_requested(void)
{
    return stop_requested;
}

void system_notify_supervisor(const char *state)
{
    const char *path = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = path ? strlen(path) : 0;
    if (length == 0 || length >= sizeof address.sun_path)
        return;
    memcpy(address.sun_path, path, length);
    if (*path == '@') // the abstract namespace
        address.sun_path[0] = '\0';
    int sender = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (sender < 0)
        return;
    sendto(sender, state, strlen(state), MSG_DONTWAIT, (struct sockaddr *)&address,
           (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length));
    close(sender);
}

void system_restart(char **arguments)
{
    alarm(0); // which would carry over
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    // By /proc/self/exe the process would be called "exe", and tools would no longer find it.
    execv((const char *)getauxval(AT_EXECFN), arguments);
}

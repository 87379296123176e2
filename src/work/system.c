#include "work/system.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

static atomic_bool stop_requested;

void system_sleep(double seconds)
{
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

unsigned system_cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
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

static void request_stop(int signal_number)
{
    (void)signal_number;
    stop_requested = true;
}

void system_catch_signals(void)
{
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool system_stop_requested(void)
{
    return stop_requested;
}

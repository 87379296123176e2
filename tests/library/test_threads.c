// How many CPU workers there are, where they run, and at what priority.
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include "cpu/threads.h"
#include "testing.h"

static void quotas(void **)
{
    const unsigned processors = cpu_usable_count(DATA_DIRECTORY "/cgroups/missing");
    if (processors < 2)
        skip();
    assert_int_equal(cpu_usable_count(DATA_DIRECTORY "/cgroups/v2_parent_half"), 1);
    assert_int_equal(cpu_usable_count(DATA_DIRECTORY "/cgroups/v1_container_one"), 1);
    assert_int_equal(cpu_usable_count(DATA_DIRECTORY "/cgroups/v2_one_and_a_half"), 2);
}

static void affinity(void **)
{
    struct error error;
    const char *bad[] = {"", "0", "-2", "0x", "1,2", "0x1ffffffffffffffff"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(cpu_set_affinity(bad[i], &error));
    const int processor = sched_getcpu();
    if (processor >= 64)
        skip();
    char mask[32];
    snprintf(mask, sizeof mask, "%#llX", 1ULL << processor);
    assert_true(cpu_set_affinity(mask, &error));
    assert_int_equal(cpu_usable_count(""), 1);
    assert_int_equal(sched_getcpu(), processor);
}

static void *yield_to_all(void *niceness)
{
    struct error error;
    if (cpu_set_priority(0, &error) && cpu_set_priority(CPU_PRIORITY_DEFAULT, &error))
        *(int *)niceness = getpriority(PRIO_PROCESS, 0);
    return nullptr;
}

static void priority_of_one_thread(void **)
{
    const int before = getpriority(PRIO_PROCESS, 0);
    int niceness = 0;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, nullptr, yield_to_all, &niceness), 0);
    pthread_join(thread, nullptr);
    assert_int_equal(niceness, 19);
    assert_int_equal(getpriority(PRIO_PROCESS, 0), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotas),
        cmocka_unit_test(affinity),
        cmocka_unit_test(priority_of_one_thread),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

// Reads a made-up /sys: a disk that is hotter than either of two processors.
#include "miner/sensors.h"
#include "testing.h"

#include <math.h>

static void the_hottest_processor_counts(void **)
{
    double readings[READING_COUNT] = {[READING_CELSIUS] = NAN};
    hwmon_read(readings, DATA_DIRECTORY "/sys");
    assert_true(readings[READING_CELSIUS] == 61.5);
    assert_true(readings[READING_CORE_MHZ] == 3400);
    assert_true(isnan(readings[READING_CORE_MHZ_MAX]));
}

static void no_sensor_gives_no_reading(void **)
{
    double readings[READING_COUNT] = {[READING_CELSIUS] = NAN};
    hwmon_read(readings, DATA_DIRECTORY "/transcripts");
    assert_true(isnan(readings[READING_CELSIUS]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hottest_processor_counts),
                                       cmocka_unit_test(no_sensor_gives_no_reading)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}

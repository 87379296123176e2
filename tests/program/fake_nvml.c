// Stands in for libnvidia-ml.so.1 beside fake_gpus.c. Card N's temperature is in the file N.celsius of the
// folder FAKE_GPUS. Most calls are missing, as some are from an old driver.
#include <stdio.h>
#include <stdlib.h>

enum { SUCCESS = 0, NOT_SUPPORTED = 3, FIRST_BUS = 0x1a };

static unsigned cards[] = {0, 1, 2, 3};

int nvmlInit_v2(void)
{
    return SUCCESS;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *pci_id, unsigned **card)
{
    *card = &cards[(strtoul(pci_id + sizeof "0000", nullptr, 16) - FIRST_BUS) % 4];
    return SUCCESS;
}

int nvmlDeviceGetTemperature(const unsigned *card, int sensor, unsigned *celsius)
{
    char path[512], line[16];
    snprintf(path, sizeof path, "%s/%u.celsius", getenv("FAKE_GPUS"), *card);
    FILE *file = sensor == 0 ? fopen(path, "r") : nullptr;
    if (!file)
        return NOT_SUPPORTED;
    *celsius = fgets(line, sizeof line, file) ? (unsigned)strtoul(line, nullptr, 10) : 0;
    fclose(file);
    return SUCCESS;
}

int nvmlDeviceGetPowerUsage(const unsigned *card, unsigned *milliwatts)
{
    *milliwatts = 150000 + 20000 * *card;
    return SUCCESS;
}

int nvmlDeviceGetFanSpeed(const unsigned *card, unsigned *percent)
{
    *percent = 40 + *card;
    return SUCCESS;
}

int nvmlDeviceGetClockInfo(const unsigned *card, int clock, unsigned *megahertz)
{
    *megahertz = (clock == 0 ? 1800 : 9500) + *card;
    return SUCCESS;
}

#include "api/text_commands.h"

#include "cpu/threads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

struct request {
    const struct status *status;
    struct orders *orders;
    const char *parameter; // empty if there is none
    enum permission permission;
    struct bytes *reply;
};

struct value {
    char text[URL_BYTES];
};

// The format has no escapes, so text from outside must lose what would end a field.
static struct value plain(const char *text)
{
    struct value value;
    text_copy(value.text, sizeof value.text, text);
    for (char *at = text_make_printable(value.text); (at = strpbrk(at, ";|="));)
        *at = '_';
    return value;
}

static double reading(const struct sensor_report *sensors, enum reading which)
{
    return isnan(sensors->readings[which]) ? 0 : sensors->readings[which];
}

// The CPU follows the GPUs.
static size_t number_of(const struct status *status, size_t unit)
{
    size_t number = status->devices[unit].device.index;
    if (status->devices[unit].device.is_gpu)
        return number;
    number = 0;
    for (size_t i = 0; i < unit; i++) {
        const struct device *before = &status->devices[i].device;
        number = !before->is_gpu ? number + 1 : before->index >= number ? before->index + 1 : number;
    }
    return number;
}

static void summary(const struct request *request)
{
    const struct status *status = request->status;
    const struct pool_status *pool = status_active_pool(status);
    const uint64_t *shares = status->tally.shares;
    bytes_print(
        request->reply,
        "NAME=hashlode;VER=" HASHLODE_VERSION ";API=1.9;ALGO=%s;GPUS=%zu;KHS=%.2f;SOLV=%ju;ACC=%ju;REJ=%ju;"
        "ACCMN=%.3f;DIFF=%.6f;NETKHS=0;POOLS=%zu;WAIT=%.0f;UPTIME=%.0f;TS=%jd|",
        plain(pool->pool->algorithm->name).text, status->device_count, status->rate / 1e3,
        (uintmax_t)status->tally.blocks, (uintmax_t)shares[SHARE_ACCEPTED], (uintmax_t)shares[SHARE_REJECTED],
        60 * (double)shares[SHARE_ACCEPTED] / fmax(status->uptime, 1), pool->network_difficulty,
        status->pool_count, status->waiting_seconds, status->uptime, (intmax_t)time(nullptr));
}

static void name_device(const struct request *request, size_t unit)
{
    const struct device *device = &request->status->devices[unit].device;
    bytes_print(request->reply, "GPU=%zu;BUS=%d;CARD=%s;", number_of(request->status, unit),
                device_pci_bus(device), plain(device->name).text);
}

// HiveOS takes "0.0" for a dead card and zeroes its rate, so a missing sensor is written "0".
static void add_temperature(const struct request *request, const struct sensor_report *sensors)
{
    double celsius = reading(sensors, READING_CELSIUS);
    bytes_print(request->reply, "TEMP=%.*f;", celsius != 0, celsius);
}

static void add_fan_and_clocks(const struct request *request, const struct sensor_report *sensors)
{
    bytes_print(request->reply, "FAN=%.0f;RPM=0;FREQ=%.0f;MEMFREQ=%.0f;GPUF=%.0f;MEMF=%.0f;",
                reading(sensors, READING_FAN_PERCENT), reading(sensors, READING_CORE_MHZ_MAX),
                reading(sensors, READING_MEMORY_MHZ_MAX), reading(sensors, READING_CORE_MHZ),
                reading(sensors, READING_MEMORY_MHZ));
}

static void threads(const struct request *request)
{
    for (size_t i = 0; i < request->status->device_count; i++) {
        const struct device_status *device = &request->status->devices[i];
        const struct sensor_report *sensors = &device->sensors;
        name_device(request, i);
        add_temperature(request, sensors);
        bytes_print(request->reply, "POWER=%.0f;", 1e3 * reading(sensors, READING_WATTS));
        add_fan_and_clocks(request, sensors);
        bytes_print(request->reply, "KHS=%.2f;KHW=%.5f;PLIM=%.0f;ACC=%ju;REJ=%ju;HWF=%ju;I=%.1f;THR=%u|",
                    device->rate / 1e3, fmax(device_hashes_per_joule(device), 0) / 1e3,
                    1e3 * reading(sensors, READING_WATTS_LIMIT),
                    (uintmax_t)device->tally.shares[SHARE_ACCEPTED],
                    (uintmax_t)device->tally.shares[SHARE_REJECTED], (uintmax_t)device->wrong,
                    log2(fmax(device->batch_size, 1)), device->batch_size);
    }
}

static void pool(const struct request *request)
{
    const struct status *status = request->status;
    size_t index = *request->parameter ? strtoul(request->parameter, nullptr, 10) % status->pool_count
                                       : status->active_pool;
    const struct pool_status *state = &status->pools[index];
    const struct pool *settings = state->pool;
    const struct tally *tally = &state->tally;
    bytes_print(request->reply, "POOL=%s;ALGO=%s;URL=%s;USER=%s;",
                plain(settings->name ? settings->name : strstr(settings->address.url, "://") + 3).text,
                plain(settings->algorithm->name).text, plain(settings->address.url).text,
                plain(settings->address.is_stratum ? settings->user : "").text);
    bytes_print(request->reply,
                "SOLV=%ju;ACC=%ju;REJ=%ju;STALE=%ju;H=%ju;JOB=%s;DIFF=%.6f;BEST=%.6f;N2SZ=%zu;N2=%s;",
                (uintmax_t)tally->blocks, (uintmax_t)tally->shares[SHARE_ACCEPTED],
                (uintmax_t)tally->shares[SHARE_REJECTED], (uintmax_t)tally->shares[SHARE_STALE],
                (uintmax_t)state->height, plain(state->job).text, state->difficulty, tally->best_difficulty,
                state->extranonce_bytes, state->last_extranonce);
    bytes_print(request->reply, "PING=%.0f;DISCO=%u;WAIT=%.0f;UPTIME=%.0f;LAST=%.0f|", 1e3 * state->latency,
                state->disconnects, state->waiting_seconds, state->mining_seconds,
                tally->shares[SHARE_ACCEPTED] > 0 ? status->uptime - tally->last_accepted_at : 0);
}

static void describe_card(const struct request *request, size_t unit)
{
    const struct sensor_report *sensors = &request->status->devices[unit].sensors;
    const struct card_identity *card = &sensors->identity;
    name_device(request, unit);
    bytes_print(request->reply, "SM=%u;MEM=%u;", card->architecture, card->memory_mib);
    add_temperature(request, sensors);
    add_fan_and_clocks(request, sensors);
    double state = sensors->readings[READING_PERFORMANCE_STATE];
    bytes_add_text(request->reply, "PST=");
    if (state < 16) // NVML has a larger number for "unknown"
        bytes_print(request->reply, "P%.0f", state);
    bytes_print(request->reply, ";POWER=%.0f;PLIM=%.0f;VID=%x;PID=%x;NVML=%d;NVAPI=-1;SN=%s;BIOS=%s|",
                1e3 * reading(sensors, READING_WATTS), 1e3 * reading(sensors, READING_WATTS_LIMIT),
                card->vendor_id, card->product_id, card->is_known ? (int)card->nvml_index : -1,
                plain(card->serial).text, plain(card->firmware).text);
}

static void hwinfo(const struct request *request)
{
    const struct status *status = request->status;
    struct utsname system = {};
    uname(&system);
    for (size_t i = 0; i < status->device_count; i++) {
        if (status->devices[i].device.is_gpu)
            describe_card(request, i);
    }
    bytes_print(request->reply, "OS=linux %s;NVDRIVER=%s;CPUS=%u;CPUTEMP=%.0f;CPUFREQ=%.0f|",
                plain(system.release).text, plain(status->devices[0].sensors.identity.driver).text,
                cpu_usable_count(""), reading(&status->host, READING_CELSIUS),
                reading(&status->host, READING_CORE_MHZ));
}

static size_t oldest_record(size_t count)
{
    return count > RECORDS_MAX ? count - RECORDS_MAX : 0;
}

static void histo(const struct request *request)
{
    const struct status *status = request->status;
    for (size_t id = status->rate_record_count; id-- > oldest_record(status->rate_record_count);) {
        const struct rate_record *record = &status->rate_records[id % RECORDS_MAX];
        if (!*request->parameter || record->device == strtoul(request->parameter, nullptr, 10))
            bytes_print(request->reply, "GPU=%zu;H=%ju;KHS=%.2f;DIFF=%g;COUNT=%ju;FOUND=%ju;ID=%zu;TS=%jd|",
                        number_of(status, record->device), (uintmax_t)record->height, record->rate / 1e3,
                        record->difficulty, (uintmax_t)record->hashes, (uintmax_t)record->solutions, id,
                        (intmax_t)record->time);
    }
}

// One record for each share. Workers take turns through one range, so a share's range is just its nonce.
static void scanlog(const struct request *request)
{
    const struct status *status = request->status;
    for (size_t id = status->share_record_count; id-- > oldest_record(status->share_record_count);) {
        const struct share_record *record = &status->share_records[id % RECORDS_MAX];
        bytes_print(
            request->reply,
            "H=%ju;P=%zu;JOB=%u;ID=%zu;DIFF=%g;N=0x%x;FROM=0x%x;SCANTO=0x%x;COUNT=0x0;FOUND=%d;TS=%jd|",
            (uintmax_t)record->height, record->pool, record->job, id, record->difficulty, record->nonce,
            record->nonce, record->nonce, record->was_sent, (intmax_t)record->time);
    }
}

static void meminfo(const struct request *request)
{
    const struct status *status = request->status;
    size_t rates = status->rate_record_count - oldest_record(status->rate_record_count);
    size_t shares = status->share_record_count - oldest_record(status->share_record_count);
    bytes_print(request->reply, "STATS=%zu;HASHLOG=%zu;MEM=%zu|", rates, shares,
                rates * sizeof(struct rate_record) + shares * sizeof(struct share_record));
}

static void switchpool(const struct request *request)
{
    bytes_add_text(request->reply, orders_choose_pool(request->orders, request->status, request->parameter)
                                       ? "ok|"
                                       : "fail|");
}

static void seturl(const struct request *request)
{
    struct orders *orders = request->orders;
    if (!*request->parameter) {
        switchpool(request);
        return;
    }
    size_t length = 0;
    const char *login = url_find_login(request->parameter, &length);
    orders->has_new_pool = is_utf8(request->parameter) && length < LOGIN_BYTES &&
                           request->status->pool_count < POOLS_MAX &&
                           address_parse(&orders->new_address, request->parameter, &(struct error){});
    snprintf(orders->new_login, LOGIN_BYTES, "%.*s", (int)length, login ? login : "");
    bytes_add_text(request->reply, orders->has_new_pool ? "ok|" : "fail|");
}

static void quit(const struct request *request)
{
    request->orders->must_quit = true;
    bytes_add_text(request->reply, "bye|");
}

static void help(const struct request *request);

static const struct command {
    const char *name;
    void (*run)(const struct request *);
    enum permission needs;
} COMMANDS[] = {
    {"summary", summary, MAY_READ}, {"threads", threads, MAY_READ},  {"pool", pool, MAY_READ},
    {"histo", histo, MAY_READ},     {"hwinfo", hwinfo, MAY_READ},    {"meminfo", meminfo, MAY_READ},
    {"scanlog", scanlog, MAY_READ}, {"seturl", seturl, MAY_CONTROL}, {"switchpool", switchpool, MAY_CONTROL},
    {"quit", quit, MAY_CONTROL},    {"help", help, MAY_READ},
};
enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static void help(const struct request *request)
{
    for (const struct command *command = COMMANDS; command->run != help; command++) {
        if (command->needs <= request->permission)
            bytes_print(request->reply, "%s\n", command->name);
    }
    bytes_add_text(request->reply, "|");
}

static const struct command *find_command(const char *name, size_t length)
{
    for (const struct command *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++) {
        if (strlen(command->name) == length && memcmp(command->name, name, length) == 0)
            return command;
    }
    return nullptr;
}

bool text_command_exists(const char *name)
{
    return find_command(name, strlen(name)) != nullptr;
}

bool text_command_run(struct exchange *exchange, const char *request, enum permission permission,
                      struct bytes *reply)
{
    size_t length = strcspn(request, "|");
    const struct command *command = find_command(request, length);
    if (!command)
        return false;
    const char *rest = request + length + (request[length] == '|');
    char *parameter = text_format("%.*s", (int)strcspn(rest, "|"), rest);
    bytes_add_text(reply, command->needs > permission ? "fail|" : "");
    pthread_mutex_lock(&exchange->lock);
    if (command->needs <= permission)
        command->run(&(struct request){&exchange->status, &exchange->orders, parameter, permission, reply});
    pthread_mutex_unlock(&exchange->lock);
    free(parameter);
    return true;
}

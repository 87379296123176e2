// Every row of the table against known answers and real blocks, in scalar code and on every device present,
// or those of the back end named. It needs only libc, so that it also runs in a cross build.
#include "device/device.h"
#include "device/scanner.h"
#include "vectors.h"

static void check_on_device(const struct device *device, const struct algorithm *algorithm,
                            const struct answers *answers)
{
    struct error error;
    uint8_t hashes[ANSWERS_MAX][HASH_BYTES];
    // Opening a scanner also compares a search with the scalar reference.
    struct scanner *scanner = scanner_open(device, algorithm, &(struct tuning){}, &error);
    require(scanner && scanner_hash(scanner, *hashes, answers->headers, answers->count, &error),
            "%s on %s: %s", algorithm->name, device->kind, error.text);
    require(memcmp(hashes, answers->hashes, answers->count * HASH_BYTES) == 0, "%s is wrong on %s",
            algorithm->name, device->kind);
    scanner_close(scanner);
}

static size_t check_row(const struct device_list *list, const struct algorithm *algorithm)
{
    struct answers answers = {};
    answers_read(&answers, algorithm, "pow.tsv", 1);
    answers_read(&answers, algorithm, "blocks.tsv", 3);
    for (size_t i = 0; i < answers.count; i++) {
        uint8_t hash[HASH_BYTES];
        algorithm_hash(algorithm, hash, answers.headers + i * algorithm->header_bytes);
        require(memcmp(hash, answers.hashes[i], HASH_BYTES) == 0, "%s is wrong in the reference",
                algorithm->name);
    }
    for (size_t i = 0; i < list->count; i++)
        check_on_device(&list->devices[i], algorithm, &answers);
    return answers.count;
}

int main(int count, char **arguments)
{
    static struct device_list list;
    struct error error;
    require(devices_find(&list, count > 1 ? arguments[1] : "all", &error), "%s", error.text);
    if (list.no_gpu_reason)
        printf("GPUs skipped: %s\n", list.no_gpu_reason);
    size_t checked = 0;
    for (size_t i = 0; i < ALGORITHM_COUNT; i++)
        checked += check_row(&list, &ALGORITHMS[i]);
    require(checked >= 16 * 66, "only %zu known answers were read", checked);
    for (size_t i = 0; i < list.count; i++)
        printf("%s: %zu known answers hold\n", list.devices[i].kind, checked);
    return 0;
}

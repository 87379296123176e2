// The public functions that run on a device: a scanner behind a lock.
#include "device/device.h"
#include "device/scanner.h"
#include "library/library.h"

#include <pthread.h>
#include <stdlib.h>

struct hashlode_hasher {
    const struct algorithm *algorithm;
    pthread_mutex_t lock;
    struct scanner *scanner; // nullptr once it has failed
};

hashlode_status hasher_open_on(hashlode_hasher **hasher, const hashlode_algorithm *algorithm,
                               const struct device *device, const struct tuning *tuning)
{
    struct scanner *scanner = scanner_open(device, row_of(algorithm), tuning, &last_error);
    *hasher = nullptr;
    if (!scanner)
        return HASHLODE_DEVICE_FAULT;
    *hasher = malloc(sizeof **hasher);
    if (!*hasher) {
        scanner_close(scanner);
        failure(&last_error, "out of memory");
        return HASHLODE_OUT_OF_MEMORY;
    }
    **hasher = (hashlode_hasher){row_of(algorithm), PTHREAD_MUTEX_INITIALIZER, scanner};
    return HASHLODE_OK;
}

hashlode_status hashlode_hasher_open(hashlode_hasher **hasher, const hashlode_algorithm *algorithm,
                                     const char *backend, size_t index)
{
    struct device_list list;
    *hasher = nullptr;
    if (!devices_find(&list, backend, &last_error))
        return HASHLODE_NO_DEVICE;
    if (index >= list.count) {
        failure(&last_error, "there is no device %zu: the last is %zu", index, list.count - 1);
        return HASHLODE_NO_DEVICE;
    }
    return hasher_open_on(hasher, algorithm, &list.devices[index], &(struct tuning){});
}

void hashlode_hasher_close(hashlode_hasher *hasher)
{
    if (hasher)
        scanner_close(hasher->scanner);
    free(hasher);
}

// Takes the lock, even if it returns false.
static bool begin(hashlode_hasher *hasher)
{
    pthread_mutex_lock(&hasher->lock);
    return hasher->scanner || failure(&last_error, "this hasher has failed: close it and open another");
}

static hashlode_status end(hashlode_hasher *hasher, bool ok)
{
    if (!ok) {
        scanner_close(hasher->scanner);
        hasher->scanner = nullptr;
    }
    pthread_mutex_unlock(&hasher->lock);
    return ok ? HASHLODE_OK : HASHLODE_DEVICE_FAULT;
}

hashlode_status hashlode_hash_batch(hashlode_hasher *hasher, uint8_t *hashes, const uint8_t *headers,
                                    size_t header_bytes, size_t count)
{
    const hashlode_status status =
        header_fits(hasher->algorithm, header_bytes)
            ? end(hasher, begin(hasher) && scanner_hash(hasher->scanner, hashes, headers, count, &last_error))
            : HASHLODE_BAD_ARGUMENT;
    if (status != HASHLODE_OK)
        memset(hashes, 0xff, count * HASH_BYTES);
    return status;
}

static bool scan(struct scanner *scanner, struct range *range)
{
    return scanner_scan(scanner, range, &last_error) &&
           (range->wrong == 0 || failure(&last_error, "the device gave %zu wrong results", range->wrong));
}

hashlode_status hashlode_scan(hashlode_hasher *hasher, const uint8_t *header, size_t header_bytes,
                              const uint8_t target[HASHLODE_HASH_BYTES], uint32_t first, uint64_t count,
                              hashlode_found *found, void *context)
{
    struct range range = {
        .batch.first = first, .left = count, .batch_limit = UINT32_MAX, .found = found, .context = context};
    if (!header_fits(hasher->algorithm, header_bytes))
        return HASHLODE_BAD_ARGUMENT;
    if (count > NONCE_COUNT - first) {
        failure(&last_error, "the range runs past the last nonce: first plus count must be at most 2^32");
        return HASHLODE_BAD_ARGUMENT;
    }
    memcpy(range.batch.header, header, header_bytes);
    memcpy(range.batch.target, target, HASH_BYTES);
    return end(hasher, begin(hasher) && scan(hasher->scanner, &range));
}

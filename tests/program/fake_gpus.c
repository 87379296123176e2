// Linked into hashlode_faulty in place of the search for devices: cards that hash on the CPU, and fail to
// order.
//
// FAKE_GPUS names a folder with one file for each card: 0, 1, and so on. The file is read at every batch, and
// holds the seconds that the batch takes and one of these words:
//   sound   nothing is wrong
//   error   the batch fails
//   once    the batch fails, and the file is removed
//   poison  the batch fails, and so does every later call for any card, until the process ends
//   dead    the card does not open
//   hang    the batch never ends
//   wrong   a nonce that is no solution comes back
//   blind   no solution comes back
//   race    at a hard target it skips the hashing, and so gets through the nonces as fast as a real card
#include "device/device.h"
#include "work/bytes.h"
#include "work/system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "algo/first_line.h"

enum { PIECE = 4096, HUGE_BATCH = 1 << 30 };

struct orders {
    double seconds;
    char word[64];
};

struct fake_engine {
    struct engine base;
    unsigned index;
    struct engine *inner;
    struct batch batch;
    struct bytes found;
};

static struct device cpu;
static atomic_bool is_poisoned;

static bool read_orders(struct orders *orders, unsigned index)
{
    char line[sizeof orders->word] = "", *word;
    char *path = text_format("%s/%u", getenv("FAKE_GPUS"), index);
    bool exists = read_first_line(line, sizeof line, path);
    orders->seconds = strtod(line, &word);
    text_copy(orders->word, sizeof orders->word, word + strspn(word, " "));
    if (strcmp(orders->word, "once") == 0)
        remove(path);
    free(path);
    return exists;
}

static bool says(const struct orders *orders, const char *word)
{
    return strcmp(orders->word, word) == 0;
}

static struct engine *open_card(const struct device *device, const struct algorithm *algorithm,
                                const struct tuning *tuning, struct error *error)
{
    struct orders orders;
    read_orders(&orders, device->index);
    if (is_poisoned || says(&orders, "dead")) {
        failure(error, "the fake card does not open");
        return nullptr;
    }
    struct fake_engine *engine = allocate(sizeof *engine);
    engine->inner = cpu.backend->open(&cpu, algorithm, &(struct tuning){}, error);
    must(engine->inner != nullptr);
    engine->index = device->index;
    bytes_extend(&engine->found, 0);
    uint32_t usual = tuning->intensity > 0 ? 1U << (unsigned)tuning->intensity : 4 * PIECE;
    engine->base = (struct engine){.batch_size = says(&orders, "race") ? HUGE_BATCH : usual, .depth = 1};
    return &engine->base;
}

static void close_card(struct engine *base)
{
    cpu.backend->close(((struct fake_engine *)base)->inner);
    bytes_free(&((struct fake_engine *)base)->found);
    free(base);
}

static bool submit(struct engine *base, const struct batch *batch, struct error *)
{
    ((struct fake_engine *)base)->batch = *batch;
    return true;
}

static void search(struct fake_engine *engine, bool stops_at_first)
{
    struct batch piece = engine->batch;
    uint32_t most = engine->inner->batch_size < PIECE ? engine->inner->batch_size : PIECE, *nonces = nullptr;
    for (uint32_t left = piece.count; left > 0 && !(stops_at_first && engine->found.length > 0);) {
        struct error error;
        size_t count = 0;
        piece.count = left < most ? left : most;
        must(cpu.backend->submit(engine->inner, &piece, &error) &&
             cpu.backend->collect(engine->inner, &nonces, &count, &error));
        bytes_add(&engine->found, nonces, count * sizeof *nonces);
        piece.first += piece.count;
        left -= piece.count;
    }
}

static bool collect(struct engine *base, uint32_t **candidates, size_t *count, struct error *error)
{
    struct fake_engine *engine = (struct fake_engine *)base;
    struct orders orders = {};
    if (engine->batch.owner) // the self-test at the opening has none
        read_orders(&orders, engine->index);
    while (says(&orders, "hang"))
        system_sleep(1);
    if (says(&orders, "poison"))
        is_poisoned = true;
    if (is_poisoned || says(&orders, "error") || says(&orders, "once"))
        return failure(error, "the fake card has failed");
    system_sleep(orders.seconds);
    bytes_drop_front(&engine->found, engine->found.length);
    if (!says(&orders, "race") || number_load(engine->batch.target + HASH_BYTES - 4, 4) > 0)
        search(engine, says(&orders, "race"));
    if (says(&orders, "wrong"))
        bytes_add_number(&engine->found, engine->batch.first, sizeof **candidates);
    *candidates = (uint32_t *)engine->found.data;
    *count = says(&orders, "blind") ? 0 : engine->found.length / sizeof **candidates;
    return true;
}

static bool hash(struct engine *base, uint8_t *hashes, const uint8_t *headers, size_t count,
                 struct error *error)
{
    return cpu.backend->hash(((struct fake_engine *)base)->inner, hashes, headers, count, error);
}

bool __real_devices_find(struct device_list *list, const char *choice, struct error *error);

bool __wrap_devices_find(struct device_list *list, const char *, struct error *error)
{
    static const struct backend FAKE = {
        .open = open_card, .close = close_card, .submit = submit, .collect = collect, .hash = hash};
    must(__real_devices_find(list, "cpu", error));
    cpu = list->devices[0];
    for (list->count = 0; read_orders(&(struct orders){}, (unsigned)list->count); list->count++) {
        struct device *card = &list->devices[list->count];
        *card =
            (struct device){.backend = &FAKE, .kind = "cuda", .is_gpu = true, .index = (unsigned)list->count};
        snprintf(card->name, sizeof card->name, "Simulated GPU %u", 100 * (card->index + 1));
        snprintf(card->pci_id, sizeof card->pci_id, "0000:%02hhx:00.0", (uint8_t)(0x1a + card->index));
    }
    return true;
}

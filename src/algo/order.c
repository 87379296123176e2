#include "algo/order.h"

#include "algo/bytes.h"
#include "algo/primitive.h"

enum { DIGITS_OFFSET = 4, TIME_OFFSET = 68, ORDERED_HEADER_BYTES = 80 };

static const enum stage X11_MENU[] = {STAGE_blake512_64, STAGE_bmw512_64,      STAGE_groestl512_64,
                                      STAGE_skein512_64, STAGE_jh512_64,       STAGE_keccak512_64,
                                      STAGE_luffa512_64, STAGE_cubehash512_64, STAGE_shavite512_64,
                                      STAGE_simd512_64,  STAGE_echo512_64};
static const enum stage X16_MENU[] = {
    STAGE_blake512_64,   STAGE_bmw512_64,    STAGE_groestl512_64, STAGE_jh512_64,
    STAGE_keccak512_64,  STAGE_skein512_64,  STAGE_luffa512_64,   STAGE_cubehash512_64,
    STAGE_shavite512_64, STAGE_simd512_64,   STAGE_echo512_64,    STAGE_hamsi512_64,
    STAGE_fugue512_64,   STAGE_shabal512_64, STAGE_whirlpool_64,  STAGE_sha512_64};

// The hex digits of a little-endian 64-bit number, from the top.
static void read_digits(uint8_t digits[16], const uint8_t *number)
{
    for (int i = 0; i < 16; i++)
        digits[i] = number[7 - i / 2] >> (i % 2 ? 0 : 4) & 15;
}

static void move_to_front(uint8_t *picks, size_t place)
{
    const uint8_t moved = picks[place];
    memmove(picks + 1, picks, place);
    picks[0] = moved;
}

static void pick_by_digits(uint8_t *picks, const struct order *, const uint8_t *header)
{
    read_digits(picks, header + DIGITS_OFFSET);
}

static void shuffle_by_digits(uint8_t *picks, const struct order *order, const uint8_t *header)
{
    uint8_t digits[16];
    read_digits(digits, header + DIGITS_OFFSET);
    for (size_t i = 0; i < order->length; i++)
        move_to_front(picks, digits[i]);
}

static void pick_by_hashed_time(uint8_t *picks, const struct order *, const uint8_t *header)
{
    uint8_t digest[DIGEST_BYTES];
    store_le32(digest, load_le32(header + TIME_OFFSET) & ~127U);
    primitive_hash(PRIMITIVE_sha256, digest, digest, 4);
    primitive_hash(PRIMITIVE_sha256, digest, digest, HASH_BYTES);
    read_digits(picks, digest);
}

// The permutation of this rank in lexicographic order, for up to 12 items.
static void permute(uint8_t *picks, uint32_t count, uint32_t rank)
{
    uint32_t permutations = 1;
    for (uint32_t i = 2; i <= count; i++)
        permutations *= i;
    for (; count > 1; count--, picks++) {
        permutations /= count;
        move_to_front(picks, rank / permutations % count);
    }
}

static void permute_by_day(uint8_t *picks, const struct order *order, const uint8_t *header)
{
    const uint32_t time = load_le32(header + TIME_OFFSET);
    permute(picks, (uint32_t)order->length, time < order->epoch ? 0 : (time - order->epoch) / 86400);
}

static void permute_by_second(uint8_t *picks, const struct order *order, const uint8_t *header)
{
    permute(picks, (uint32_t)order->length, (load_le32(header + TIME_OFFSET) - order->epoch) % 40320);
}

#define X16_ORDER .length = 16, .menu = X16_MENU
const struct order ORDER_X16R = {X16_ORDER, .pick = pick_by_digits,
                                 .description = "16 picked by the previous hash"};
const struct order ORDER_X16RV2 = {
    X16_ORDER, .pick = pick_by_digits, .tiger_precedes = 1 << 4 | 1 << 6 | 1 << 15,
    .description = "as x16r, with tiger before each keccak512, luffa512 and sha512"};
const struct order ORDER_X16S = {X16_ORDER, .pick = shuffle_by_digits,
                                 .description = "16 shuffled by the previous hash"};
const struct order ORDER_X16RT = {X16_ORDER, .pick = pick_by_hashed_time,
                                  .description = "16 picked by the time, every 128 s"};
const struct order ORDER_X11EVO = {.length = 11,
                                   .menu = X11_MENU,
                                   .pick = permute_by_day,
                                   .epoch = 1462060800,
                                   .description = "x11's 11, permuted every day"};
const struct order ORDER_TIMETRAVEL = {.length = 8,
                                       .menu = X11_MENU,
                                       .pick = permute_by_second,
                                       .epoch = 1389040865,
                                       .description = "x11's first 8, permuted every second"};
const struct order ORDER_BITCORE = {.length = 10,
                                    .menu = X11_MENU,
                                    .pick = permute_by_second,
                                    .epoch = 1492973331,
                                    .description = "x11's first 10, the last 8 permuted every second"};

static void pick(uint8_t picks[ORDER_LENGTH_MAX], const struct order *order, const uint8_t *header)
{
    for (size_t i = 0; i < ORDER_LENGTH_MAX; i++)
        picks[i] = (uint8_t)i;
    order->pick(picks, order, header);
}

size_t order_steps(struct step *steps, const struct order *order, const uint8_t *header)
{
    uint8_t picks[ORDER_LENGTH_MAX];
    size_t count = 0;
    pick(picks, order, header);
    for (size_t i = 0; i < order->length; i++) {
        if (order->tiger_precedes >> picks[i] & 1)
            steps[count++] = (struct step){.stage = STAGE_tiger_64};
        steps[count++] = (struct step){.stage = order->menu[picks[i]]};
    }
    steps[0].stage = stage_find(STAGE_INFO[steps[0].stage].name, ORDERED_HEADER_BYTES);
    return count;
}

bool algorithm_same_order(const struct algorithm *algorithm, const uint8_t *header, const uint8_t *other)
{
    uint8_t picks[2][ORDER_LENGTH_MAX];
    // The rules read nothing else of a header, and some cost two hashes.
    if (!algorithm->order || (memcmp(header + DIGITS_OFFSET, other + DIGITS_OFFSET, 8) == 0 &&
                              memcmp(header + TIME_OFFSET, other + TIME_OFFSET, 4) == 0))
        return true;
    pick(picks[0], algorithm->order, header);
    pick(picks[1], algorithm->order, other);
    return memcmp(picks[0], picks[1], ORDER_LENGTH_MAX) == 0;
}

void benchmark_header(uint8_t *header)
{
    for (size_t i = 0; i < HEADER_MAX_BYTES; i++)
        header[i] = (uint8_t)i;
    // x16r's digits are 0 to f, and x16rt's for this time are all different.
    store_le32(header + DIGITS_OFFSET, 0x89abcdef);
    store_le32(header + DIGITS_OFFSET + 4, 0x01234567);
    store_le32(header + TIME_OFFSET, 1823250048);
}

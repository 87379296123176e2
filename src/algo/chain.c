#include "algo/chain.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "algo/primitive.h"

enum { WORD_MAX = 40, SCRYPT_FACTOR_MAX = 15 };

struct chain {
    struct algorithm *algorithm;
    struct step *steps;
    size_t count;
    size_t bytes; // of the header, or of the latest digest
};

static bool set_factor(struct algorithm *algorithm, const char *value, struct error *error)
{
    char *end;
    const double factor = strtod(value, &end);
    if (*end || !isfinite(factor) || factor <= 0)
        return failure(error, "the chain's factor must be a positive number, such as 256, not '%s'", value);
    algorithm->difficulty_factor = factor;
    return true;
}

static bool set_coinbase(struct algorithm *algorithm, const char *value, struct error *error)
{
    failure(error, "unknown coinbase hash '%s': choose one of", value);
    for (size_t i = 0; i < DIGEST_COUNT; i++) {
        if (strcasecmp(value, DIGESTS[i].name) == 0) {
            algorithm->coinbase_hash = DIGESTS[i].hash;
            return true;
        }
        error_add_choice(error, DIGESTS[i].name);
    }
    return false;
}

// Ends a message with the primitives whose digests are long enough.
static bool list_primitives(struct error *error, size_t least_bytes)
{
    for (size_t i = 0; i < PRIMITIVE_COUNT; i++)
        if (PRIMITIVE_INFO[i].digest_bytes >= least_bytes)
            error_add_choice(error, PRIMITIVE_INFO[i].name);
    return false;
}

static bool add_primitive(struct chain *chain, const char *name, struct error *error)
{
    uint16_t primitive = 0;
    while (primitive < PRIMITIVE_COUNT && strcasecmp(name, PRIMITIVE_INFO[primitive].name) != 0)
        primitive++;
    if (primitive == PRIMITIVE_COUNT) {
        failure(error, "unknown primitive '%s' in the chain: choose from", name);
        return list_primitives(error, 0);
    }
    if (chain->count == PLAN_STEPS_MAX)
        return failure(error, "the chain is too long: it may have %d primitives", PLAN_STEPS_MAX);
    chain->steps[chain->count++] =
        (struct step){.stage = stage_find(PRIMITIVE_INFO[primitive].name, chain->bytes),
                      .short_bytes = (uint32_t)chain->bytes};
    chain->bytes = PRIMITIVE_INFO[primitive].digest_bytes;
    return true;
}

static bool add_word(struct chain *chain, char *word, struct error *error)
{
    char *value = strchr(word, '=');
    if (!value)
        return add_primitive(chain, word, error);
    *value++ = '\0';
    if (strcasecmp(word, "factor") == 0)
        return set_factor(chain->algorithm, value, error);
    if (strcasecmp(word, "coinbase") == 0)
        return set_coinbase(chain->algorithm, value, error);
    return failure(error, "unknown chain option '%s': there are factor=NUMBER and coinbase=HASH", word);
}

bool chain_parse(struct algorithm *algorithm, struct step steps[PLAN_STEPS_MAX + 1], const char *text,
                 struct error *error)
{
    *algorithm = *algorithm_find("sha256d");
    struct chain chain = {.algorithm = algorithm, .steps = steps, .bytes = algorithm->header_bytes};
    do {
        char word[WORD_MAX + 1];
        const size_t length = strcspn(text, ",");
        if (length > WORD_MAX)
            return failure(error, "'%.*s...' is too long for a chain: put commas between its primitives",
                           WORD_MAX, text);
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        if (!add_word(&chain, word, error))
            return false;
        text += length;
    } while (*text++);
    if (chain.count > 0 && chain.bytes >= HASH_BYTES)
        return true;
    failure(error, "a chain must end in a digest of at least %d bytes: choose from", HASH_BYTES);
    return list_primitives(error, HASH_BYTES);
}

// ccminer's number is a factor f, for N = 2^(f + 1). Other miners take N itself, and so does this from 32 on.
bool scrypt_parse(struct algorithm *algorithm, struct step steps[PLAN_STEPS_MAX + 1], const char *text,
                  struct error *error)
{
    const size_t digits = strspn(text, "0123456789");
    const unsigned long number = digits > 0 && !text[digits] ? strtoul(text, nullptr, 10) : 0;
    const unsigned long rows = number <= SCRYPT_FACTOR_MAX ? 2UL << number : number;
    if (number == 0 || number == SCRYPT_FACTOR_MAX + 1 || rows > 2UL << SCRYPT_FACTOR_MAX ||
        rows & (rows - 1))
        return failure(
            error,
            "scrypt:%.20s is out of range: give an N-factor from 1 to %d (10 means N = 2048), or N "
            "itself, a power of two from 32 to %d",
            text, SCRYPT_FACTOR_MAX, 2 << SCRYPT_FACTOR_MAX);
    *algorithm = *algorithm_find("scrypt");
    steps[0] = algorithm->steps[0];
    steps[0].scratch_bytes = (uint32_t)rows * SCRYPT_ROW_BYTES;
    return true;
}

// Finds the row that a user's text stands for.
#include "algo/algorithm.h"

#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

#include "algo/chain.h"

// What ccminer mines and hashlode does not, with a space on each side of every name.
static const char NOT_COVERED[] =
    " auto blake2b cryptolight cryptonight cryptonight-light cryptonight-lite decred equi equihash "
    "exosis graft jackpot monero phi2 scrypt-jane sia stellite whirlpoolx wildkeccak ziftr zr5 ";

// A row made from the user's text.
struct custom {
    struct custom *next;
    struct algorithm algorithm;
    struct step steps[PLAN_STEPS_MAX + 1];
    char text[];
};

static struct custom *customs;
static pthread_mutex_t customs_lock = PTHREAD_MUTEX_INITIALIZER;

static bool is_called(const struct algorithm *algorithm, const char *name)
{
    for (size_t i = 0; i < ALIASES_MAX && algorithm->aliases[i]; i++)
        if (strcasecmp(algorithm->aliases[i], name) == 0)
            return true;
    return strcasecmp(algorithm->name, name) == 0;
}

const struct algorithm *algorithm_find(const char *name)
{
    for (size_t i = 0; i < ALGORITHM_COUNT; i++)
        if (is_called(&ALGORITHMS[i], name))
            return &ALGORITHMS[i];
    return nullptr;
}

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

static const struct algorithm *open_custom(const char *text, struct error *error)
{
    for (const struct custom *custom = customs; custom; custom = custom->next)
        if (strcmp(custom->text, text) == 0)
            return &custom->algorithm;
    const size_t size = strlen(text) + 1;
    struct custom *custom = calloc(1, sizeof *custom + size);
    if (!custom) {
        failure(error, "out of memory");
        return nullptr;
    }
    struct algorithm *algorithm = &custom->algorithm;
    if (!(starts_with(text, "chain:") ? chain_parse : scrypt_parse)(algorithm, custom->steps,
                                                                    strchr(text, ':') + 1, error)) {
        free(custom);
        return nullptr;
    }
    algorithm->name = memcpy(custom->text, text, size);
    algorithm->aliases[0] = nullptr;
    algorithm->steps = custom->steps;
    algorithm->known_answer = nullptr;
    custom->next = customs;
    customs = custom;
    return algorithm;
}

static bool is_not_covered(const char *text)
{
    const size_t length = strcspn(text, ":");
    for (const char *space = NOT_COVERED; space[1]; space = strchr(space + 1, ' '))
        if (strcspn(space + 1, " ") == length && strncasecmp(space + 1, text, length) == 0)
            return true;
    return false;
}

const struct algorithm *algorithm_open(const char *text, struct error *error)
{
    const struct algorithm *algorithm = algorithm_find(text);
    if (algorithm)
        return algorithm;
    if (starts_with(text, "chain:") || starts_with(text, "scrypt:")) {
        pthread_mutex_lock(&customs_lock);
        algorithm = open_custom(text, error);
        pthread_mutex_unlock(&customs_lock);
        return algorithm;
    }
    if (is_not_covered(text)) {
        failure(error,
                "%.40s is a ccminer algorithm that hashlode does not cover: 'hashlode algorithms' lists "
                "those it does",
                text);
        return nullptr;
    }
    failure(error, "unknown algorithm '%.40s': choose chain:PRIMITIVE,..., scrypt:N or one of", text);
    for (size_t i = 0; i < ALGORITHM_COUNT; i++)
        error_add_choice(error, ALGORITHMS[i].name);
    return nullptr;
}

size_t algorithm_scratch_bytes(const struct algorithm *algorithm)
{
    size_t most = 0;
    for (const struct step *step = algorithm->steps; step->stage != STAGE_NONE; step++)
        most = step->scratch_bytes > most ? step->scratch_bytes : most;
    return most;
}

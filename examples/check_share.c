// Checks one share, as a pool would: check_share ALGORITHM HEADER_HEX DIFFICULTY
//
//     cc check_share.c $(pkg-config --cflags --libs hashlode) -o check_share
//
// It exits with 0 for a good share, 1 for one below the difficulty, and 2 for bad input.
#include <hashlode.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_ROOM = 128 };

static int refuse(const char *reason)
{
    fprintf(stderr, "check_share: %s\n", reason);
    return 2;
}

// Returns how many bytes there are, or 0 if the text is not hex or is too long.
static size_t read_hex(uint8_t bytes[HEADER_ROOM], const char *hex)
{
    const size_t digits = strspn(hex, "0123456789abcdefABCDEF");
    if (hex[digits] || digits % 2 || digits / 2 > HEADER_ROOM)
        return 0;
    for (size_t i = 0; i < digits / 2; i++)
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
    return digits / 2;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return refuse("give an algorithm, a header in hex and a difficulty");
    uint8_t header[HEADER_ROOM], hash[HASHLODE_HASH_BYTES];
    char *rest;
    const size_t header_bytes = read_hex(header, argv[2]);
    const double difficulty = strtod(argv[3], &rest);
    if (header_bytes == 0 || *rest || !(difficulty > 0))
        return refuse("the header must be hex, and the difficulty a positive number");

    const hashlode_algorithm *algorithm;
    if (hashlode_algorithm_find(&algorithm, argv[1]) != HASHLODE_OK ||
        hashlode_hash(algorithm, hash, header, header_bytes) != HASHLODE_OK)
        return refuse(hashlode_last_error());

    const bool good = hashlode_meets_difficulty(algorithm, hash, difficulty);
    printf("%s: difficulty %.6g\n", good ? "accepted" : "rejected", hashlode_difficulty(algorithm, hash));
    return !good;
}

// Lends the Python tests a hash: `scalar_hash ALGORITHM proof|tree` turns standard input into 32 raw bytes.
#include "algo/algorithm.h"

#include <stdio.h>
#include <string.h>

int main(int count, char **arguments)
{
    static uint8_t message[1 << 16];
    uint8_t hash[HASH_BYTES];
    const struct algorithm *algorithm = count == 3 ? algorithm_find(arguments[1]) : nullptr;
    size_t length = fread(message, 1, sizeof message, stdin);
    bool is_done =
        algorithm && (strcmp(arguments[2], "tree") == 0
                          ? algorithm->merkle_hash(hash, message, length)
                          : length == algorithm->header_bytes && algorithm_hash(algorithm, hash, message));
    return !is_done || fwrite(hash, sizeof hash, 1, stdout) != 1;
}

/* libhashlode: the proof-of-work hashes of the ccminer family, on the CPU and on NVIDIA GPUs.
 *
 * Any thread may call any function at any time. None prints, exits, or keeps a pointer that it was given.
 * No pointer may be NULL unless its function says so.
 *
 * A header is its bytes in the order of the chain. Hashes and targets are little-endian numbers of
 * HASHLODE_HASH_BYTES, so block explorers show them reversed. */
#ifndef HASHLODE_H
#define HASHLODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HASHLODE_HASH_BYTES 32

typedef enum hashlode_status {
    HASHLODE_OK = 0,
    HASHLODE_BAD_ARGUMENT = 1,
    HASHLODE_UNKNOWN_ALGORITHM = 2,
    HASHLODE_NO_DEVICE = 3,
    HASHLODE_DEVICE_FAULT = 4, /* it failed, gave a wrong result, or lacks the memory */
    HASHLODE_OUT_OF_MEMORY = 5
} hashlode_status;

/** Returns one line that says why this thread's latest failed call failed. Its next failure overwrites it. */
const char *hashlode_last_error(void);

/** Returns the library's version, such as "0.1.0". */
const char *hashlode_version(void);

/** An algorithm. The library owns it, and it lasts as long as the process. */
typedef struct hashlode_algorithm hashlode_algorithm;

/** Lists the built-in algorithms. Returns NULL for an index past the last. */
const hashlode_algorithm *hashlode_algorithm_at(size_t index);

/** Looks an algorithm up.
 *
 *  Returns: HASHLODE_OK or HASHLODE_UNKNOWN_ALGORITHM.
 *  Out:     algorithm: set to NULL on failure.
 *  In:      name:      a name or alias in either case, "scrypt:N", or a chain such as
 *                      "chain:blake512,groestl512". Each new chain keeps about 4 KB for good. */
hashlode_status hashlode_algorithm_find(const hashlode_algorithm **algorithm, const char *name);

const char *hashlode_algorithm_name(const hashlode_algorithm *algorithm);
size_t hashlode_algorithm_header_bytes(const hashlode_algorithm *algorithm);

/** Returns where a header has its nonce, which is a little-endian number of four bytes. */
size_t hashlode_algorithm_nonce_offset(const hashlode_algorithm *algorithm);

/** Hashes one header on the calling thread. It allocates only for scrypt and neoscrypt.
 *
 *  Returns: HASHLODE_OK, HASHLODE_OUT_OF_MEMORY, or HASHLODE_BAD_ARGUMENT if `header_bytes` is not the
 *           algorithm's.
 *  Out:     hash: on failure the greatest hash, so that a caller who ignores the status accepts no share. */
hashlode_status hashlode_hash(const hashlode_algorithm *algorithm, uint8_t hash[HASHLODE_HASH_BYTES],
                              const uint8_t *header, size_t header_bytes);

/** Returns whether the hash is at most the target. */
bool hashlode_meets_target(const uint8_t hash[HASHLODE_HASH_BYTES],
                           const uint8_t target[HASHLODE_HASH_BYTES]);

/** Returns whether the hash is a share at a pool's difficulty, with the algorithm's difficulty factor.
 *  No hash meets a difficulty that is not a positive number. */
bool hashlode_meets_difficulty(const hashlode_algorithm *algorithm, const uint8_t hash[HASHLODE_HASH_BYTES],
                               double difficulty);

/** Returns the highest pool difficulty that the hash meets, to the precision of a double. */
double hashlode_difficulty(const hashlode_algorithm *algorithm, const uint8_t hash[HASHLODE_HASH_BYTES]);

/** One algorithm, ready to run on one GPU or on one thread's worth of the CPU's vector code. Calls on the
 *  same hasher take turns, so threads that are to run side by side each open their own. */
typedef struct hashlode_hasher hashlode_hasher;

/** Opens a hasher, and tests it against known answers. That takes milliseconds on the CPU and up to three
 *  seconds on a GPU, so keep it for many calls.
 *
 *  Returns: HASHLODE_OK, HASHLODE_NO_DEVICE, HASHLODE_DEVICE_FAULT or HASHLODE_OUT_OF_MEMORY.
 *  Out:     hasher:  the caller must close it; set to NULL on failure.
 *  In:      backend: "cpu", "cuda", "auto" (the GPUs, or the CPU where there is no NVIDIA driver), or a CPU
 *                    level such as "avx2".
 *           index:   which GPU, from 0; 0 for the CPU. */
hashlode_status hashlode_hasher_open(hashlode_hasher **hasher, const hashlode_algorithm *algorithm,
                                     const char *backend, size_t index);

/** Frees a hasher that no other call is using. It may be NULL. */
void hashlode_hasher_close(hashlode_hasher *hasher);

/** Hashes unrelated headers. Where the order of the functions depends on the header, as in x16r, a GPU is
 *  fast only with the headers of each job together.
 *
 *  Returns: HASHLODE_OK, HASHLODE_BAD_ARGUMENT if `header_bytes` is not the algorithm's, or
 *           HASHLODE_DEVICE_FAULT, as every later call on this hasher then does.
 *  Out:     hashes:  `count` hashes end to end; on failure, each is the greatest hash.
 *  In:      headers: `count` headers of `header_bytes` each, end to end. */
hashlode_status hashlode_hash_batch(hashlode_hasher *hasher, uint8_t *hashes, const uint8_t *headers,
                                    size_t header_bytes, size_t count);

/** Takes a solution, and returns whether the scan is to go on. It must not call the hasher that is scanning.
 */
typedef bool hashlode_found(void *context, uint32_t nonce, const uint8_t hash[HASHLODE_HASH_BYTES]);

/** Finds every nonce of a range whose hash is at most the target, through the code that mines.
 *
 *  Returns: as hashlode_hash_batch does; HASHLODE_BAD_ARGUMENT also if `first` + `count` is over 2^32.
 *  In:      header:  its own nonce is ignored.
 *           found:   called on this thread, in ascending order, once scalar code has confirmed the solution.
 *           context: passed to `found`; it may be NULL. */
hashlode_status hashlode_scan(hashlode_hasher *hasher, const uint8_t *header, size_t header_bytes,
                              const uint8_t target[HASHLODE_HASH_BYTES], uint32_t first, uint64_t count,
                              hashlode_found *found, void *context);

#ifdef __cplusplus
}
#endif

#endif

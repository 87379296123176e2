"""Writes the C header that holds the hash functions' computed tables: make_tables.py OUTPUT"""

import sys
from pathlib import Path
from typing import Any

from tables import aes, jh, luffa, numbers, simd, streebog


def initializer(value: Any) -> str:
    return "{" + ", ".join(map(initializer, value)) + "}\n" if isinstance(value, list) else f"{value:#x}u"


def dimensions(value: Any) -> str:
    return f"[{len(value)}]" + dimensions(value[0]) if isinstance(value, list) else ""


# See lane.h for LOOKUP_TABLE and CONSTANTS.
ARRAYS: dict[str, list[Any]] = {
    "LOOKUP_TABLE uint32_t AES_TABLE": aes.column_table([2, 1, 1, 3]),
    "LOOKUP_TABLE uint64_t GROESTL_TABLE": aes.column_table([2, 7, 5, 3, 5, 4, 3, 2]),
    "LOOKUP_TABLE uint64_t STREEBOG_TABLES": streebog.lookup_tables(),
    "CONSTANTS uint64_t STREEBOG_CONSTANTS": streebog.iteration_constants(),
    "CONSTANTS uint64_t STREEBOG_FIRST_KEYS": [streebog.first_keys(iv) for iv in (0, 0x0101010101010101)],
    "CONSTANTS uint32_t SHA256_IV": numbers.root_fractions(8, 2, 32),
    "CONSTANTS uint32_t SHA256_K": numbers.root_fractions(64, 3, 32),
    "CONSTANTS uint64_t SHA512_IV": numbers.root_fractions(8, 2, 64),
    "CONSTANTS uint64_t BLAKE512_PI": numbers.pi_words(16),
    "CONSTANTS uint64_t KECCAK_CONSTANTS": numbers.keccak_round_constants(),
    "CONSTANTS uint32_t CUBEHASH512_IV": numbers.cubehash_initial_value(64),
    "CONSTANTS uint32_t LUFFA_CONSTANTS": luffa.step_constants(),
    "CONSTANTS uint32_t JH_CONSTANTS": jh.round_constants(),
    "CONSTANTS uint32_t JH512_IV": jh.initial_value(),
    "CONSTANTS uint32_t SIMD_POWERS": [simd.power(i) for i in range(256)],
    "CONSTANTS uint32_t SIMD_FACTORS": simd.factors(),
    "CONSTANTS uint32_t SIMD_LAST_BLOCK_OF_64": simd.last_block_pairs(64),
}

if __name__ == "__main__":
    definitions = (f"{name}{dimensions(value)} = {initializer(value)};\n" for name, value in ARRAYS.items())
    Path(sys.argv[1]).write_text("// Written by tools/make_tables.py.\n#pragma once\n" + "".join(definitions))

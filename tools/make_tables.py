"""Writes the C header that holds the hash functions' computed tables: make_tables.py OUTPUT"""

import sys
from pathlib import Path
from typing import Any

from tables import aes, hamsi, jh, luffa, numbers, simd, streebog, streebog_nibbles, tiger, whirlpool


def initializer(value: Any) -> str:
    return "{" + ", ".join(map(initializer, value)) + "}\n" if isinstance(value, list) else f"{value:#x}u"


def dimensions(value: Any) -> str:
    return f"[{len(value)}]" + dimensions(value[0]) if isinstance(value, list) else ""


def definition(declaration: str, value: list[Any]) -> str:
    """nvcc keeps every global table in every image, but drops those of functions that are never called."""
    name = declaration.split()[-1]
    # Lookup tables start on a cache line, a GPU's included.
    alignment = " __attribute__((aligned(128)))" if declaration.startswith("LOOKUP_TABLE") else ""
    return (
        f"#ifdef __NVCC__\nLANE_FN auto &get_{name}() {{\n#endif\n"
        f"{declaration}{dimensions(value)}{alignment} = {initializer(value)};\n"
        f"#ifdef __NVCC__\nreturn {name}; }}\n#define {name} get_{name}()\n#endif\n"
    )


# See lane.h for LOOKUP_TABLE and CONSTANTS.
ARRAYS: dict[str, list[Any]] = {
    "LOOKUP_TABLE uint32_t AES_TABLE": aes.column_table([2, 1, 1, 3]),
    "LOOKUP_TABLE uint64_t GROESTL_TABLE": aes.column_table([2, 7, 5, 3, 5, 4, 3, 2]),
    "CONSTANTS uint32_t GROESTL512_CONSTANTS": aes.groestl512_constants(),
    "LOOKUP_TABLE uint64_t STREEBOG_TABLES": streebog.lookup_tables(),
    "LOOKUP_TABLE uint32_t STREEBOG_BOX": streebog.box_with_multiples(),
    "CONSTANTS uint64_t STREEBOG_MATRIX": streebog.matrix_columns(),
    "CONSTANTS uint64_t STREEBOG_CONSTANTS": streebog.iteration_constants(),
    "CONSTANTS uint64_t STREEBOG_FIRST_KEYS": [streebog.first_keys(iv) for iv in (0, 0x0101010101010101)],
    "CONSTANTS uint64_t STREEBOG_NIBBLE_BOXES": streebog_nibbles.boxes(),
    "LOOKUP_TABLE uint64_t STREEBOG_NIBBLE_LAYER": streebog_nibbles.linear_layer(),
    "CONSTANTS uint64_t STREEBOG_NIBBLE_KEYS": streebog_nibbles.round_keys(),
    "CONSTANTS uint32_t SHA256_IV": numbers.root_fractions(8, 2, 32),
    "CONSTANTS uint32_t SHA256_K": numbers.root_fractions(64, 3, 32),
    "CONSTANTS uint64_t SHA512_IV": numbers.root_fractions(8, 2, 64),
    "CONSTANTS uint64_t BLAKE512_PI": numbers.pi_words(16),
    "CONSTANTS uint64_t KECCAK_CONSTANTS": numbers.keccak_round_constants(),
    "CONSTANTS uint32_t CUBEHASH512_IV": numbers.cubehash_initial_value(64),
    "CONSTANTS uint32_t LUFFA_CONSTANTS": luffa.step_constants(),
    "CONSTANTS uint32_t CUBEHASH256_IV": numbers.cubehash_initial_value(32),
    "CONSTANTS uint64_t SHA512_K": numbers.root_fractions(80, 3, 64),
    "CONSTANTS uint32_t PI_WORDS": numbers.halves(numbers.pi_words(68)),
    "CONSTANTS uint32_t SHABAL512_IV": numbers.shabal_initial_value(),
    "LOOKUP_TABLE uint32_t FUGUE_TABLE": aes.column_table([1, 1, 7, 4]),
    "LOOKUP_TABLE uint64_t TIGER_BOXES": tiger.sboxes(),
    "CONSTANTS uint32_t HAMSI512_IV": hamsi.initial_value(),
    "CONSTANTS uint32_t HAMSI_ALPHA": hamsi.alphas(),
    "LOOKUP_TABLE uint32_t HAMSI_CODE": hamsi.code(),
    "LOOKUP_TABLE uint32_t HAMSI_CODE_BY_WORDS": hamsi.code_by_words(),
    "LOOKUP_TABLE uint32_t HAMSI_CODE_BY_QUADS": hamsi.code_by_quads(),
    "LOOKUP_TABLE uint8_t WHIRLPOOL_BOX": whirlpool.BOX,
    "LOOKUP_TABLE uint64_t WHIRLPOOL_TABLES": [whirlpool.table(matrix) for matrix in whirlpool.MATRICES],
    "CONSTANTS uint64_t WHIRLPOOL_MINI_BOXES": whirlpool.mini_boxes(),
    "CONSTANTS uint32_t WHIRLPOOL_MATRICES": whirlpool.MATRICES,
    "CONSTANTS uint64_t WHIRLPOOL_CONSTANTS": whirlpool.words(whirlpool.BOX[:80]),
    "CONSTANTS uint64_t WHIRLPOOL_KEY_ROWS": [whirlpool.first_keys(m, False) for m in whirlpool.MATRICES],
    "CONSTANTS uint64_t WHIRLPOOL_KEY_COLUMNS": [whirlpool.first_keys(m, True) for m in whirlpool.MATRICES],
    "CONSTANTS uint32_t JH_CONSTANTS": jh.round_constants(),
    "CONSTANTS uint32_t JH512_IV": jh.initial_value(),
    "CONSTANTS uint32_t SIMD_POWERS": [simd.power(i) for i in range(256)],
    "CONSTANTS uint32_t SIMD_FACTORS": simd.factors(),
    "LOOKUP_TABLE __attribute__((aligned(16))) uint32_t SIMD_MATRIX": simd.matrix(),
    "LOOKUP_TABLE uint32_t SIMD_FACTORS_BY_BYTE": simd.factors_by_byte(),
    "CONSTANTS uint32_t SIMD_LAST_BLOCK_OF_64": simd.last_block_pairs(64),
    "CONSTANTS uint32_t SIMD_LAST_WORDS": [simd.last_block_words(n) for n in (20, 24, 32, 64, 80)],
}

if __name__ == "__main__":
    definitions = "".join(definition(name, value) for name, value in ARRAYS.items())
    Path(sys.argv[1]).write_text("// Written by tools/make_tables.py.\n#pragma once\n" + definitions)

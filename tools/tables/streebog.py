"""Streebog's lookup tables and fixed round keys, from the constants of RFC 6986."""

from functools import reduce
from operator import xor

PI = bytes.fromhex(
    "fceedd11cf6e3116fbc4fada23c5044de977f0db932e99ba1736f1bb14cd5fc1"
    "f918655ae25cef21811c3c428b018e4f058402aee36a8fa0060bed987fd4d31f"
    "eb342c51eac848abf22a68a2fd3aceccb5700e56080c7612bf7213479cb75d87"
    "15a19629107b9ac7f391786f9d9eb2b13275193dff358a7e6d54c680c3bd0d57"
    "dff524a93ea843c9d779d6f67c22b903e00fecde7a94b0bcdce828504e330a4a"
    "a79760731e0062441ab83882649f2641ad454692275e552f8ca3a57d69d5953b"
    "0758b34086ac1df730376be488d9e789e11b83494c3ff8fe8d53aa90cad88561"
    "207167a42d2b095bcb9b25d0bee56c5259a674d2e6f4b4c0d166afc2394b63b6"
)

# Every eighth row of the matrix A. Each row between is the one before it, halved bytewise in GF(2^8).
MATRIX_SEEDS = bytes.fromhex(
    "8e20faa72ba0b470a011d380818e8f4090dab52a387ae76f9d4df05d5f661451"
    "86275df09ce8aaa8456c34887a3805b9e4fa2054a80b329c70a6a56e2440598e"
)

ITERATION_CONSTANTS = bytes.fromhex(
    "b1085bda1ecadae9ebcb2f81c0657c1f2f6a76432e45d016714eb88d7585c4fc"
    "4b7ce09192676901a2422a08a460d31505767436cc744d23dd806559f2a64507"
    "6fa3b58aa99d2f1a4fe39d460f70b5d7f3feea720a232b9861d55e0f16b50131"
    "9ab5176b12d699585cb561c2db0aa7ca55dda21bd7cbcd56e679047021b19bb7"
    "f574dcac2bce2fc70a39fc286a3d843506f15e5f529c1f8bf2ea7514b1297b7b"
    "d3e20fe490359eb1c1c93a376062db09c2b6f443867adb31991e96f50aba0ab2"
    "ef1fdfb3e81566d2f948e1a05d71e4dd488e857e335c3c7d9d721cad685e353f"
    "a9d72c82ed03d675d8b71333935203be3453eaa193e837f1220cbebc84e3d12e"
    "4bea6bacad4747999a3f410c6ca923637f151c1f1686104a359e35d7800fffbd"
    "bfcd1747253af5a3dfff00b723271a167a56a27ea9ea63f5601758fd7c6cfe57"
    "ae4faeae1d3ad3d96fa4c33b7a3039c02d66c4f95142a46c187f9ab49af08ec6"
    "cffaa6b71c9ab7b40af21f66c2bec6b6bf71c57236904f35fa68407a46647d6e"
    "f4c70e16eeaac5ec51ac86febf240954399ec6c7e6bf87c9d3473e33197a93c9"
    "0992abc52d822c3706476983284a05043517454ca23c4af38886564d3a14d493"
    "9b1f5b424d93c9a703e7aa020c6e41414eb7f8719c36de1e89b4443b4ddbc49a"
    "f4892bcb929b069069d18d2bd1a5c42f36acc2355951a8d9a47f0dd4bf02e71e"
    "378f5a541631229b944c9ad8ec165fde3a7d3a1b258942243cd955b7e00d0984"
    "800a440bdbb2ceb17b2b8a9aa6079c540e38dc92cb1f2a607261445183235adb"
    "abbedea680056f52382ae548b2e4f3f38941e71cff8a78db1fffe18a1b336103"
    "9fe76702af69334b7a1e6c303b7652f43698fad1153bb6c374b4c7fb98459ced"
    "7bcd9ed0efc889fb3002c6cd635afe94d8fa6bbbebab07612001802114846679"
    "8a1d71efea48b9caefbacd1d7d476e98dea2594ac06fd85d6bcaa4cd81f32d1b"
    "378ee767f11631bad21380b00449b17acda43c32bcdf1d77f82012d430219f9b"
    "5d80ef9d1891cc86e71da4aa88e12852faf417d5d9b21b9948bc924af11bd720"
)


def matrix_rows() -> list[int]:
    rows = []
    for start in range(0, 64, 8):
        row = MATRIX_SEEDS[start : start + 8]
        for _ in range(8):
            rows.append(int.from_bytes(row, "big"))
            row = bytes(byte >> 1 ^ (byte & 1) * 0x8E for byte in row)
    return rows


def matrix_columns() -> list[int]:
    """L as a matrix over GF(2^8): byte r of word j multiplies input byte j for output byte r."""
    return matrix_rows()[::-8]


def box_with_multiples() -> list[int]:
    """Each value of the S-box, with 16 times it in the high half."""

    def double(byte: int) -> int:
        return byte << 1 ^ (byte >> 7) * 0x11D

    return [image | double(double(double(double(image)))) << 16 for image in PI]


def lookup_tables() -> list[list[int]]:
    """Table j holds what a byte of input word j adds to an output word of LPS."""
    rows = matrix_rows()[::-1]
    return [
        [reduce(xor, (rows[8 * j + bit] for bit in range(8) if image >> bit & 1), 0) for image in PI]
        for j in range(8)
    ]


def iteration_constants() -> list[list[int]]:
    """As words, the least significant first."""
    words = [int.from_bytes(ITERATION_CONSTANTS[at : at + 8], "big") for at in range(0, 768, 8)]
    return [words[at : at + 8][::-1] for at in range(0, 96, 8)]


def first_keys(initial_word: int) -> list[list[int]]:
    """The 13 round keys of the first block, which depend on the initial value alone."""
    tables = lookup_tables()

    def lps(words: list[int]) -> list[int]:
        return [reduce(xor, (tables[j][words[j] >> 8 * i & 255] for j in range(8))) for i in range(8)]

    keys = [lps([initial_word] * 8)]
    for constant in iteration_constants():
        keys.append(lps(list(map(xor, keys[-1], constant))))
    return keys

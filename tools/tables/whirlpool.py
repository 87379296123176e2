"""Whirlpool's tables, from the three small boxes and the matrix of its specification."""

from functools import reduce
from operator import xor

from tables.aes import multiply

E = [int(digit, 16) for digit in "1b9cd6f3e874a250"]
E_INVERSE = [E.index(i) for i in range(16)]
R = [int(digit, 16) for digit in "7cbde49f638a2510"]

# The first rows of the circulant matrices of the final version and of Whirlpool-T.
MATRICES = [[1, 1, 4, 1, 8, 5, 2, 9], [1, 1, 3, 1, 5, 8, 9, 5]]


def substitute(byte: int) -> int:
    high, low = E[byte >> 4], E_INVERSE[byte & 15]
    return E[high ^ R[high ^ low]] << 4 | E_INVERSE[low ^ R[high ^ low]]


BOX = [substitute(byte) for byte in range(256)]


def words(values: list[int]) -> list[int]:
    """Each eight bytes as a little-endian word."""
    return [int.from_bytes(bytes(values[at : at + 8]), "little") for at in range(0, len(values), 8)]


def mini_boxes() -> list[list[int]]:
    return [words(box) for box in (E, E_INVERSE, R, [x << 4 for x in E])]


def table(matrix: list[int]) -> list[int]:
    return words([multiply(s, factor, 0x11D) for s in BOX for factor in matrix])


def first_keys(matrix: list[int], by_columns: bool) -> list[list[int]]:
    """The round keys of the first block, whose chaining value is zero."""

    def mixed(key: list[int], i: int, j: int) -> int:
        return reduce(xor, (multiply(BOX[key[(i - k) % 8 * 8 + k]], matrix[j - k], 0x11D) for k in range(8)))

    key, keys = [0] * 64, []
    for number in range(10):
        key = [mixed(key, i, j) ^ (0 if i else BOX[8 * number + j]) for i in range(8) for j in range(8)]
        keys.append(words([key[at % 8 * 8 + at // 8] for at in range(64)] if by_columns else key))
    return keys

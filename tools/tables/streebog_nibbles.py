"""Streebog's round as tables of 16 bytes, for vector code.

The S-box is a TKlog (Perrin, "Partitions in the S-Box of Streebog and Kuznyechik", 2019). Write a byte of
GF(256) as u + 2v, with u and v in the subfield GF(16). Its image is one of 16 coset leaders, picked by u / v,
plus a member of the subfield, picked by the logarithm of v and an offset for that ratio.
"""

from tables.aes import multiply
from tables.streebog import PI, first_keys, iteration_constants, lookup_tables
from tables.whirlpool import words

NO_LOGARITHM = 0xC0  # stays clear of the others, and keeps its top bit, through the sums of streebog_vector.h

POWERS = [1]
while len(POWERS) < 255:
    POWERS.append(multiply(POWERS[-1], 2, 0x11D))

# A nibble names the sum of the first four powers of the subfield's generator that its bits pick.
SUBFIELD = [0]
for power in POWERS[:68:17]:
    SUBFIELD += [member ^ power for member in SUBFIELD]

FROM_NIBBLES = [u ^ multiply(v, 2, 0x11D) for v in SUBFIELD for u in SUBFIELD]
TO_NIBBLES = [FROM_NIBBLES.index(byte) for byte in range(256)]

# The byte 2 + u for each logarithm of u, and last for u = 0.
RATIOS = [2 ^ u for u in POWERS[::17] + [0]]


def split_image(byte: int) -> tuple[int, int]:
    """The coset's leader is the image of the subfield's one member that lands in it."""
    leader = next(PI[u] for u in SUBFIELD if PI[u] ^ PI[byte] in SUBFIELD)
    return leader, leader ^ PI[byte]


LEADERS = [split_image(ratio)[0] for ratio in RATIOS]
MEMBERS = [split_image(multiply(power, RATIOS[0], 0x11D))[1] for power in POWERS[::17]]


def boxes() -> list[list[int]]:
    """In the order of the names in streebog_vector.h."""
    logarithms = [POWERS.index(u) // 17 for u in SUBFIELD[1:]]
    tables = [
        TO_NIBBLES[:16],
        TO_NIBBLES[::16],
        FROM_NIBBLES[:16],
        FROM_NIBBLES[::16],
        [NO_LOGARITHM // 3] + logarithms,
        [NO_LOGARITHM] + logarithms,
        [LEADERS.index(PI[u]) for u in SUBFIELD],
        [0] + [15] * 15,
        [MEMBERS.index(split_image(ratio)[1]) for ratio in RATIOS],
    ]
    return [words(table) for table in tables]


def in_nibbles(word: int) -> int:
    return int.from_bytes(word.to_bytes(8, "little").translate(bytes(TO_NIBBLES)), "little")


def linear_layer() -> list[list[list[list[int]]]]:
    """[input word][output byte] has what each leader adds, and what each member does."""
    return [
        [
            [
                words([TO_NIBBLES[table[PI.index(x)] >> 8 * byte & 255] for x in part])
                for part in (LEADERS, MEMBERS + [0])
            ]
            for byte in range(8)
        ]
        for table in lookup_tables()
    ]


def round_keys() -> list[list[list[int]]]:
    """The first block's keys for the long and the short digest, and then the iteration constants."""
    sets = [first_keys(0), first_keys(0x0101010101010101), iteration_constants() + [[0] * 8]]
    return [[list(map(in_nibbles, key)) for key in keys] for keys in sets]

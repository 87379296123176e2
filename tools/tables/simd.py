"""SIMD-512's number-theoretic transform, modulo 257."""


def power(exponent: int) -> int:
    return pow(41, exponent, 257)


def factors() -> list[list[list[int]]]:
    """[i][j] holds 41^(i * (j + 8k)) - 129 for k = 0 to 15: signed bytes, four to a word."""

    def word(i: int, first: int) -> int:
        return sum((power(i * (first + 8 * k)) - 129) % 256 << 8 * k for k in range(4))

    return [[[word(i, j + 32 * part) for part in range(4)] for j in range(8)] for i in range(32)]


def factors_by_byte() -> list[list[int]]:
    """[j][i] holds 41^(i * j), for the 64 bytes of a digest and then for the constant term."""
    return [[power(i * j) for i in range(32)] for j in [*range(64), 255]]


def last_block_pairs(message_bytes: int) -> list[int]:
    """The transform of the block that holds only the length, as simd_transform() leaves it."""
    terms = list(enumerate((8 * message_bytes).to_bytes(8, "little"))) + [(253, 1), (255, 1)]
    values = [(sum(x * power(i * j) for j, x in terms) + 128) % 257 for i in range(256)]
    return [values[i] | values[i + 128] << 16 for i in range(128)]


def last_block_words(message_bytes: int) -> list[list[int]]:
    """The same after simd_expanded_word(): for each round, a word for each two pairs."""
    pairs = last_block_pairs(message_bytes)
    low, high = [pair & 0xFFFF for pair in pairs], [pair >> 16 for pair in pairs]

    def words(firsts: list[int], seconds: list[int], factor: int) -> list[int]:
        return [
            (a - 128) * factor & 0xFFFF | ((b - 128) * factor & 0xFFFF) << 16 for a, b in zip(firsts, seconds)
        ]

    return [words(x[::2], x[1::2], 185) for x in (low, high)] + [
        words(low[i::2], high[i::2], 233) for i in (0, 1)
    ]


def matrix() -> list[list[int]]:
    """The factors less one for a 64-byte message, in 32 tiles of 8 columns of 16 words."""

    def column(i: int) -> list[int]:
        factors = bytes(power(i * (j or 255)) - 1 for j in range(64))
        return [int.from_bytes(factors[at : at + 4], "little") for at in range(0, 64, 4)]

    def value(tile: int, place: int) -> int:
        return tile // 4 * 16 + tile % 4 + place // 2 * 4 + place % 2 * 128

    return [[word for place in range(8) for word in column(value(tile, place))] for tile in range(32)]

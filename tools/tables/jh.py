"""JH's round constants and initial value: the specification's 4-bit form, carried over to bit slices."""

from math import isqrt

SBOXES = [[int(digit, 16) for digit in box] for box in ("904bdc3f1a26758e", "3c6d5719f204bae8")]
ROUNDS = 42


def permuted(items: list[int]) -> list[int]:
    swapped = [items[i ^ (i >> 1 & 1)] for i in range(len(items))]
    odd = swapped[1::2]
    return swapped[::2] + [odd[i ^ 1] for i in range(len(odd))]


def one_round(elements: list[int], constant_bits: list[int]) -> list[int]:
    def twice(x: int) -> int:
        return x << 1 ^ (x >> 3) * 0x13

    out = [SBOXES[bit][element] for element, bit in zip(elements, constant_bits)]
    for i in range(0, len(out), 2):
        out[i + 1] ^= twice(out[i])
        out[i] ^= twice(out[i + 1])
    return permuted(out)


def constant_bits() -> list[list[int]]:
    nibbles = [int(digit, 16) for digit in f"{isqrt(2 << 512):x}"[1:]]
    rounds = []
    for _ in range(ROUNDS):
        rounds.append([nibble >> shift & 1 for nibble in nibbles for shift in (3, 2, 1, 0)])
        nibbles = one_round(nibbles, [0] * 64)
    return rounds


def as_words(bits: list[int]) -> list[int]:
    data = int("".join(map(str, bits)), 2).to_bytes(len(bits) // 8, "big")
    return [int.from_bytes(data[at : at + 4], "little") for at in range(0, len(data), 4)]


# Where each element starts: 0 to 127 are the bits of the even slices, 128 to 255 those of the odd ones.
FIRST_PLACES = [i // 2 + i % 2 * 128 for i in range(256)]


def round_constants() -> list[list[int]]:
    """Each word's constants for the even and the odd rows lie together, so a GPU loads both at once."""
    rounds = []
    places = FIRST_PLACES
    for number, bits in enumerate(constant_bits()):
        words = as_words([bit for _, bit in sorted(zip(places, bits))])
        rounds.append([word for pair in zip(words[:4], words[4:]) for word in pair])
        places = permuted([place ^ (place >> 7) << number % 7 for place in places])
    return rounds


def initial_value() -> list[int]:
    """E8 of the digest length, 512, followed by zeros."""
    elements = [8 * (place == 6) for place in FIRST_PLACES]
    for bits in constant_bits():
        elements = one_round(elements, bits)
    in_place = [element for _, element in sorted(zip(FIRST_PLACES, elements))]
    return as_words([element >> shift & 1 for shift in (3, 2, 1, 0) for element in in_place])

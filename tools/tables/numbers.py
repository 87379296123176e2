"""Constants that are digits of well-known numbers, or the result of running a function on its parameters."""

PRIMES = [n for n in range(2, 410) if all(n % d for d in range(2, n))]


def root_fractions(count: int, degree: int, bits: int) -> list[int]:
    """The first bits of the fractional parts of the roots of the first primes, as SHA-2 uses."""

    def fraction(prime: int) -> int:
        root = 0
        for bit in reversed(range(bits + 8)):
            if (root | 1 << bit) ** degree <= prime << degree * bits:
                root |= 1 << bit
        return root % (1 << bits)

    return [fraction(prime) for prime in PRIMES[:count]]


def pi_words(count: int) -> list[int]:
    """The fractional part of pi in 64-bit words, by Machin's formula with one word to spare."""
    one = 1 << 64 * (count + 1)

    def arccot(x: int) -> int:
        return sum((1 - k % 2 * 2) * (one // pow(x, 2 * k + 1) // (2 * k + 1)) for k in range(16 * count))

    pi = 16 * arccot(5) - 4 * arccot(239)
    return [pi >> 64 * (count - i) & (1 << 64) - 1 for i in range(count)]


def keccak_round_constants() -> list[int]:
    constants = [0] * 24
    register = 1
    for step in range(24 * 7):
        constants[step // 7] |= (register & 1) << (1 << step % 7) - 1
        register = register << 1 ^ (register >> 7) * 0x171
    return constants


def cubehash_initial_value(digest_bytes: int) -> list[int]:
    a, b = [digest_bytes, 32, 16] + [0] * 13, [0] * 16
    for turn, a_swap, b_swap in [(7, 8, 2), (11, 4, 1)] * 160:
        sums = [(x + y) % (1 << 32) for x, y in zip(a, b)]
        a = [(a[i ^ a_swap] * 0x100000001 >> 32 - turn) % (1 << 32) ^ sums[i] for i in range(16)]
        b = [sums[i ^ b_swap] for i in range(16)]
    return a + b


def halves(words: list[int]) -> list[int]:
    """64-bit words as 32-bit ones, the high half first."""
    return [word >> shift & 0xFFFFFFFF for word in words for shift in (32, 0)]


def shabal_initial_value() -> list[int]:
    """A, B and C after the two blocks that count up from the digest's size in bits."""

    def turn(x: int, by: int) -> int:
        return x % (1 << 32) * 0x100000001 >> 32 - by

    a, b, c = [0] * 12, [0] * 16, [0] * 16
    for number in (-1, 0):
        m = [512 + 16 * (number + 1) + i for i in range(16)]
        a[:2] = a[0] ^ number, a[1] ^ number
        b = [turn(x + y, 17) for x, y in zip(b, m)]
        for j in range(48):
            u = (a[j % 12] ^ turn(a[(j - 1) % 12], 15) * 5 ^ c[(8 - j) % 16]) * 3
            a[j % 12] = u ^ b[(j + 13) % 16] ^ b[(j + 9) % 16] & ~b[(j + 6) % 16] ^ m[j % 16]
            b[j % 16] = ~turn(b[j % 16], 1) ^ a[j % 12]
        a = [x + sum(c[(j + 3) % 16] for j in range(i, 36, 12)) for i, x in enumerate(a)]
        b, c = [x - y for x, y in zip(c, m)], b
    return [x % (1 << 32) for x in a + b + c]

"""The tables of the functions that use the AES S-box."""


def multiply(a: int, b: int, modulus: int = 0x11B) -> int:
    """By default in AES's field, GF(2)[x] / (x^8 + x^4 + x^3 + x + 1)."""
    product = 0
    for bit in range(8):
        product ^= a * (b >> bit & 1)
        a = a << 1 ^ (a >> 7) * modulus
    return product


def sbox() -> list[int]:
    powers = [1]
    while len(powers) < 255:
        powers.append(multiply(powers[-1], 3))
    inverses = {0: 0} | {power: powers[-i] for i, power in enumerate(powers)}
    doubled = [inverses[byte] * 0x101 for byte in range(256)]
    return [(x ^ x >> 4 ^ x >> 5 ^ x >> 6 ^ x >> 7 ^ 0x63) & 255 for x in doubled]


def column_table(matrix_column: list[int]) -> list[int]:
    """What a byte of row 0 adds to its column after substitution and mixing; row 0 is the low byte."""
    return [sum(multiply(s, factor) << 8 * row for row, factor in enumerate(matrix_column)) for s in sbox()]


def groestl512_constants() -> list[list[list[int]]]:
    """By round and column, the low half of P's constant and the high half of Q's; then zeros."""
    p = [[column << 4 | number for column in range(16)] for number in range(14)]
    q = [[0xFFFFFFFF ^ byte << 24 for byte in row] for row in p]
    return [rows + [[0] * 16] for rows in (p, q)]

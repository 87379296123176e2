"""Tiger's S-boxes, by the procedure of its authors: the function, with the boxes so far, shuffles them."""

import struct

MASK = (1 << 64) - 1
SEED = struct.unpack("<8Q", b"Tiger - A Fast New Hash Function, by Ross Anderson and Eli Biham")


def schedule() -> list[int]:
    """The 24 words that the rounds take from the seed."""
    x = list(SEED)
    for step in list(range(16)) * 2:
        older = ~x[-2] & MASK
        tweak = {0: 0xA5A5A5A5A5A5A5A5, 15: 0x0123456789ABCDEF}.get(
            step, older << 19 if step % 2 else older >> 23
        )
        x.append((x[-8] - (x[-1] ^ tweak), x[-8] ^ x[-1], x[-8] + x[-1])[step % 3] & MASK)
    return x[:8] + x[16:24] + x[32:]


def compress(state: list[int], words: list[int], boxes: list[list[int]]) -> list[int]:
    a, b, c = state
    for number, word in enumerate(words):
        c ^= word
        k = c.to_bytes(8, "little")
        a -= boxes[0][k[0]] ^ boxes[1][k[2]] ^ boxes[2][k[4]] ^ boxes[3][k[6]]
        b += boxes[3][k[1]] ^ boxes[2][k[3]] ^ boxes[1][k[5]] ^ boxes[0][k[7]]
        a, b, c = b * (5 + number // 8 * 2) & MASK, c, a & MASK
    return [a ^ state[0], b - state[1] & MASK, c + state[2] & MASK]


def sboxes() -> list[list[int]]:
    boxes = [[i * 0x0101010101010101 for i in range(256)] for _ in range(4)]
    state, words = [0x0123456789ABCDEF, 0xFEDCBA9876543210, 0xF096A5B4C3B2E187], schedule()
    for step in range(5 * 256 * 4):
        if step % 3 == 0:
            state = compress(state, words, boxes)
        box, i = boxes[step % 4], step // 4 % 256
        for column, other in enumerate(state[step % 3].to_bytes(8, "little")):
            difference = (box[i] ^ box[other]) & 255 << 8 * column
            box[i] ^= difference
            box[other] ^= difference
    return boxes

"""Luffa's step constants."""

# Each of the five permutations has two lines: what its word 0 gets in the eight steps, and its word 4.
CONSTANTS = """
303994a6 c0e65299 6cc33a12 dc56983e 1e00108f 7800423d 8f5b7882 96e1db12
e0337818 441ba90d 7f34d442 9389217f e5a8bce6 5274baf4 26889ba7 9a226e9d
b6de10ed 70f47aae 0707a3d4 1c1e8f51 707a3d45 aeb28562 baca1589 40a46f3e
01685f3d 05a17cf4 bd09caca f4272b28 144ae5cc faa7ae2b 2e48f1c1 b923c704
fc20d9d2 34552e25 7ad8818f 8438764a bb6de032 edb780c8 d9847356 a2c78434
e25e72c1 e623bb72 5c58a4a4 1e38e2e7 78e38b9d 27586719 36eda57f 703aace7
b213afa5 c84ebe95 4e608a22 56d858fe 343b138f d0ec4e3d 2ceb4882 b3ad2208
e028c9bf 44756f91 7e8fce32 956548be fe191be2 3cb226e5 5944a28e a1c4c355
f0d2e9e3 ac11d7fa 1bcb66f2 6f2d9bc9 78602649 8edae952 3b6ba548 edae9520
5090d577 2d1925ab b46496ac d1925ab0 29131ab6 0fc053c3 3f014f0c fc053c31
"""


def step_constants() -> list[list[list[int]]]:
    """[step][permutation]. Word 4's is added before its last rotation, which brings it into word 0 too."""
    words = [int(word, 16) for word in CONSTANTS.split()]

    def moved(first: int, second: int) -> list[int]:
        early = second >> 1 | (second & 1) << 31
        return [first ^ early, early]

    return [[moved(words[at], words[at + 8]) for at in range(step, 80, 16)] for step in range(8)]

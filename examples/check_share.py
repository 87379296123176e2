"""Checks one share, as a pool would: python3 check_share.py ALGORITHM HEADER_HEX DIFFICULTY

It exits with 0 for a good share, 1 for one below the difficulty, and 2 for bad input.
"""

import argparse
import ctypes
from ctypes import c_bool, c_char_p, c_double, c_size_t, c_void_p

library = ctypes.CDLL("libhashlode.so.0")
library.hashlode_last_error.restype = c_char_p
library.hashlode_algorithm_find.argtypes = [ctypes.POINTER(c_void_p), c_char_p]
library.hashlode_hash.argtypes = [c_void_p, c_char_p, c_char_p, c_size_t]
library.hashlode_meets_difficulty.argtypes = [c_void_p, c_char_p, c_double]
library.hashlode_meets_difficulty.restype = c_bool
library.hashlode_difficulty.argtypes = [c_void_p, c_char_p]
library.hashlode_difficulty.restype = c_double


def check(status: int) -> None:
    if status != 0:
        raise ValueError(library.hashlode_last_error().decode(errors="replace"))


def judge(name: str, header: bytes, difficulty: float) -> tuple[bool, float]:
    """Whether the share meets the difficulty, and the highest that it does meet."""
    algorithm, digest = c_void_p(), ctypes.create_string_buffer(32)
    check(library.hashlode_algorithm_find(ctypes.byref(algorithm), name.encode()))
    check(library.hashlode_hash(algorithm, digest, header, len(header)))
    good = library.hashlode_meets_difficulty(algorithm, digest, difficulty)
    return good, library.hashlode_difficulty(algorithm, digest)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("algorithm")
    parser.add_argument("header", type=bytes.fromhex)
    parser.add_argument("difficulty", type=float)
    arguments = parser.parse_args()
    try:
        good, reached = judge(arguments.algorithm, arguments.header, arguments.difficulty)
    except ValueError as error:
        parser.error(str(error))
    print(f"{'accepted' if good else 'rejected'}: difficulty {reached:.6g}")
    return 0 if good else 1


if __name__ == "__main__":
    raise SystemExit(main())

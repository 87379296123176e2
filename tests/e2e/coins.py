"""The rules of a few coins, written apart from hashlode's own. Hashes that Python lacks come from the
library's scalar code, which the known answers vouch for."""

import hashlib
import subprocess
from dataclasses import dataclass
from typing import Callable

from tests.e2e.harness import BUILD

Hash = Callable[[bytes], bytes]


def sha256d(message: bytes) -> bytes:
    return hashlib.sha256(hashlib.sha256(message).digest()).digest()


def scrypt(header: bytes) -> bytes:
    return hashlib.scrypt(header, salt=header, n=1024, r=1, p=1, dklen=32)


def borrowed(algorithm: str, role: str) -> Hash:
    def compute(message: bytes) -> bytes:
        return subprocess.check_output([BUILD / "scalar_hash", algorithm, role], input=message)

    return compute


def swap_words(data: bytes) -> bytes:
    return b"".join(data[at : at + 4][::-1] for at in range(0, len(data), 4))


@dataclass(frozen=True)
class Coin:
    proof: Hash
    tree: Hash = sha256d
    factor: int = 1
    ignores_branches: bool = False
    sends_header_order: bool = False
    has_vote: bool = False
    has_claim: bool = False

    def meets(self, header: bytes, target: int) -> bool:
        return int.from_bytes(self.proof(header), "little") <= target

    def join(self, left: bytes, right: bytes) -> bytes:
        return self.tree(left + (left if self.ignores_branches else right))


HEAVY_TREE = borrowed("heavy", "tree")
COINS = {
    "sha256d": Coin(sha256d),
    "scrypt": Coin(scrypt, factor=65536),
    "x11": Coin(borrowed("x11", "proof")),
    "quark": Coin(borrowed("quark", "proof")),
    "heavy": Coin(borrowed("heavy", "proof"), HEAVY_TREE, sends_header_order=True, has_vote=True),
    "mjollnir": Coin(borrowed("mjollnir", "proof"), HEAVY_TREE, sends_header_order=True),
    "lbry": Coin(borrowed("lbry", "proof"), factor=256, has_claim=True),
    "neoscrypt": Coin(borrowed("neoscrypt", "proof"), factor=65536),
    "gostd": Coin(borrowed("gostd", "proof"), borrowed("gostd", "tree"), ignores_branches=True),
}

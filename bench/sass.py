"""Counts the instructions that a kernel runs for one item, from its machine code alone."""

import operator
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

INSTRUCTION = re.compile(r"^\s+/\*([0-9a-f]{4,})\*/\s+(?:@(\S+)\s+)?(\S+)\s*([^;]*?)\s*;", re.MULTILINE)
INSTRUCTION_BYTES = 16

# The pipe of each instruction, by the start of its name, and the slots that it takes there.
PIPES = [
    (r"IMAD\.(WIDE|HI)", {"multiplier": 2, "alu": 1}),
    (r"IMAD|IDP|HFMA2|FMUL|FFMA|FADD|VIADD", {"multiplier": 1}),
    (r"(LDS|STS)\S*\.128", {"shared": 4}),
    (r"(LDS|STS)\S*\.64", {"shared": 2}),
    (r"LDS|STS|SHFL", {"shared": 1}),
    (r"LOP3|SHF|PRMT|IADD3|SEL|LEA|MOV|ISETP|PLOP3|SGXT|BMSK|V?IMNMX", {"alu": 1}),
]
COMPARISONS = {"EQ": "eq", "NE": "ne", "LT": "lt", "LE": "le", "GT": "gt", "GE": "ge"}


@dataclass
class Instruction:
    guard: str
    name: str
    operands: list[str]


class Counters:
    """The registers and predicates whose values follow from constants, which is enough to follow loops."""

    def __init__(self) -> None:
        self.known = {"RZ": 0, "URZ": 0, "PT": 1, "UPT": 1}

    def value(self, operand: str) -> int | None:
        if re.fullmatch(r"-?0x[0-9a-f]+", operand):
            return int(operand, 16) % 2**32
        value = self.known.get(operand.lstrip("!-").removesuffix(".reuse"))
        if value is None:
            return None
        return {"!": 1 - value, "-": -value % 2**32}.get(operand[0], value)

    def result(self, name: list[str], operands: list[str]) -> int | None:
        sources = [self.value(operand) for operand in operands if not re.match(r"!?U?P", operand)]
        if name[0] == "PLOP3" and operands[4] == "0x80":
            return self.value(operands[3])
        values = [value for value in sources if value is not None]
        if len(values) < len(sources) or "X" in name or "EX" in name:
            return None
        if name[0] in ("MOV", "IADD3", "VIADD"):
            return sum(values) % 2**32
        if name[0] == "IMAD":
            return (values[0] * values[1] + values[2]) % 2**32
        if name[0] == "HFMA2" and operands[-2:] == ["0", "0"]:
            return 0
        if name[0] == "ISETP":
            signed = values if "U32" in name else [value - (value >> 31 << 32) for value in values]
            return int(getattr(operator, COMPARISONS[name[1]])(*signed))
        return None

    def run(self, instruction: Instruction, surely: bool) -> None:
        written, *operands = instruction.operands
        name = instruction.name.removeprefix("U").split(".")
        if written in ("RZ", "URZ", "PT", "UPT"):
            return
        result = 0 if operands[-2:] in (["0", "0"], ["SRZ"]) else self.result(name, operands)
        if result is not None and surely:
            self.known[written] = result
        else:
            self.known.pop(written, None)


def disassemble(image: Path, kernel: str) -> list[Instruction]:
    command = ["cuobjdump", "-sass", "-arch", "sm_90", "-fun", kernel, str(image)]
    text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [Instruction(guard, name, rest.split(", ")) for _, guard, name, rest in INSTRUCTION.findall(text)]


def trace(code: list[Instruction]) -> Iterator[Instruction]:
    """One pass. A branch on data falls through, until meeting it again shows that it leaves a loop."""
    counters, undecided, at = Counters(), set(), 0
    returns: list[int] = []
    while True:
        instruction = code[at]
        yield instruction
        guard = counters.value(instruction.guard or "PT")
        if not instruction.name.startswith(("BRA", "EXIT", "CALL", "RET")):
            if guard != 0:
                counters.run(instruction, guard == 1)
        elif instruction.name.startswith("CALL"):
            returns.append(at + 1)
            at = int(instruction.operands[0], 16) // INSTRUCTION_BYTES - 1
        elif instruction.name.startswith("RET"):
            at = returns.pop() - 1
        elif instruction.name == "EXIT":
            if guard == 1 or at in undecided:
                return
            undecided.add(at)
        else:
            *conditions, address = instruction.operands
            target = int(address, 16) // INSTRUCTION_BYTES
            is_sure = guard == 1 and all(counters.value(condition) == 1 for condition in conditions)
            if is_sure or (guard is None and not conditions and at in undecided and target > at):
                at = target
                continue
            undecided.add(at)
        at += 1


def one_hash(code: list[Instruction]) -> list[Instruction]:
    """Without the filling of tables, which a block does once, before its first barrier."""
    run = list(trace(code))
    return run[next((at for at, each in enumerate(run) if each.name.startswith("BAR")), 0) :]


def bank_conflicts(code: list[Instruction]) -> int:
    """Instructions that read three registers from one of the two banks, which costs a cycle."""
    conflicts = 0
    kept: dict[tuple[int, int], int | None] = {}  # the reuse cache, by operand and bank
    for instruction in one_hash(code):
        reads = [0, 0]
        sources = [operand for operand in instruction.operands[1:] if not re.match(r"!?U?P", operand)]
        for place, operand in enumerate(sources):
            if register := re.search(r"(?<![US])R(\d+)", operand):
                number = int(register[1])
                reads[number % 2] += kept.get((place, number % 2)) != number
                kept[place, number % 2] = number if "reuse" in operand else None
        conflicts += max(reads) > 2
    return conflicts


def count(code: list[Instruction]) -> Counter[str]:
    """Slots by pipe, all instructions under "issue", and bank conflicts."""
    slots = Counter(conflicts=bank_conflicts(code))
    for name, times in Counter(instruction.name for instruction in one_hash(code)).items():
        pipes: dict[str, int] = next((each for pattern, each in PIPES if re.match(pattern, name)), {})
        slots.update({pipe: times * each for pipe, each in {**pipes, "issue": 1}.items()})
    return slots

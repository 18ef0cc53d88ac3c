"""Seeded changes to one side of a port. They go by lines and tokens, and know nothing of how akin
finds drift. Lines keep their numbers."""

import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Sequence, TypeVar

from ported import is_comment, read_tokens

REMOVAL = "function"
EDITS = ["constant", "operator", "branch", "statement"]
REMOVED_SHARE, EDITED_SHARE = 0.1, 0.5

OPERATORS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "+": "-", "-": "+", "==": "!="}
OPERATORS |= {"!=": "==", "===": "!==", "!==": "===", "&&": "||", "||": "&&"}
OPERATORS |= {"and": "or", "or": "and"}
SIMPLE = re.compile(r"\s*(?!return|throw|raise|assert)[\w.@>-]+(\(.*\)| [-+]?= .*[\w)\]]);?\s*")


class Located(Protocol):
    @property
    def place(self) -> tuple[str, int]:
        ...

    @property
    def last_line(self) -> int:
        ...


F = TypeVar("F", bound=Located)

Edit = tuple[int, int, str]  # The first line, from 0, one past the last, and their new text.


@dataclass(frozen=True)
class Change:
    kind: str
    line: str  # The first that it changed, as it was.


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def replacements(kind: str, lines: list[str], masks: list[str], at: int) -> list[Edit]:
    numbers = r"(?<![\w.])\d+(?![\w.])"
    operators = "(?<= )(" + "|".join(map(re.escape, OPERATORS)) + ")(?= )"
    edits = []
    for found in re.finditer(numbers if kind == "constant" else operators, masks[at]):
        new = str(int(found[0]) + 1) if kind == "constant" else OPERATORS[found[0]]
        if new != "-" or '"' not in masks[at]:
            edits.append((at, at + 1, lines[at][: found.start()] + new + lines[at][found.end() :]))
    return edits


def lone_branch(masks: list[str], at: int) -> list[Edit]:
    """An `if` with no `else`, which is not alone in its block."""
    if not re.match(r"\s*if\b", masks[at]):
        return []
    level, end = indent(masks[at]), at + 1
    while end < len(masks) and (not masks[end].strip() or indent(masks[end]) > level):
        end += 1
    if end < len(masks) and indent(masks[end]) == level and masks[end].strip() in ("}", "end"):
        end += 1
    text, rest = "".join(masks[at:end]), "\n".join(masks[end : end + 8]).lstrip("\n")
    if text.count("{") != text.count("}") or re.match(r"\s*(\{|else|elif|elsif)", rest):
        return []
    return [] if is_alone(masks, at, end) else [(at, end, "")]


def is_alone(masks: list[str], at: int, end: int) -> bool:
    before = next((line for line in reversed(masks[:at]) if line.strip()), "")
    after = next((line for line in masks[end:] if line.strip()), "")
    return indent(before) < indent(masks[at]) > indent(after)


def edits_at(kind: str, lines: list[str], masks: list[str], first: int, at: int) -> list[Edit]:
    if masks[at].lstrip().startswith("#"):
        return []
    if kind == "branch":
        return lone_branch(masks, at)
    if kind != "statement":
        return replacements(kind, lines, masks, at)
    target = re.match(r"\s*(\w+) = ", masks[at])
    if target and not re.search(rf"\b{target[1]}\b", "\n".join(masks[first:at])):
        return []  # Without its first value, the code would not run.
    is_whole = SIMPLE.fullmatch(masks[at]) and masks[at].count("(") == masks[at].count(")")
    continues = masks[at - 1].rstrip().endswith(tuple(",(+=&|\\"))
    return [(at, at + 1, "")] if is_whole and not (continues or is_alone(masks, at, at + 1)) else []


def masked_lines(tree: Path, build: Path) -> dict[str, list[str]]:
    """Each file with its comments blanked, and quotes in place of its strings."""
    files = {}
    for path, tokens in read_tokens(tree, build).items():
        pieces = []
        for i, (kind, text) in enumerate(tokens):
            filler = " " if is_comment(tokens, i, path) else '"' if kind == "string" else None
            pieces.append(re.sub(".", filler, text) if filler else text)
        files[str(path)] = "".join(pieces).split("\n")
    return files


def plant(
    tree: Path, functions: Sequence[F], kinds: list[str], rng: random.Random, build: Path
) -> dict[F, Change]:
    """Makes one change in each of the first functions."""
    masked = masked_lines(tree, build)
    share = REMOVED_SHARE if kinds == [REMOVAL] else EDITED_SHARE
    made = {}
    for function in functions[: round(share * len(functions))]:
        (path, first), end = function.place, function.last_line
        lines = (tree / path).read_text().split("\n")
        choices = {REMOVAL: [(first - 1, end, "")]}
        if kinds != [REMOVAL]:
            choices = {
                kind: [
                    e
                    for at in range(first, end)
                    for e in edits_at(kind, lines, masked[path], first - 1, at)
                ]
                for kind in kinds
            }
        if possible := [kind for kind in kinds if choices[kind]]:
            kind = rng.choice(possible)
            start, stop, text = rng.choice(choices[kind])
            made[function] = Change(kind, f"{lines[start].strip()} -> {text.strip()}")
            lines[start:stop] = [text] * (stop - start)
            (tree / path).write_text("\n".join(lines))
    return made

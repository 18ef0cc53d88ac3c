#!/usr/bin/env python3
"""Changes a copy of a source tree in seeded ways, and counts what the gate of `akin clones` says.

Each trial changes many classes at once, no two of them in one file.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

TRIALS = 150


@dataclass(frozen=True)
class Copy:
    file: str
    first: int
    last: int
    is_new: bool


@dataclass(frozen=True)
class Class:
    copies: list[Copy]
    kind: str
    unit: str
    is_new: bool
    has_drifted: bool

    @property
    def files(self) -> set[str]:
        return {copy.file for copy in self.copies}


class Checkout:
    """A copy of the tree with one commit, and a baseline of its clones."""

    def __init__(self, akin: Path, tree: Path, scratch: Path) -> None:
        self.root = scratch / "tree"
        shutil.copytree(tree, self.root / "src", ignore=shutil.ignore_patterns(".*", "*.pyc"))
        self.command = [str(akin.resolve()), "clones", ".", "--cache", str(scratch / "cache")]
        self.baseline = ["--baseline", str(scratch / "baseline")]
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("-c", "user.name=Sample", "-c", "user.email=", "commit", "-qm", "Start")
        self.classes = self.search(*self.baseline, "--update-baseline")

    def git(self, *words: str) -> None:
        subprocess.run(["git", *words], cwd=self.root, check=True)

    def search(self, *options: str) -> list[Class]:
        """Also undoes all changes."""
        done = subprocess.run(
            [*self.command, "--format", "json", *options],
            cwd=self.root,
            check=True,
            capture_output=True,
        )
        self.git("checkout", "-q", ".")
        self.git("clean", "-qdf")
        return [
            Class(
                [Copy(c["file"], c["first_line"], c["last_line"], c["new"]) for c in k["clones"]],
                k["kind"],
                k["unit"],
                k["new"],
                k["drift"] is not None,
            )
            for k in json.loads(done.stdout)["classes"]
        ]

    def lines(self, file: str) -> list[bytes]:
        return (self.root / file).read_bytes().splitlines(keepends=True)

    def write(self, file: str, lines: list[bytes]) -> None:
        (self.root / file).write_bytes(b"".join(lines))

    def choose(self, seed: int, fits: Callable[[Class], bool]) -> list[Class]:
        chosen: list[Class] = []
        used: set[str] = set()
        for each in random.Random(seed).sample(self.classes, len(self.classes)):
            if len(chosen) < TRIALS and fits(each) and not used & each.files:
                chosen.append(each)
                used |= each.files
        return chosen

    def insert_call(self, copy: Copy, offset: int) -> None:
        lines = self.lines(copy.file)
        after = lines[copy.first - 1 + offset]
        indent = after[: len(after) - len(after.lstrip())]
        lines.insert(copy.first + offset, indent + b"check_limit(state, 3);\n")
        self.write(copy.file, lines)

    def inner_statement(self, copy: Copy) -> int:
        """How far into the copy an assignment on one line stands, or 0 if it has none."""
        inner = self.lines(copy.file)[copy.first : copy.last - 1]
        assignment = re.compile(rb"\s+\w[\w. ]* :?= [^(\[{\"'`]*(\([^()]*\))?[\w;]*\n")
        return next((i + 1 for i, line in enumerate(inner) if assignment.fullmatch(line)), 0)


def show(what: str, count: int, total: int) -> None:
    print(f"{what}: {count} of {total}")


def show_new(what: str, classes: list[Class]) -> None:
    show(f"classes called new after {what}", sum(each.is_new for each in classes), len(classes))


def count_hits(chosen: list[Class], told: list[Class]) -> int:
    files = {file for each in told for file in each.files}
    return sum(bool(each.files & files) for each in chosen)


def move_everything(checkout: Checkout) -> None:
    for file in {file for each in checkout.classes for file in each.files}:
        checkout.write(file, [b"\n\n\n", *checkout.lines(file)])
    (checkout.root / "src").rename(checkout.root / "lib")
    show_new("every file and line moved", checkout.search(*checkout.baseline))


def rename_everything(checkout: Checkout) -> None:
    for file in {file for each in checkout.classes for file in each.files}:
        old = checkout.lines(file)
        checkout.write(file, [re.sub(rb"\b(err|name|value|i|x)\b", rb"\1_2", line) for line in old])
    show_new("five common names changed everywhere", checkout.search(*checkout.baseline))


def delete_files(checkout: Checkout, seed: int) -> None:
    """What is left forms other classes, with other edges and scores."""
    found: list[Class] = []
    files = sorted(file for file in (checkout.root / "src").rglob("*") if file.is_file())
    for one_in in 2, 5, 20:
        for file in random.Random(seed).sample(files, len(files) // one_in):
            file.unlink()
        found += checkout.search(*checkout.baseline)
    show_new("a half, a fifth and a twentieth of the files went", found)


def edit_twins(checkout: Checkout, seed: int) -> None:
    def fits(each: Class) -> bool:
        is_pair = len(each.copies) == len(each.files) == 2 and each.kind != "same-behaviour"
        return is_pair and checkout.inner_statement(each.copies[0]) > 0

    chosen = checkout.choose(seed, fits)
    for options in checkout.baseline, ["--since", "HEAD"]:
        for each in chosen:
            checkout.insert_call(each.copies[0], checkout.inner_statement(each.copies[0]))
        found = checkout.search(*options)
        new = count_hits(chosen, [each for each in found if each.is_new])
        show(f"{options[0]}: called new after an edit to one twin", new, len(chosen))
    drifted = count_hits(chosen, [each for each in found if each.has_drifted])
    show("--since: told that only one twin was changed", drifted, len(chosen))


def edit_both_twins(checkout: Checkout, seed: int) -> None:
    def fits(each: Class) -> bool:
        is_pair = len(each.copies) == len(each.files) == 2 and each.kind != "same-behaviour"
        return is_pair and all(map(checkout.inner_statement, each.copies))

    chosen = checkout.choose(seed, fits)
    for copy in (copy for each in chosen for copy in each.copies):
        checkout.insert_call(copy, checkout.inner_statement(copy))
    new = [each for each in checkout.search(*checkout.baseline) if each.is_new]
    show("--baseline: called new after an edit to both twins", count_hits(chosen, new), len(chosen))


def paste(checkout: Checkout, seed: int) -> None:
    chosen = checkout.choose(seed, lambda each: each.unit == "function")
    for options in checkout.baseline, ["--since", "HEAD"]:
        for each in chosen:
            copy = each.copies[0]
            lines = checkout.lines(copy.file)
            checkout.write(copy.file, [*lines[: copy.last], *lines[copy.first - 1 :]])
        new = [copy for each in checkout.search(*options) for copy in each.copies if copy.is_new]
        caught = len({each.copies[0].file for each in chosen} & {copy.file for copy in new})
        show(f"{options[0]}: caught one more copy of a known clone", caught, len(chosen))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--akin", type=Path, default=Path("build/akin"))
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        checkout = Checkout(arguments.akin, arguments.tree, Path(scratch))
        show_new("no change", checkout.search(*checkout.baseline))
        move_everything(checkout)
        rename_everything(checkout)
        delete_files(checkout, arguments.seed)
        edit_twins(checkout, arguments.seed)
        edit_both_twins(checkout, arguments.seed)
        paste(checkout, arguments.seed)


if __name__ == "__main__":
    main()

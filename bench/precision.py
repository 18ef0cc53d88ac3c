#!/usr/bin/env python3
"""Draws findings at random from the default output of `akin clones`, and counts their verdicts.

A finding is a class outside tests. It is judged by its first copy and one other, drawn too. The
draw goes by a seeded hash of the places, so a small change to akin replaces only a few findings.
Those that the file of verdicts lacks are printed, as a difference of the two copies, to be judged.
"""

import argparse
import csv
import difflib
import hashlib
import json
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Finding:
    first: str  # PATH:FIRST-LAST, below the tree.
    other: str
    unit: str
    kind: str
    copies: int


def lot(seed: int, place: str) -> bytes:
    return hashlib.sha256(f"{seed} {place}".encode()).digest()


def finding_of(found: dict[str, Any], tree: Path, seed: int) -> Finding:
    places = [
        f"{Path(clone['file']).relative_to(tree)}:{clone['first_line']}-{clone['last_line']}"
        for clone in found["clones"]
    ]
    other = min(range(1, len(places)), key=lambda i: lot(seed, places[i]))
    kind = found["clones"][other]["kind"]
    return Finding(places[0], places[other], found["unit"], kind, len(places))


def draw(akin: Path, tree: Path, seed: int) -> list[Finding]:
    """All findings, in the order in which they are drawn."""
    command: list[str | Path] = [akin, "clones", "--all", "--format", "json", tree]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    findings = [finding_of(c, tree, seed) for c in report["classes"] if not c["in_tests"]]
    return sorted(findings, key=lambda finding: lot(seed, f"{finding.first} {finding.other}"))


def read_verdicts(path: Path) -> dict[tuple[str, str], bool]:
    with path.open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {(row["first"], row["other"]): row["duplicate"] == "yes" for row in rows}


def lines_at(tree: Path, place: str) -> list[str]:
    path, _, lines = place.rpartition(":")
    first, last = map(int, lines.split("-"))
    text = (tree / path).read_text(encoding="utf-8", errors="replace")
    return [line.strip() for line in text.split("\n")[first - 1 : last]]


def show(tree: Path, finding: Finding) -> None:
    print(f"\n{finding.first}\t{finding.other}\t{finding.unit}\t{finding.kind}\t{finding.copies}")
    for line in difflib.ndiff(lines_at(tree, finding.first), lines_at(tree, finding.other)):
        if not line.startswith("?"):
            print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument(
        "verdicts", type=Path, nargs="?", help="a file in bench/precision; model-labelled"
    )
    parser.add_argument("--seed", type=int, default=32)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    arguments = parser.parse_args()
    tree = arguments.tree.resolve()
    findings = draw(arguments.build / "akin", tree, arguments.seed)
    verdicts = read_verdicts(arguments.verdicts) if arguments.verdicts else {}

    drawn = findings[: arguments.count]
    judged: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for finding in drawn:
        verdict = verdicts.get((finding.first, finding.other))
        if verdict is None:
            show(tree, finding)
        else:
            judged[f"{finding.unit}, {finding.kind}"] += 1
            right[f"{finding.unit}, {finding.kind}"] += verdict
    print(f"\nDrew {len(drawn)} of {len(findings)}; {len(drawn) - judged.total()} lack a verdict")
    for group in sorted(judged):
        print(f"{right[group]:4} of {judged[group]:3}  {group}")
    print(f"{right.total():4} of {judged.total():3}  ARE DUPLICATES")


if __name__ == "__main__":
    main()

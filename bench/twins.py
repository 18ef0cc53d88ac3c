#!/usr/bin/env python3
"""Measures the twins that the default `akin clones` finds, on programs that are grouped by problem
and that the model was not trained on."""

import argparse
import itertools
import json
import lzma
import tempfile
from collections import Counter
from pathlib import Path

from planted import ROOT, run_akin

SETS = {
    "GeeksforGeeks": "train/gfg.jsonl.xz",
    "Rosetta Code": "bench/rosetta-needle/*.jsonl.xz",
    "AtCoder": "bench/atcoder-needle/*.jsonl.xz",
}
SUFFIXES = {"csharp": "cs", "javascript": "js", "kotlin": "kt", "python": "py", "ruby": "rb"}


def write_programs(files: list[Path], folder: Path) -> dict[str, str]:
    """One program for each problem and language. Returns the problem of each path."""
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for file in files:
        with lzma.open(file) as lines:
            rows |= {(row["problem"], row["lang"]): row for row in map(json.loads, lines)}
    problems = {}
    for number, ((problem, language), row) in enumerate(rows.items()):
        path = folder / f"{number}.{SUFFIXES.get(language, language)}"
        path.write_text(row["code"], encoding="utf-8")
        problems[str(path)] = problem
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train/ and bench/")
    parser.add_argument("--akin", type=Path, default=ROOT / "build" / "akin")
    arguments = parser.parse_args()
    print("| Set | Programs | Listed with a twin | Pairs that are right |")
    for name, pattern in SETS.items():
        with tempfile.TemporaryDirectory() as folder:
            problems = write_programs(sorted(arguments.data.glob(pattern)), Path(folder))
            classes = run_akin(arguments.akin, Path(folder), "--unit", "function")
        pairs = {
            pair
            for found in classes
            for pair in itertools.combinations(sorted({place.path for place in found}), 2)
            if Path(pair[0]).suffix != Path(pair[1]).suffix
        }
        right = [(a, b) for a, b in pairs if problems[a] == problems[b]]
        with_twins = sum(count for count in Counter(problems.values()).values() if count > 1)
        recall = len({*itertools.chain(*right)}) / with_twins
        print(f"| {name} | {len(problems)} | {recall:.2f} | {len(right) / len(pairs):.2f} |")


if __name__ == "__main__":
    main()

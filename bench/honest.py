#!/usr/bin/env python3
"""Counts the pairs that `akin check` flags among the originals of the disguise benchmarks."""

import argparse
import tempfile
from pathlib import Path

from classes import BENCHMARKS, benchmark, originals
from timing import BUILD, output_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds bench/")
    data = parser.parse_args().data
    flags = []
    for name in (name for name in BENCHMARKS if name.startswith("disguise")):
        for honest in map(originals, benchmark(data, name)):
            with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
                honest.write(Path(file.name))
                rows = output_of([BUILD / "akin", "check", file.name, "--all", "--format", "tsv"])
            flags += [row.split("\t")[3] == "1" for row in rows.splitlines()]
    print(f"{sum(flags)} flags in {len(flags)} pairs")


if __name__ == "__main__":
    main()

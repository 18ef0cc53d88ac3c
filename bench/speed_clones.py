#!/usr/bin/env python3
"""Times `akin clones` against parsing alone, on two files, and on 100,000 programs.

Run `make bench` first. Times are of the whole process; see timing.py.
"""

import argparse
import itertools
import lzma
import os
import tempfile
from pathlib import Path

from timing import BUILD, Command, measure, show, show_ratio, take_turns

LARGE_SETS = ("atcoder", "codejam", "rosetta", "llm-rewrites", "mbxp", "gfg", "codexglue")


def write_programs(path: Path, data: Path, count: int) -> None:
    sets = (lzma.open(data / "train" / f"{name}.jsonl.xz") for name in LARGE_SETS)
    with path.open("wb") as out:
        out.writelines(itertools.islice(itertools.chain.from_iterable(sets), count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the programs, a file each")
    parser.add_argument("data", type=Path, nargs="?", help="holds train/, for the large run")
    parser.add_argument("--build", type=Path, default=BUILD)
    parser.add_argument("--rounds", type=int, default=15)
    arguments = parser.parse_args()
    clones: Command = [arguments.build / "akin", "clones", "--unit", "file", "--format", "tsv"]
    parse: Command = [arguments.build / "bench" / "bench-parse_only", arguments.folder]
    programs = sorted(arguments.folder.iterdir(), key=os.path.getsize)
    print(f"{len(programs)} programs, {len(os.sched_getaffinity(0))} cores")

    two = programs[len(programs) // 2 :][:2]
    whole, parsing, pair = take_turns(
        [[*clones, "--all", arguments.folder], parse, [*clones, *two]], arguments.rounds
    )
    show_ratio("akin clones --all over parsing alone", whole, parsing)
    show("Two files, with the model's load", f"{1000 * pair.seconds:.1f} ms")
    if arguments.data:
        with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
            write_programs(Path(file.name), arguments.data, 100_000)
            large = measure([*clones, file.name])
        show("100,000 programs", f"{large.seconds:.1f} s", f"({large.megabytes:.0f} MB)")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times `akin clones` on a tree: fragments against jscpd, the default run against parsing alone,
and a second run after one file changed.

Run `make bench` first. Times are of the whole process; see timing.py. The tree is copied first.
"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from timing import BUILD, Command, Cost, measure, show, show_ratio, take_turns

CODE = {".java", ".go", ".py", ".c", ".js", ".ts", ".rs"}


def show_memory(label: str, cost: Cost) -> None:
    show(f"Peak memory of {label}", f"{cost.megabytes:.0f} MB")


def run_after_a_change(command: Command, file: Path) -> Cost:
    """The file gains tokens, so that no cache can know it."""
    with file.open("a", encoding="utf-8") as out:
        out.write("\n;\n")
    return measure(command)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("jscpd", nargs="*", help="the command that runs it; none to do without")
    parser.add_argument("--build", type=Path, default=BUILD)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(shutil.copytree(arguments.tree, Path(scratch) / "tree", symlinks=True))
        files = sorted(
            (p for p in tree.rglob("*") if p.suffix in CODE and p.is_file()), key=os.path.getsize
        )
        print(f"{len(os.sched_getaffinity(0))} cores")
        clones: Command = [arguments.build / "akin", "clones", tree]
        fragments, both, parsing = take_turns(
            [
                [*clones, "--no-cache", "--unit", "fragment"],
                [*clones, "--no-cache"],
                [arguments.build / "bench" / "bench-parse_only", tree],
            ],
            arguments.rounds,
        )
        show("--unit fragment", f"{fragments.seconds:.2f} s")
        show_memory("--unit fragment", fragments)
        show_ratio("The default run over parsing alone", both, parsing)
        show_memory("the default run", both)

        cached: Command = [*clones, "--cache", Path(scratch) / "cache"]
        show_ratio("The same, filling the cache", measure(cached), parsing)
        changed = files[len(files) * 3 // 4]
        seconds = min(run_after_a_change(cached, changed).seconds for _ in range(arguments.rounds))
        show("A second run after one file changed", f"{seconds:.2f} s")

        if arguments.jscpd:
            jscpd = measure([*arguments.jscpd, tree, "--ignore-identifiers", "--silent"])
            show_ratio("jscpd --ignore-identifiers over fragments", jscpd, fragments)
            show_memory("jscpd", jscpd)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times `akin check` against parsing alone, against itself on a tenth, and against Dolos.

Run `make bench` first.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from timing import BUILD, Command, show, show_ratio, take_turns

# Dolos's names, where they are not the extension itself.
DOLOS_LANGUAGES = {"py": "python", "js": "javascript", "cs": "c-sharp", "cc": "cpp"}


def copy_to_folder(programs: list[Path], scratch: str) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for program in programs:
        shutil.copy(program, folder)
    return folder


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the programs, a file each")
    parser.add_argument(
        "peer", nargs="?", help="runs Dolos when called as PEER dolos LANG DIR LEAST"
    )
    parser.add_argument("--build", type=Path, default=BUILD)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--peer-rounds", type=int, default=2)
    parser.add_argument("--peer-sizes", type=int, nargs="+", default=[500, 2000], metavar="N")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    programs = sorted(path for path in arguments.folder.iterdir() if path.is_file())
    if len(programs) < 20:
        sys.exit(f"{arguments.folder} must hold at least 20 programs")
    check: Command = [arguments.build / "akin", "check"]
    parse: Command = [arguments.build / "bench" / "bench-parse_only"]
    print(f"{len(programs)} programs, {len(os.sched_getaffinity(0))} cores")

    with tempfile.TemporaryDirectory() as scratch:
        tenth_folder = copy_to_folder(programs[::10], scratch)
        whole, parsing, tenth = take_turns(
            [[*check, arguments.folder], [*parse, arguments.folder], [*check, tenth_folder]],
            arguments.rounds,
        )
        show_ratio("akin check over parsing alone", whole, parsing)
        show("Peak memory of akin check", f"{whole.megabytes:.0f} MB")
        show_ratio("All programs over every tenth", whole, tenth)

        by_size = sorted(programs, key=os.path.getsize)
        two = by_size[len(by_size) // 4 :][:2]
        (pair,) = take_turns([[*check, *two]], 4 * arguments.rounds)
        sizes = " and ".join(str(path.stat().st_size) for path in two)
        show("Two small files", f"{1000 * pair.seconds:.1f} ms", f"({sizes} bytes)")

        extension = programs[0].suffix[1:]
        language = DOLOS_LANGUAGES.get(extension, extension)
        for size in arguments.peer_sizes if arguments.peer else []:
            first = programs[:size]
            folder = copy_to_folder(first, scratch)
            # A high least score spares Dolos the printing of every pair, which akin skips too.
            dolos, akin = take_turns(
                [[arguments.peer, "dolos", language, folder, "0.9"], [*check, folder]],
                arguments.peer_rounds,
            )
            show_ratio(f"Dolos over akin check, first {len(first)} programs", dolos, akin)


if __name__ == "__main__":
    main()

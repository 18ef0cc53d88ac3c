#!/usr/bin/env python3
"""Times `akin compare TREE COPY` on a large tree and on a tenth of its files, against parsing
alone. Run `make bench` first."""

import argparse
import shutil
import tempfile
from pathlib import Path

from timing import BUILD, Command, take_turns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="such as java.base of the JDK's sources")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--build", type=Path, default=BUILD)
    arguments = parser.parse_args()
    files = sorted(path for path in arguments.tree.rglob("*") if path.is_file())
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for i, file in enumerate(files):
            path = file.relative_to(arguments.tree)
            targets = [work / "all" / side / path for side in "ab"]
            targets += [work / "tenth" / side / path for side in "ab" if i % 10 == 0]
            for target in targets + [work / "flat" / f"{side}{i}{file.suffix}" for side in "ab"]:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        commands: list[Command] = [
            [arguments.build / "akin", "compare", work / size / "a", work / size / "b"]
            for size in ("all", "tenth")
        ]
        commands.append([arguments.build / "bench" / "bench-parse_only", work / "flat"])
        whole, tenth, parsing = take_turns(commands, arguments.rounds)
    for label, cost in ("whole", whole), ("a tenth", tenth), ("parsing alone", parsing):
        print(f"{label:<16}{cost.seconds:7.2f} s{cost.megabytes:7.0f} MB")
    print(f"whole / a tenth {whole.seconds / tenth.seconds:.1f}")
    print(f"whole / parsing {whole.seconds / parsing.seconds:.1f}")


if __name__ == "__main__":
    main()

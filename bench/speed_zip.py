#!/usr/bin/env python3
"""Times `akin check` on a zip, and on a zip of zips, against the same files in folders.

Each submission is made of programs from FOLDER and a report that is no code. The three must print
the same scores. Times are of the whole process; see timing.py.
"""

import argparse
import io
import itertools
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from timing import BUILD, Command, show_ratio, take_turns

Files = dict[str, bytes]


def zipped(files: Files) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def make_class(programs: list[Path], students: int, files_each: int) -> dict[str, Files]:
    supply = itertools.cycle(programs)
    noise = random.Random(1)
    return {
        f"student-{student:04}": {
            "report.pdf": b"%PDF-1.7\n" + noise.randbytes(100_000),
            **{
                f"src/part{part}{program.suffix}": program.read_bytes()
                for part, program in enumerate(itertools.islice(supply, files_each))
            },
        }
        for student in range(students)
    }


def write_class(work: dict[str, Files], scratch: Path) -> list[Path]:
    """The class as folders, as a zip, and as a zip of zips."""
    paths = [scratch / "class", scratch / "class.zip", scratch / "zips.zip"]
    flat = {f"{who}/{name}": data for who, files in work.items() for name, data in files.items()}
    for name, data in flat.items():
        (paths[0] / name).parent.mkdir(parents=True, exist_ok=True)
        (paths[0] / name).write_bytes(data)
    paths[1].write_bytes(zipped(flat))
    paths[2].write_bytes(zipped({f"{who}.zip": zipped(files) for who, files in work.items()}))
    return paths


def top_scores(check: Command) -> list[bytes]:
    report = subprocess.run([*check, "--top", "200"], capture_output=True, check=True).stdout
    return [line.split(b"\t")[2] for line in report.splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the programs, a file each")
    parser.add_argument("--build", type=Path, default=BUILD)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--files", type=int, default=5, help="programs in a submission")
    arguments = parser.parse_args()
    programs = sorted(path for path in arguments.folder.iterdir() if path.is_file())
    work = make_class(programs, arguments.students, arguments.files)
    cores = len(os.sched_getaffinity(0))
    print(f"{len(work)} submissions of {arguments.files} programs, {cores} cores")

    with tempfile.TemporaryDirectory() as scratch:
        checks: list[Command] = [
            [arguments.build / "akin", "check", "--format", "tsv", path]
            for path in write_class(work, Path(scratch))
        ]
        expected, *others = map(top_scores, checks)
        if not expected or any(scores != expected for scores in others):
            sys.exit("the folders and the zips give different scores")
        folders, flat, nested = take_turns(checks, arguments.rounds)
    show_ratio("A zip over folders", flat, folders)
    show_ratio("A zip of zips over folders", nested, folders)


if __name__ == "__main__":
    main()

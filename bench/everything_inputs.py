"""Writes the inputs of everything.py, into the current folder.

Each holds a planted copy whose name has TWIN in it, so that a run can show that it did its job.
"""

import json
import lzma
import random
import shutil
import sys
from collections import defaultdict
from pathlib import Path

Row = dict[str, str]

TWIN = "twin"
MIXED = ("c", "java", "python")  # Every shipped model knows these.
DIALECTS = {"tsx": "typescript"}  # No package is in the first, so the second stands in.
COPIED = 10  # One in so many has a copy.
TREE_BYTES = 400_000


def edited(code: str) -> str:
    """With other layout, so that no shortcut for equal bytes applies."""
    return code.replace("\n", " \n", 1) + "\n"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="replace")


class Sources:
    def __init__(self, data: Path, packages: Path, extensions: dict[str, str]) -> None:
        self.packages, self.extensions = packages, extensions
        with lzma.open(data / "train" / "rosetta.jsonl.xz") as lines:
            self.rows: list[Row] = [json.loads(line) for line in lines]

    def programs(self, languages: tuple[str, ...], count: int) -> list[Row]:
        """Whole tasks of Rosetta Code, in a seeded order, without the very short programs."""
        tasks = defaultdict(list)
        for row in self.rows:
            if row["lang"] in languages and len(row["code"]) > 300:
                tasks[row["problem"]].append(row)
        order = random.Random(1).sample(sorted(tasks), len(tasks))
        return [row for task in order for row in tasks[task]][:count]

    def files(self, language: str, size: int) -> list[Row]:
        """The first files of the language's packages, so that they stand among their own."""
        rows, folder = [], self.packages / DIALECTS.get(language, language)
        for path in sorted(p for p in folder.rglob("*") if p.is_file()):
            if size > 0 and path.stat().st_size < TREE_BYTES // 8:
                rows.append({"lang": language, "code": path.read_text(errors="replace")})
                size -= len(rows[-1]["code"])
        return rows or sys.exit(f"{self.packages} has no files in {language}")

    def write(self, name: str, rows: list[Row]) -> None:
        """NAME/all/ has a file for each row and copy, as NAME/all.jsonl has a row. NAME/labels.tsv
        pairs the copies with their originals, NAME/pair/ has the first such pair, and NAME/sides/
        has a tree with its edited copy."""
        rows = sorted(rows, key=lambda row: -min(len(row["code"]), 1500))
        named, labels = {}, ""
        for i, row in enumerate(rows):
            file = f"{i:04}.{self.extensions[row['lang']]}"
            named[file] = row
            if i % COPIED == 0:
                named[TWIN + file] = row | {"code": edited(row["code"])}
                labels += f"{file}\t{TWIN}{file}\t1\n"
            if i % 2 == 0:
                write(Path(name, "sides", "a", file), row["code"])
                write(Path(name, "sides", "b", TWIN + file), edited(row["code"]))
        for file, row in named.items():
            write(Path(name, "all", file), row["code"])
        lines = (json.dumps(row | {"id": file}) + "\n" for file, row in named.items())
        write(Path(name, "all.jsonl"), "".join(lines))
        write(Path(name, "labels.tsv"), labels)
        Path(name, "pair").mkdir()
        for file in labels.split()[:2]:
            shutil.copy(Path(name, "all", file), Path(name, "pair"))

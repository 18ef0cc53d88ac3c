#!/usr/bin/env python3
"""Plants seeded copies of real functions in real trees, and gives the share that is found.

The trees come from packages that the model was not trained on. docs/figures.md has the rules.
"""

import argparse
import itertools
import json
import random
import re
import shutil
import subprocess
import sys
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from planted_copies import EDITS, Original, edited, housed, renamed
from planted_source import CONTROL, Token, functions_of, tokenize

ROOT = Path(__file__).resolve().parent.parent
LEAST_TOKENS, LEAST_LINES, LEAST_STATEMENTS = 50, 5, 4
COVERED = 0.7
MINIFIED = 1000  # Characters in a line.
OPERATORS = {*"? + * / % | ^ << >> && || += ==".split()}
NOT_WRITTEN = re.compile(
    r"(?i)do not edit|generated (by|from|file)|(auto|mechanically )-?generated"
)
LEFT_OUT = re.compile(r"(^|/)(vendor|_vendor|testdata|third_party)/|_test\.go$")
JSCPD_OPTIONS = (
    "--mode weak --ignore-identifiers --ignore-literals --max-gap-lines 10 --similarity=0.3"
)


@dataclass(frozen=True)
class Tree:
    suffix: str
    package: tuple[str, str, str]  # Origin, name and version.
    files: str  # Matches the start of their paths.


TREES = {
    "C": Tree(".c", ("deb-orig", "git", "1:2.39.5-0+deb12u3"), r"(builtin/)?[^/]*$"),
    "Go": Tree(
        ".go",
        ("deb", "golang-1.19-src", "1.19.8-2"),
        r"usr/share/go-1.19/src/(archive|compress|crypto|encoding|go|image|net|text)/",
    ),
    "Java": Tree(
        ".java",
        ("deb", "openjdk-17-source", "17.0.21.1+2-1~deb12u1"),
        r"java.base/java/(io|net|text|time|util)/",
    ),
    "JavaScript": Tree(".js", ("npm", "webpack", "5.88.2"), "lib/"),
    "Python": Tree(
        ".py", ("deb", "libpython3.11-stdlib", "3.11.2-6+deb12u9"), "usr/lib/python3.11/"
    ),
}


@dataclass(frozen=True)
class Place:
    path: str
    lines: range  # From 1.

    def meets(self, other: "Place") -> bool:
        return self.path == other.path and bool({*self.lines} & {*other.lines})


@dataclass(frozen=True)
class Plant:
    kind: str
    recipe: str
    original: Place
    copy: Place
    code_lines: frozenset[int]  # Of the copy.


def unpack(tree: Tree, work: Path) -> Path:
    folder = work / "packages" / tree.package[1]
    if not folder.exists():
        fetch = ROOT / "scripts" / "fetch-package"
        subprocess.run([fetch, *tree.package, folder, work / "downloads"], check=True)
        for archive in folder.glob("usr/lib/jvm/openjdk-17/**/src.zip"):
            with zipfile.ZipFile(archive) as packed:
                packed.extractall(folder, [n for n in packed.namelist() if re.match(tree.files, n)])
    return folder


def copy_tree(tree: Tree, package: Path, target: Path) -> list[Path]:
    shutil.rmtree(target, ignore_errors=True)
    copied = []
    for path in sorted(package.rglob("*" + tree.suffix)):
        name = str(path.relative_to(package))
        if not re.match(tree.files, name) or LEFT_OUT.search(name) or path.is_symlink():
            continue
        text = path.read_text(errors="replace")
        if not NOT_WRITTEN.search(text[:3000]) and max(map(len, text.split("\n"))) < MINIFIED:
            copied.append(target / name)
            copied[-1].parent.mkdir(parents=True, exist_ok=True)
            copied[-1].write_text(text.rstrip("\n") + "\n")
    return copied


def is_layout(token: Token, after: Token | None) -> bool:
    """A backslash that joins lines, or a comma before a bracket that starts a line."""
    closes = after is not None and after.text in (")", "]", "}") and after.line > token.line
    return token.text == "\\" or (token.text == "," and closes)


def code_lines(text: str, suffix: str) -> set[int]:
    """Empty if it is too short for either tool's default settings. A docstring is no code."""
    tokens = [t for t in tokenize(text, suffix) if not (suffix == ".py" and '"""' in t.text)]
    tokens = [t for t, after in zip(tokens, [*tokens[1:], None]) if not is_layout(t, after)]
    lines = {token.line for token in tokens}
    return lines if len(tokens) >= LEAST_TOKENS and len(lines) >= LEAST_LINES else set()


def is_boilerplate(text: str, suffix: str) -> bool:
    """An accessor or a table, which is no finding. Neither has a branch or a loop."""
    tokens = tokenize(text, suffix)
    opener = ":" if suffix == ".py" else "{"
    body = list(itertools.dropwhile(lambda token: token.text != opener, tokens))
    words = [token.text for token in body]
    literals = sum(token.kind in ("number", "string") for token in body)
    is_accessor = words.count("(") < 2 and not OPERATORS & {*words}
    return not CONTROL & {*words} and (is_accessor or 7 * literals >= len(tokens))


def make_copy(
    kind: str, original: Original, donors: list[Original], chance: random.Random, harder: str | None
) -> tuple[str, str] | None:
    """Its text and recipe, or None if the function has too few statements."""
    text, recipe = original.text(original.function.lines), ""
    if kind == "edited":
        total = len(original.function.statements)
        if total < LEAST_STATEMENTS:
            return None
        count = chance.randint(-(-total // 10), 3 * total // 10)
        edits = chance.choice([EDITS[:1], EDITS[1:2], EDITS[2:], EDITS])
        text = edited(original, edits, count, donors, chance)
        recipe = f"{'/'.join(edits)} {count} of {total}, "
    names = {"exact": ["no"], "renamed": ["own", "all"], "edited": ["no", "own", "all"]}[kind]
    renaming = "half" if harder == "half-renamed" and kind != "exact" else chance.choice(names)
    if renaming != "no":
        text = renamed(text, original.path.suffix, renaming, chance)
    return text, f"{recipe}{renaming} names changed"


def plant(files: list[Path], count: int, chance: random.Random, harder: str | None) -> list[Plant]:
    suffix, originals = files[0].suffix, []
    for path in files:
        text = path.read_text()
        lines = text.split("\n")
        originals += [Original(path, lines, f) for f in functions_of(text, suffix)]
    donors = [o for o in originals if o.function.statements]
    chance.shuffle(originals)
    plants: list[Plant] = []
    passed_over = 0
    kinds = ["exact", "renamed", "edited", "edited"] * count
    for original in originals:
        if len(plants) == len(kinds):
            break
        kind, span = kinds[len(plants)], original.function.lines
        whole = original.text(span)
        if not code_lines(whole, suffix):
            continue
        if is_boilerplate(whole, suffix):
            passed_over += 1
            continue
        made = make_copy(kind, original, donors, chance, harder)
        if not made or not (code := code_lines(made[0], suffix)):
            continue
        host = original.path if harder == "same-file" else chance.choice(files)
        addition, before = housed(made[0], suffix, len(plants))
        text = host.read_text()
        host.write_text(text + addition)
        first = text.count("\n") + before + 1
        source = Place(str(original.path), range(span.start + 1, span.stop + 1))
        copy = Place(str(host), range(first, first + made[0].count("\n") + 1))
        plants.append(Plant(kind, made[1], source, copy, frozenset(first + i for i in code)))
    print(f"{suffix}: passed over {passed_over} accessors and tables", file=sys.stderr)
    return plants


def run_akin(akin: Path, folder: Path, *options: str) -> list[list[Place]]:
    command: list[str | Path] = [akin, "clones", folder, "--no-cache", "--format", "json", *options]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return [
        [Place(c["file"], range(c["first_line"], c["last_line"] + 1)) for c in found["clones"]]
        for found in report["classes"]
    ]


def run_jscpd(jscpd: str, folder: Path, output: Path) -> list[list[Place]]:
    reporting = ["--silent", "--absolute", "--no-gitignore", "-r", "json", "-o", str(output)]
    subprocess.run([*jscpd.split(), folder, *reporting], check=True, stdout=subprocess.DEVNULL)
    report = json.loads((output / "jscpd-report.json").read_text())
    return [
        [
            Place(d[f]["name"], range(d[f]["start"], d[f]["end"] + 1))
            for f in ("firstFile", "secondFile")
        ]
        for d in report["duplicates"]
    ]


def missed(plants: list[Plant], classes: list[list[Place]]) -> list[Plant]:
    """A copy is found if most of its lines are in findings that also hold some of the original."""
    by_path = defaultdict(list)
    for found in classes:
        for place in found:
            by_path[place.path].append((place, found))

    def is_found(p: Plant) -> bool:
        covered: set[int] = set()
        for place, found in by_path[p.copy.path]:
            if place.meets(p.copy) and any(other.meets(p.original) for other in found):
                covered |= {*place.lines}
        return len(covered & p.code_lines) >= COVERED * len(p.code_lines)

    return [p for p in plants if not is_found(p)]


def show_row(name: str, plants: list[Plant], misses: dict[str, list[Plant]]) -> None:
    cells = []
    for kind in ("exact", "renamed", "edited"):
        total = sum(p.kind == kind for p in plants)
        shares = (1 - sum(p.kind == kind for p in lost) / total for lost in misses.values())
        cells.append(" / ".join(f"{share:.3f}" for share in shares))
    print(f"| {name} | {len(plants)} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for the packages and the planted trees")
    parser.add_argument("--jscpd", metavar="COMMAND", help="runs jscpd")
    parser.add_argument("--jscpd-options", default=JSCPD_OPTIONS)
    parser.add_argument("--akin", type=Path, default=ROOT / "build" / "akin")
    parser.add_argument("--seed", type=int, default=104)
    parser.add_argument("--count", type=int, default=150, help="of exact copies in each tree")
    parser.add_argument("--languages", nargs="+", choices=TREES, default=list(TREES))
    parser.add_argument("--unit", default="both", help="as for akin clones")
    parser.add_argument("--harder", choices=["half-renamed", "same-file"])
    parser.add_argument("--misses", action="store_true", help="list what akin does not find")
    arguments = parser.parse_args()
    work = arguments.work.resolve()
    print(f"| akin{' / jscpd' * bool(arguments.jscpd)} | Copies | Exact | Renamed | Edited |")
    everything: list[Plant] = []
    all_misses: dict[str, list[Plant]] = defaultdict(list)
    for name in arguments.languages:
        folder = work / name
        files = copy_tree(TREES[name], unpack(TREES[name], work), folder)
        chance = random.Random(f"{arguments.seed} {name}")
        plants = plant(files, arguments.count, chance, arguments.harder)
        found = run_akin(arguments.akin, folder, "--unit", arguments.unit)
        misses = {"akin": missed(plants, found)}
        if arguments.jscpd:
            command = f"{arguments.jscpd} {arguments.jscpd_options}"
            misses["jscpd"] = missed(plants, run_jscpd(command, folder, work / "jscpd"))
        show_row(name, plants, misses)
        everything += plants
        for tool, lost in misses.items():
            all_misses[tool] += lost
    show_row("All", everything, all_misses)
    for p in all_misses["akin"] if arguments.misses else []:
        places = (f"{at.path}:{at.lines[0]}-{at.lines[-1]}" for at in (p.original, p.copy))
        print(p.kind, p.recipe, *places, sep="\t", file=sys.stderr)


if __name__ == "__main__":
    main()

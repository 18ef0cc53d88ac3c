#!/usr/bin/env python3
"""Measures `akin compare TREE TREE` on libraries that exist in several languages, for every two
ports of each. Run `make bench` first. WORK keeps the packages and trees for the next run.

pairs    how often it pairs functions of equal names, with the names as they are and scrambled
changes  how often it reports a seeded change to one side
notes    how many pairs of the unchanged ports get a note; --list prints the notes
apart    how many pairs it finds between different libraries
leaks    the names that two ports still share once scrambled
"""

import argparse
import itertools
import json
import random
import re
import shutil
import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

import port_changes
from ported import FIXED, LIBRARIES, ROOT, Library, fetch, read_tokens, scramble

LEAST_LINES = 5
AS_IS, COMMENTS, BARE = MODES = "named", "comments", "bare"

Place = tuple[str, int]  # A file's path in the unscrambled tree, and a first line.


@dataclass(frozen=True)
class Function:
    place: Place
    last_line: int
    name: str
    owner: str

    @property
    def is_long(self) -> bool:
        return self.last_line - self.place[1] + 1 >= LEAST_LINES


@dataclass
class Answer:
    functions: tuple[list[Function], list[Function]]
    partners: dict[Place, Place]  # From the first side to the second.
    notes: dict[Place, list[Any]]  # By the second side.


@dataclass(frozen=True)
class Couple:
    """Two ports of one library."""

    folder: Path
    languages: tuple[str, str]

    def tree(self, side: int, mode: str) -> Path:
        tree = self.folder / mode / self.languages[side]
        if not side or self.languages[0] != self.languages[1]:
            return tree
        return self.folder / f"{mode}-copy" / self.languages[side]


def plain(name: str) -> str:
    return name.replace("_", "").lower()


def old_paths(tree: Path) -> dict[str, str]:
    table = tree.with_suffix(".tsv")
    rows = table.read_text().splitlines() if table.exists() else []
    return {row.split("\t")[0]: row.split("\t")[1] for row in rows}


def ask(akin: Path, trees: list[Path]) -> Answer:
    command: list[str | Path] = [akin, "compare", *trees, "--format=json", "--unit=function"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    paths = [old_paths(tree) for tree in trees]
    answer = Answer(([], []), {}, {})
    for entry in report["functions"]:
        for side, found in enumerate((entry["a"], entry["b"])):
            if found:
                path = found["file"].removeprefix(f"{trees[side]}/")
                place = paths[side].get(path, path), found["first_line"]
                owner = found["class"] or Path(path).stem
                answer.functions[side].append(
                    Function(place, found["last_line"], found["name"], owner)
                )
        if entry["flagged"]:
            a, b = (functions[-1].place for functions in answer.functions)
            answer.partners[a] = b
            answer.notes[b] = entry["drift"]
    return answer


def answer_key(answer: Answer) -> list[tuple[list[Function], list[Function]]]:
    """The functions of one name on each side, if each side has a long one. Overloads count once.
    A name that several classes of a side have counts for each class that both sides have."""
    named: dict[str, tuple[list[Function], list[Function]]] = defaultdict(lambda: ([], []))
    for side, functions in enumerate(answer.functions):
        for function in sorted(functions, key=lambda f: f.place):
            if not FIXED.fullmatch(function.name):
                named[plain(function.name)][side].append(function)
    key = []
    for _, (a, b) in sorted(named.items()):
        owners = [{plain(f.owner) for f in side} for side in (a, b)]
        if len(owners[0]) == len(owners[1]) == 1:
            key.append((a, b))
            continue
        for owner in sorted(owners[0] & owners[1]):
            x, y = ([f for f in side if plain(f.owner) == owner] for side in (a, b))
            key.append((x, y))
    return [(a, b) for a, b in key if any(f.is_long for f in a) and any(f.is_long for f in b)]


def is_right(answer: Answer, a: list[Function], b: list[Function]) -> bool:
    return any(answer.partners.get(x.place) == y.place for x in a for y in b)


def prepare(library: Library, work: Path, build: Path) -> list[Couple]:
    folder = work / library.name
    for port in library.ports:
        if (folder / BARE / f"{port.language}.tsv").exists():
            continue
        fetch(port, folder / AS_IS / port.language, work)
        files = read_tokens(folder / AS_IS / port.language, build)
        fetch(port, folder / f"{AS_IS}-copy" / port.language, work)
        for copy, mode in itertools.product(("-copy", ""), (COMMENTS, BARE)):
            rng = random.Random(f"{library.name} {port.language}{copy}")
            scramble(files, folder / f"{mode}{copy}" / port.language, rng, mode == COMMENTS)
    languages = [port.language for port in library.ports]
    return [Couple(folder, two) for two in itertools.combinations(languages, 2)]


def compare(couple: Couple, mode: str, build: Path) -> Answer:
    return ask(build / "akin", [couple.tree(0, mode), couple.tree(1, mode)])


Tally = Counter[tuple[str, bool]]  # How often each thing went right, and wrong.


def measure_pairs(couple: Couple, build: Path, lists: bool) -> Tally:
    answers = {mode: compare(couple, mode, build) for mode in MODES}
    key = answer_key(answers[AS_IS])
    tally = Counter((mode, is_right(answers[mode], a, b)) for mode in MODES for a, b in key)
    named = {f.place: f for f in answers[AS_IS].functions[1]}
    for a, b in key:
        if lists and not is_right(answers[BARE], a, b):
            taken = (named.get(answers[BARE].partners.get(f.place, ("", 0))) for f in a)
            instead = " ".join(f"{f.owner}.{f.name}" for f in taken if f) or "nothing"
            print(f"  {a[0].owner}.{a[0].name} was paired with {instead}")
    return tally


def changed_trees(couple: Couple, answer: Answer, build: Path) -> Iterator[tuple[str, Answer, Any]]:
    """For each kind of change: akin's answers after it, and the functions that it was made in."""
    key = answer_key(answer)
    sure = [(a[0], b[0]) for a, b in key if len(a) == len(b) == 1]
    rng = random.Random(f"{couple.folder.name} {couple.languages}")
    rng.shuffle(sure)
    changed = couple.folder / "changed"
    for kinds in [port_changes.REMOVAL], port_changes.EDITS:
        shutil.rmtree(changed, ignore_errors=True)
        shutil.copytree(couple.tree(1, AS_IS), changed / AS_IS)
        made = port_changes.plant(changed / AS_IS, [b for _, b in sure], kinds, rng, build)
        scramble(read_tokens(changed / AS_IS, build), changed / BARE, rng, False)
        for mode in AS_IS, BARE:
            after = ask(build / "akin", [couple.tree(0, mode), changed / mode])
            yield mode, after, [(made[b], a, b) for a, b in sure if b in made]


def measure_changes(couple: Couple, build: Path, lists: bool) -> Tally:
    before = {mode: compare(couple, mode, build) for mode in (AS_IS, BARE)}
    tally: Tally = Counter()
    for mode, after, changes in changed_trees(couple, before[AS_IS], build):
        for change, a, b in changes:
            if change.kind == port_changes.REMOVAL:
                reported = a.place not in after.partners
            else:
                old, new = (len(answer.notes.get(b.place, [])) for answer in (before[mode], after))
                reported = new > old and after.partners.get(a.place) == b.place
            tally[f"{change.kind}, {mode}", reported] += 1
            if lists and not reported and mode == AS_IS:
                print(f"  {change.kind} in {a.owner}.{a.name}: {change.line}")
    return tally


def measure_notes(couple: Couple, build: Path, lists: bool) -> Tally:
    def line_of(side: Any) -> str:
        return Path(side["file"]).read_text().split("\n")[int(side["first_line"]) - 1].strip()

    answers = {mode: compare(couple, mode, build) for mode in (AS_IS, BARE)}
    for note in itertools.chain(*answers[AS_IS].notes.values()) if lists else ():
        print(f"  {note['kind']}")
        for side in note["a"], note["b"]:
            place = f"{Path(side['file']).name}:{side['first_line']}"
            print(f"    {'-' if side['text'] is None else '+'} {place} {line_of(side)[:100]}")
    long = {f.place for f in answers[AS_IS].functions[1] if f.is_long}
    return Counter(
        (mode, bool(notes))
        for mode, answer in answers.items()
        for place, notes in answer.notes.items()
        if place in long
    )


def measure_apart(a: Couple, b: Couple, build: Path) -> Tally:
    """Of the functions of the smaller tree."""
    tally: Tally = Counter()
    for mode in AS_IS, BARE:
        answer = ask(build / "akin", [a.tree(0, mode), b.tree(1, mode)])
        tally[mode, True] = len(answer.partners)
        tally[mode, False] = min(map(len, answer.functions)) - len(answer.partners)
    return tally


def list_leaks(couples: list[Couple], build: Path) -> None:
    ports: Counter[str] = Counter()
    for tree in {couple.tree(side, BARE) for couple in couples for side in (0, 1)}:
        tokens = itertools.chain(*read_tokens(tree, build).values())
        ports.update({plain(text) for kind, text in tokens if kind in ("name", "declared")})
    print(" ".join(sorted(n for n, count in ports.items() if count > 1 and re.match("[a-z]", n))))


def show(label: str, tally: Tally) -> None:
    print(f"{label:<34}", end="")
    for column in sorted({column for column, _ in tally}):
        hits, count = tally[column, True], tally[column, True] + tally[column, False]
        print(f"  {column} {hits / count:.3f} of {count:<4}", end="")
    print(flush=True)


def main() -> None:
    measures = {"pairs": measure_pairs, "changes": measure_changes, "notes": measure_notes}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=[*measures, "apart", "leaks"])
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", default="", help="a regular expression over `library a b`")
    parser.add_argument("--list", action="store_true", help="print each miss, or each note")
    parser.add_argument("--one-language", action="store_true", help="each port against its copy")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    arguments = parser.parse_args()
    totals: dict[str, Tally] = defaultdict(Counter)
    firsts: list[Couple] = []
    for library in LIBRARIES:
        couples = prepare(library, arguments.work.resolve(), arguments.build)
        if arguments.measure == "leaks":
            list_leaks(couples, arguments.build)
            continue
        if arguments.measure == "apart":
            firsts.append(couples[0])
            continue
        if arguments.one_language:
            couples = [Couple(couples[0].folder, (p.language, p.language)) for p in library.ports]
        for couple in couples:
            label = " ".join([library.name, *couple.languages])
            if re.search(arguments.only, label):
                tally = measures[arguments.measure](couple, arguments.build, arguments.list)
                show(label, tally)
                totals[f"= {library.name}"] += tally
                totals["all held out" if library.held_out else "all that guided settings"] += tally
    for a, b in itertools.permutations(firsts, 2):
        totals["functions paired"] += measure_apart(a, b, arguments.build)
    for label, tally in sorted(totals.items()):
        show(label, tally)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures large runs on what scale_corpus.py wrote: time, memory, recall, worst cases and MPI.

Each run starts with an empty cache, so it resumes nothing. It needs GNU time.
"""

import argparse
import filecmp
import io
import json
import os
import random
import subprocess
import tempfile
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

VERBS = {"check": ["check"], "clones": ["clones"], "files": ["clones", "--unit", "file"]}
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
# The ranks are on this machine, and a rank that waits gives up its core.
MPIRUN += "--mca oob_tcp_if_include lo --mca btl self,vader --mca mpi_yield_when_idle 1".split()
Words = Sequence[str | Path]


@dataclass
class Run:
    output: Path
    seconds: float
    cpu: float
    megabytes: list[int]  # The peak of each process.

    def __str__(self) -> str:
        peaks = ", ".join(map(str, self.megabytes))
        return f"{self.seconds:.1f} s, {self.cpu:.1f} s of CPU, {peaks} MB"

    def rows(self) -> Iterator[list[str]]:
        with open(self.output) as lines:
            yield from (line.rstrip("\n").split("\t") for line in lines)


@dataclass
class Bench:
    build: Path
    corpus: Path
    work: Path

    def run(self, verb: str, data: Path, *options: str, form: str = "tsv", ranks: int = 0) -> Run:
        folder = Path(tempfile.mkdtemp(dir=self.work))
        output, usage = folder / "output", folder / "usage"
        launch: Words = [*MPIRUN, "-n", str(ranks)] if ranks else []
        timed: Words = ["time", "--append", "--output", usage, "--format", "%U %S %M"]
        program = self.build / ("akin-mpi" if ranks else "akin")
        command: Words = [program, *VERBS[verb], data, "--format", form, "-o", output, *options]
        with tempfile.TemporaryDirectory(dir=self.work) as cache:
            start = time.perf_counter()
            done = subprocess.run(
                [*launch, *timed, *command],
                env=os.environ | {"XDG_CACHE_HOME": cache},
                capture_output=True,
                text=True,
            )
            seconds = time.perf_counter() - start
        if done.returncode:
            raise SystemExit(f"{' '.join(map(str, command))}\n{done.stderr[-2000:]}")
        used = [[*map(float, line.split())] for line in usage.read_text().splitlines()]
        peaks = sorted((round(kilobytes / 1024) for _, _, kilobytes in used), reverse=True)
        return Run(output, seconds, sum(user + system for user, system, _ in used), peaks)

    def sample(self, size: str) -> Path:
        return self.corpus / f"{size}.jsonl"

    def planted(self, size: str) -> dict[tuple[str, str], str]:
        """The kind of each pair that a sample holds."""
        with open(self.sample(size)) as rows:
            ids = {row.split('"', 4)[3] for row in rows}
        pairs = map(str.split, (self.corpus / "planted.tsv").read_text().splitlines())
        return {(min(a, b), max(a, b)): kind for a, b, _, kind in pairs if {a, b} <= ids}


def found_among(wanted: set[tuple[str, str]], run: Run, verb: str) -> set[tuple[str, str]]:
    """Pairs must be flagged themselves. Of a large class not all are listed, so it is enough that
    one class holds a piece of both."""
    if verb != "clones":
        return wanted & {(row[0], row[1]) for row in run.rows() if row[3] == "1"}
    classes: dict[str, set[str]] = defaultdict(set)
    for row in run.rows():
        for name in row[:2]:
            classes[name.split(":")[0]].add(row[5])
    return {(a, b) for a, b in wanted if classes[a] & classes[b]}


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def show_recall(bench: Bench, verb: str, size: str, run: Run, unpruned: bool) -> None:
    planted = bench.planted(size)
    found = found_among({*planted}, run, verb)
    for kind in sorted({*planted.values()}):
        pairs = {pair for pair in planted if planted[pair] == kind}
        print(f"  planted, {kind}: {share(len(pairs & found), len(pairs))}")
    if unpruned and verb != "clones":
        (asked := bench.work / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in planted))
        scored = bench.run(verb, bench.sample(size), "--pairs", str(asked))
        flagged = found_among({*planted}, scored, verb)
        print(f"  of those flagged when asked for: {share(len(flagged & found), len(flagged))}")


def growth(bench: Bench, verb: str, given: argparse.Namespace) -> None:
    runs: list[Run] = []
    for size in given.sizes:
        runs.append(run := bench.run(verb, bench.sample(size)))
        times = f"; {run.seconds / runs[-2].seconds:.1f} times as long" if runs[1:] else ""
        print(f"{verb}, {size}: {run}; {sum(1 for _ in run.rows())} pairs{times}")
        show_recall(bench, verb, size, run, given.unpruned)


def compared(run: Run, other: Run) -> str:
    is_same = filecmp.cmp(run.output, other.output, shallow=False)
    return "the same output" if is_same else "OTHER OUTPUT"


def memory(bench: Bench, verb: str, given: argparse.Namespace) -> None:
    run = bench.run(verb, bench.sample(given.size), "--memory", f"{given.megabytes}M")
    verdict = "kept to" if run.megabytes[0] <= given.megabytes else "NOT KEPT TO"
    print(f"{verb}, {given.size}: {run}; {given.megabytes} MB {verdict}")
    if given.compare:
        free = bench.run(verb, bench.sample(given.size))
        print(f"  without a limit: {free}; {compared(run, free)}")


def pruning(bench: Bench, verb: str, given: argparse.Namespace) -> None:
    pruned = bench.run(verb, bench.sample(given.size))
    whole = bench.run(verb, bench.sample(given.size), "--exhaustive")
    kept, wanted = ({(row[0], row[1]) for row in run.rows()} for run in (pruned, whole))
    print(f"{verb}, {given.size}: {share(len(kept & wanted), len(wanted))} of the flagged pairs")
    print(f"  and {len(kept - wanted)} others; pruned {pruned}; exhaustive {whole}")


def ranks(bench: Bench, verb: str, given: argparse.Namespace) -> None:
    data = bench.sample(given.size)
    alone = bench.run(verb, data, "--jobs", "1")
    print(f"{verb}, {given.size}, akin: {alone}")
    runs = {0: alone}
    for count in given.ranks:
        runs[count] = run = bench.run(verb, data, "--jobs", "1", ranks=count)
        print(
            f"  -n {count}: {run}; {runs.get(1, alone).seconds / run.seconds:.2f} times as fast; "
            f"at most {run.megabytes[0] / alone.megabytes[0]:.0%} of the memory; "
            + compared(run, alone)
        )


def identical(count: int, programs: list[str], _: random.Random) -> list[str]:
    return ["".join(programs[:3])] * count


def near_identical(count: int, programs: list[str], chance: random.Random) -> Iterator[str]:
    for _ in range(count):
        terms = (f"{chance.choice('ab')} {chance.choice('+-*/%&|^')} " for _ in range(8))
        line = f"total = {''.join(terms)}{chance.randrange(10**6)}\n"
        yield programs[0] + programs[1] + line + programs[2]


def template(count: int, programs: list[str], chance: random.Random) -> Iterator[str]:
    """A tenth as many programs, which share 50 functions and add two each."""
    shared, rest = "".join(programs[:50]), programs[50:]
    return (shared + "".join(chance.sample(rest, 2)) for _ in range(count // 10))


def repetitive(count: int, _: list[str], chance: random.Random) -> Iterator[str]:
    """Ten programs of so many lines, of a few kinds."""
    lines = ["x = x + f(y)\n", "if x > y: y = g(x)\n", "a[x] = y * 2\n"]
    for number in range(10):
        yield "".join(chance.choices(lines, k=count) if number % 2 else lines * (count // 3))


Case = Callable[[int, list[str], random.Random], Iterable[str]]
CASES: dict[str, Case] = {c.__name__: c for c in (identical, near_identical, template, repetitive)}


def worst(bench: Bench, verb: str, given: argparse.Namespace) -> None:
    with open(bench.sample("100k")) as rows:
        python = (row["code"] for row in map(json.loads, rows) if row["lang"] == "python")
        programs = [code for code in python if code.startswith("def ") and len(code) < 1500]
    for name in given.cases:
        runs: list[Run] = []
        for count in given.counts:
            with open(data := bench.work / "case.jsonl", "w") as out:
                for number, code in enumerate(CASES[name](count, programs, random.Random(1))):
                    print(json.dumps({"id": number, "lang": "python", "code": code}), file=out)
            runs.append(run := bench.run(verb, data, form=given.format))
            times = f"; {run.cpu / runs[-2].cpu:.1f} times the CPU" if runs[1:] else ""
            kinds = [row[1:2] for row in run.rows()]
            groups = f", {kinds.count(['keep'])} to keep" if given.format == "groups" else ""
            print(f"{verb}, {name}, {count}: {run}; {len(kinds)} rows{groups}{times}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    def add(measure: Callable[..., None], about: str) -> argparse.ArgumentParser:
        command = commands.add_parser(measure.__name__, help=about, description=about)
        command.add_argument("corpus", type=Path)
        command.add_argument("--verbs", nargs="+", choices=VERBS, default=[*VERBS])
        command.add_argument("--build", type=Path, default=Path(__file__).parent.parent / "build")
        command.add_argument("--work", type=Path, help="a folder with room for shards")
        command.set_defaults(measure=measure)
        return command

    command = add(growth, "time, memory and the recall of planted copies at each size")
    command.add_argument("--sizes", nargs="+", default=["100k", "million"])
    command.add_argument("--unpruned", action="store_true", help="also score the planted pairs")
    command = add(memory, "whether --memory is kept to")
    command.add_argument("--size", default="100k")
    command.add_argument("--megabytes", type=int, default=400)
    command.add_argument("--compare", action="store_true", help="also run without a limit")
    add(pruning, "the share of what --exhaustive flags").add_argument("--size", default="20k")
    command = add(worst, "how time grows on inputs that invite a quadratic cost")
    command.add_argument("--cases", nargs="+", choices=CASES, default=[*CASES])
    command.add_argument("--counts", nargs="+", type=int, default=[5000, 50000])
    command.add_argument("--format", default="groups")
    command = add(ranks, "speed, memory and output under mpirun, with one thread a rank")
    command.add_argument("--size", default="100k")
    command.add_argument("--ranks", nargs="+", type=int, default=[1, 2, 4])
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(line_buffering=True)
    for verb in given.verbs:
        with tempfile.TemporaryDirectory(dir=given.work) as work:
            given.measure(Bench(given.build, given.corpus, Path(work)), verb, given)


if __name__ == "__main__":
    main()

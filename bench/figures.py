#!/usr/bin/env python3
"""Reruns the figures that have a target, and prints each beside it.

Run `make bench` first. With no group it lists them. It exits with 1 if a command fails or a figure
cannot be read; a MISS is a result. docs/benchmarks.md says what it needs.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from figures_targets import GROUPS, Figure, Group, Run
from planted import TREES, unpack
from timing import BUILD, ROOT

UNPACKED = {"contest": "contest/20993c", "fold": "atcoder-b/0", "soco": "soco-test-c/c-A2"}
PACKAGED = {"git": ("C", ""), "go": ("Go", "usr/share/go-1.19/src")}
PACKAGED["python"] = "Python", "usr/lib/python3.11"
PLACE = re.compile(r"\$(\w+)")


@dataclass
class Places:
    """What a command's $NAME stands for. WORK keeps what is fetched for the next run."""

    given: argparse.Namespace
    scratch: Path

    def words_for(self, name: str) -> list[Path]:
        data, work = self.given.data.resolve(), self.given.work.resolve()
        if name == "sources":
            return [path.resolve() for path in self.given.sources]
        fixed = {"root": ROOT, "akin": BUILD / "akin", "tools": BUILD / "bench", "data": data}
        fixed |= {"score": data.parent / "score.py", "peer": data.parent / "peer"}
        fixed |= {"scratch": self.scratch, "planted": work / "planted", "ports": work / "ports"}
        return [fixed.get(name) or self.fetch(name, data, work)]

    def fetch(self, name: str, data: Path, work: Path) -> Path:
        if name in PACKAGED:
            tree, below = PACKAGED[name]
            return unpack(TREES[tree], work / "planted") / below
        path = work / UNPACKED.get(name, name)
        if path.exists():
            return path
        if name == "jdk":
            package = unpack(TREES["Java"], work / "planted")
            with zipfile.ZipFile(next(package.glob("usr/lib/jvm/openjdk-17/**/src.zip"))) as files:
                files.extractall(path)
        elif name == "packages":
            subprocess.run([ROOT / "models" / "fetch-sources", path], check=True, stdout=2)
        else:
            bench = data / "bench" / path.parent.name
            subprocess.run([*self.words_for("score"), bench, "--unpack", work], check=True)
        return path

    def command(self, run: Run) -> list[str]:
        def quoted(match: re.Match[str]) -> str:
            return shlex.join(map(str, self.words_for(match[1])))

        # The command in quotes is for a shell, so its places are quoted once more.
        first, *rest = [
            part
            for word in shlex.split(run.command)
            for filled in [PLACE.sub(quoted, word)]
            for part in ([filled] if " " in word else shlex.split(filled))
        ]
        if first.endswith(".py"):
            return [sys.executable, str(ROOT / "bench" / first), *rest]
        return [first, *rest]


def verdict(figure: Figure, output: str) -> tuple[str, str]:
    try:
        value = round(figure.read(output), 4)
    except (LookupError, ValueError):
        return "", "FAILED"
    if not figure.target:
        return f"{value:.10g}", ""
    sign, bound = figure.target.split()
    meets = value >= float(bound) if sign == ">=" else value <= float(bound)
    return f"{value:.10g}", "" if meets else "MISS"


def run_group(group: Group, commands: list[list[str]], log_path: Path) -> list[str]:
    """Returns the verdicts. The log gets each command and all that it printed."""
    print(f"\n{group.name}: {group.about}", flush=True)
    start, verdicts = time.perf_counter(), []
    with log_path.open("w") as log:
        for run, command in zip(group.runs, commands):
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
            print(f"$ {shlex.join(command)}\n{done.stdout}{done.stderr}", file=log, flush=True)
            output = done.stderr if command[0] == "time" else done.stdout
            for figure in run.figures:
                value, word = ("", "FAILED") if done.returncode else verdict(figure, output)
                print(f"  {figure.label:<48}{value:>9}  {figure.target:<11}{word}".rstrip())
                verdicts.append(word)
            sys.stdout.flush()
    print(f"  ({time.perf_counter() - start:.0f} s; the full output is in {log_path})")
    return verdicts


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds bench/; score.py and peer are beside it")
    parser.add_argument("work", type=Path, help="keeps the trees and the logs")
    parser.add_argument("groups", nargs="*", help="names, or FIRST..LAST")
    parser.add_argument("--only", default="", help="a regular expression over the commands")
    parser.add_argument("--sources", type=Path, nargs="+", default=[], help="more for `million`")
    parser.add_argument("--prepare", action="store_true", help="only fetch, and print the commands")
    return parser.parse_args()


def chosen_groups(words: list[str], only: str) -> list[Group]:
    names, groups = [group.name for group in GROUPS], []
    for ends in (word.split("..") for word in words):
        if not set(ends) <= set(names):
            sys.exit(f"The groups are: {' '.join(names)}")
        groups += GROUPS[names.index(ends[0]) : names.index(ends[-1]) + 1]
    for group in groups:
        group.runs[:] = [run for run in group.runs if re.search(only, run.command)]
    return [group for group in groups if group.runs]


def main() -> None:
    given = parse_arguments()
    if not given.groups:
        for group in GROUPS:
            print(f"{group.name:<12}{group.seconds:>5} s  {group.about}")
        return
    given.work.mkdir(parents=True, exist_ok=True)
    verdicts = []
    with tempfile.TemporaryDirectory(dir=given.work.resolve()) as scratch:
        places = Places(given, Path(scratch))
        for group in chosen_groups(given.groups, given.only):
            commands = [places.command(run) for run in group.runs]
            if given.prepare:
                print(*map(shlex.join, commands), sep="\n")
            else:
                verdicts += run_group(group, commands, given.work / f"{group.name}.log")
    if verdicts:
        missed, failed = verdicts.count("MISS"), verdicts.count("FAILED")
        print(f"\n{len(verdicts)} figures: {missed} MISS, {failed} FAILED")
    sys.exit("FAILED" in verdicts)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures `akin check --cross-language`: the translations that it flags in gfg, which the model
never saw, and the independent solutions to one problem that it flags in atcoder-r."""

import argparse
import itertools
import random
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Iterator

from classes import Class, Pair, Program, ordered, read_groups

CLASS_SIZE = 40  # Problems.

NAME = re.compile(r"""("[^"\n]*"|'[^'\n]*')|(?<![\w.])([a-z_]\w*)""")
RESERVED = set(
    """and auto bool boolean break case char class const continue cout def default do double elif
    else endl false float for if import in int is lambda long map math new not null or pass public
    return short static std string switch sys true unsigned vector void while""".split()
)


def scrambled(program: Program, rng: random.Random) -> Program:
    """The program with new names for its function and its variables."""
    called = set(re.findall(r"(\w+)\s*[(<]\s*(?:int|char|[^<\s])", program["code"]))
    called -= set(re.findall(r"(\w+)\s*(?:=|\[|,|\))", program["code"])) | {"f_gold"}
    new: dict[str, str] = {}

    def rename(match: re.Match[str]) -> str:
        if not match[2] or match[2] in RESERVED or match[2] in called:
            return match[0]
        return new.setdefault(match[2], "".join(rng.choices("bcdfghjklmnpqrstvwxz", k=5)))

    return program | {"code": NAME.sub(rename, program["code"])}


def verdicts(akin: Path, programs: dict[str, Program]) -> Iterator[tuple[Pair, bool, str]]:
    """Each pair in two languages, whether it is flagged, and its state."""
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as file:
        Class("", "", programs, {}).write(Path(file.name))
        command = [str(akin), "check", file.name, "--cross-language", "--format", "tsv", "--all"]
        rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for a, b, _, flagged, state, *_ in (row.split("\t") for row in rows.splitlines()):
        if programs[a]["lang"] != programs[b]["lang"]:
            yield ordered(a, b), flagged == "1", state


def show(label: str, flags: list[bool]) -> None:
    print(f"{label:<58}{sum(flags):>6} of {len(flags):<7}{100 * sum(flags) / len(flags):6.2f}%")


def measure_translations(akin: Path, data: Path, scramble: bool) -> None:
    rng = random.Random(1)
    articles: dict[str, dict[str, Program]] = {}
    for problem in read_groups(data / "train" / "gfg.jsonl.xz", "problem"):
        first = min(problem).split("/")[0]  # A problem may hold several unrelated versions.
        articles[first] = {i: p for i, p in problem.items() if i.startswith(first + "/")}
    names = rng.sample(sorted(articles), len(articles))
    true: list[bool] = []
    judged: list[bool] = []
    false: list[bool] = []
    for start in range(0, len(names), CLASS_SIZE):
        chosen = (articles[name].items() for name in names[start : start + CLASS_SIZE])
        programs = {i: scrambled(p, rng) if scramble else p for i, p in itertools.chain(*chosen)}
        for (a, b), flagged, state in verdicts(akin, programs):
            same = programs[a]["problem"] == programs[b]["problem"]
            (true if same else false).append(flagged)
            judged += [flagged] if same and state != "too-short" else []
    show(f"gfg, {'scrambled' if scramble else 'own'} names: translations", true)
    show("  of those that are long enough to judge", judged)
    show("  programs for different problems", false)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds bench/ and train/")
    parser.add_argument("--build", type=Path, default=Path(__file__).parent.parent / "build")
    arguments = parser.parse_args()
    akin = arguments.build / "akin"
    for scramble in False, True:
        measure_translations(akin, arguments.data, scramble)
    flags = []
    for fold in read_groups(arguments.data / "bench" / "atcoder-r" / "programs.jsonl.xz", "group"):
        for (a, b), flagged, _ in verdicts(akin, fold):
            flags += [flagged] if fold[a]["problem"] == fold[b]["problem"] else []
    show("atcoder-r: independent solutions to one problem", flags)


if __name__ == "__main__":
    main()

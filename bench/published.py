#!/usr/bin/env python3
"""Measures the published methods, and prints the tables of docs/methods/.

  papers DATA            the papers' rows on the SOCO training sets
  benchmarks DATA SCORE  every method on every "copied" benchmark; SCORE is the data's score.py
  speed FOLDER           time and memory, and uaem against its naive version on 300 programs

Run `make bench` first.
"""

import argparse
import json
import shlex
import subprocess
from pathlib import Path
from typing import Any

from timing import BUILD, Command, output_of, show, take_turns

AKIN = BUILD / "akin"
MODELS = ("c3g", "lsa", "esa", "cog", "wcr")
CLASSIFIERS = ("forest", "hoeffding", "adaboost", "bayes")
RUNS = ["uaem --variant run1", "uaem --variant run2"]
LEARNED = [*MODELS, *(f"ensemble --variant {name}" for name in CLASSIFIERS), "uam"]
PAPER_ROWS = [
    *RUNS,
    *(f"{run},no-{part}" for part in ("comments", "identifiers") for run in RUNS),
    "c3g --threshold 0.9",
    *(f"{method} --folds 10" for method in LEARNED),
]
BENCHMARKS = (
    "soco-train-java soco-train-c soco-test-java soco-test-c irplag conplag homework "
    "disguise-insertion disguise-refactoring disguise-llm llm-rewrite"
).split()
LISTED = ("irplag", "conplag")  # Only their labelled pairs are judged, and they are ranked by AUC.
NAIVE_PROGRAMS = 300


def print_row(cells: list[str], is_header: bool = False) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
    if is_header:
        print_row(["---"] * len(cells))


def evaluate(bench: Path, method: str) -> Any:
    data: Command = [bench / "programs.jsonl.xz", "--labels", bench / "organisers-pairs.tsv"]
    return json.loads(
        output_of([AKIN, "eval", *data, "--format", "json", "--method", *method.split()])
    )


def papers(arguments: argparse.Namespace) -> None:
    keys = ["precision", "recall", "f1", "accuracy", "weighted_precision", "weighted_f1"]
    for language in ("java", "c"):
        print_row([language, *keys], is_header=True)
        for method in PAPER_ROWS:
            figures = evaluate(arguments.data / "bench" / f"soco-train-{language}", method)
            print_row([f"`{method}`", *(f"{figures[key]:.3f}" for key in keys)])


def benchmarks(arguments: argparse.Namespace) -> None:
    print_row(["Method", *BENCHMARKS], is_header=True)
    for method in arguments.methods:
        cells = [f"`{method}`"]
        for name in BENCHMARKS:
            select = "--pairs {pairs}" if name in LISTED else "--top 100000"
            check = f"{shlex.quote(str(AKIN))} check {{dir}} --format tsv {select}"
            run: Command = [arguments.data / "bench" / name, "--run", f"{check} --method {method}"]
            figures = json.loads(output_of([arguments.score, *run]))
            cells.append(f"{figures['auc' if name in LISTED else 'map']:.3f} / {figures['f1']:.3f}")
        print_row(cells)


def speed(arguments: argparse.Namespace) -> None:
    check: Command = [AKIN, "check", arguments.folder, "--format", "tsv", "--method"]
    methods = ["default", "uaem", *MODELS, "uam", "ensemble"]
    costs = take_turns([[*check, method] for method in methods], arguments.rounds)
    for method, cost in zip(methods, costs):
        ratio = cost.seconds / costs[0].seconds
        show(method, f"{cost.seconds:.2f} s", f"({ratio:.1f} x default, {cost.megabytes:.0f} MB)")
    # The programs of the best pairs, where the verdicts are close and many.
    best = output_of([*check, "uaem", "--top", str(100 * NAIVE_PROGRAMS)]).splitlines()
    programs = list(dict.fromkeys(name for line in best for name in line.split("\t")[:2]))
    subprocess.run([BUILD / "bench" / "bench-naive_uaem", *programs[:NAIVE_PROGRAMS]], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    verbs = parser.add_subparsers(required=True)
    for verb, paths in ((papers, ["data"]), (benchmarks, ["data", "score"]), (speed, ["folder"])):
        own = verbs.add_parser(verb.__name__)
        own.set_defaults(run=verb)
        for path in paths:
            own.add_argument(path, type=Path)
    verbs.choices["speed"].add_argument("--rounds", type=int, default=1)
    verbs.choices["benchmarks"].add_argument(
        "--methods", nargs="+", default=["default", *RUNS, *LEARNED]
    )
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()

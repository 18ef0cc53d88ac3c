#!/usr/bin/env python3
"""Measures the method simon, and prints the tables of docs/figures.md.

  paper DATA  the paper's configurations and its figures by number of raters, on like2drops
  words DATA  ADW against people's grades of words and sentences

Run `make bench` first.
"""

import argparse
import random
import subprocess
from bisect import bisect_left, bisect_right
from pathlib import Path
from statistics import correlation

from published import AKIN, print_row
from timing import BUILD, output_of

Pair = frozenset[str]
Cases = list[tuple[float, bool]]  # A score, and whether the pair is similar.

# Each with the AUC in the paper's table 3.
CONFIGURATIONS = [
    ("Whole", "both", 0.939),
    ("No type signatures", "no-types", 0.939),
    ("No related words", "no-expansion", 0.936),
    ("No ADW", "no-adw", 0.934),
    ("No LSA", "tfidf", 0.934),
    ("Titles only", "titles,no-types", 0.901),
    ("Content only", "content,no-types", 0.873),
    ("Code, TF-IDF", "code,tfidf,no-types", 0.834),
    ("Code, LSA", "code,no-types", 0.825),
]
PAPER_AUC_BY_RATERS = [0.904, 0.939, 0.959, 0.972, 0.977, 0.973, 0.983, 0.989]
THRESHOLD = 0.52
MEASURES = ["Precision", "Recall", "Accuracy", "AUC"]


def column_of(text: str) -> dict[Pair, str]:
    rows = [line.split("\t") for line in text.splitlines()]
    return {frozenset(row[:2]): row[2] for row in rows}


def ranks(values: list[float], among: list[float]) -> list[float]:
    """How many of `among` lie below each value, with ties as halves."""
    ordered = sorted(among)
    return [(bisect_left(ordered, v) + bisect_right(ordered, v)) / 2 for v in values]


def accuracy(cases: Cases, threshold: float) -> float:
    return sum((score >= threshold) == truth for score, truth in cases) / len(cases)


def figures(cases: Cases, threshold: float) -> list[str]:
    similar = [score for score, truth in cases if truth]
    others = [score for score, truth in cases if not truth]
    found = sum(score >= threshold for score in similar)
    flagged = found + sum(score >= threshold for score in others)
    auc = sum(ranks(similar, others)) / len(similar) / len(others)
    shares = found / max(flagged, 1), found / len(similar), accuracy(cases, threshold), auc
    return [f"{share:.3f}" for share in shares]


def paper(data: Path) -> None:
    bench = data / "bench" / "like2drops"
    labels = column_of((bench / "labels.tsv").read_text())

    def scores_of(variant: str) -> dict[Pair, str]:
        options = ["--method", "simon", "--variant", variant, "--format", "tsv", "--pairs"]
        return column_of(
            output_of([AKIN, "clones", bench / "programs.jsonl.xz", *options, bench / "labels.tsv"])
        )

    def cases_of(scores: dict[Pair, str]) -> Cases:
        return [(float(scores[pair] or 0), label == "1") for pair, label in labels.items()]

    chance = random.Random(1)
    rows = [(name, cases_of(scores_of(variant)), auc) for name, variant, auc in CONFIGURATIONS]
    rows.append(("Random", [(chance.random(), label == "1") for label in labels.values()], 0.499))
    print_row(["Configuration", "Threshold", *MEASURES, "Paper's AUC"], is_header=True)
    for name, cases, auc in rows:
        _, best = max((accuracy(cases, step / 100), step / 100) for step in range(100))
        print_row([name, f"{best:.2f}", *figures(cases, best), f"{auc:.3f}"])

    grades = column_of((bench / "grades.tsv").read_text())
    raters = [len(grades[pair].split(",")) for pair in labels]
    print()
    print_row(["Raters", "Pairs", *MEASURES, "Paper's AUC"], is_header=True)
    for least, auc in enumerate(PAPER_AUC_BY_RATERS, 1):
        cases = [case for case, count in zip(rows[0][1], raters) if count >= least]
        if least >= min(raters) and len({truth for _, truth in cases}) == 2:
            cells = [f"{least} or more", str(len(cases)), *figures(cases, THRESHOLD)]
            print_row([*cells, f"{auc:.3f}"])


def words(data: Path) -> None:
    print_row(["Spearman", "`cosine`", "`overlap`"], is_header=True)
    for name in ("rg-65 nouns", "rg-65", "sts2012-onwn", "sts2016-question-question"):
        file, *options = name.split()
        text = (data / "word-similarity" / f"{file}.tsv").read_text()
        grades = [float(line.split("\t")[2]) for line in text.splitlines()]
        cells = []
        for measure in ("cosine", "overlap"):
            command = [str(BUILD / "bench" / "bench-adw"), measure, *options]
            printed = subprocess.check_output(command, input=text, text=True)
            scores = [float(score) for score in printed.split()]
            cells.append(f"{correlation(ranks(grades, grades), ranks(scores, scores)):.3f}")
        print_row([name, *cells])


def main() -> None:
    tables = {"paper": paper, "words": words}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", choices=tables)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    tables[arguments.table](arguments.data)


if __name__ == "__main__":
    main()

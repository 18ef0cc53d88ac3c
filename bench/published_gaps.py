#!/usr/bin/python3
"""Shows how far what the papers leave unsaid moves their figures on the SOCO training sets.

Run `make` first. It needs Debian's python3-sklearn.
"""

import argparse
import itertools
import json
import random
import re
import tempfile
from pathlib import Path
from typing import Any, Callable

import numpy as np
from sklearn.metrics import f1_score, precision_recall_curve  # type: ignore[import]

import published_checks as checks
from measures import Floats
from published import AKIN, MODELS
from timing import Command, output_of

SAMPLES = 200
FOLDS = 10
COG = MODELS.index("cog")
NAMELESS_MAIN = re.compile(r"^(\s*(?:int|void)?\s*)(\([^()]*\)\s*\{)", re.MULTILINE)


def show_spread(
    name: str, table: checks.Table, scores: Floats, make: Callable[[], Any] = checks.Threshold
) -> None:
    """Trains on many balanced samples. Each is judged on all pairs, and cross-validated within
    itself, as Weka does by default."""
    inputs, copied, figures = scores.reshape(len(scores), -1), table.copied, []

    def judge(train: checks.Places, test: Any) -> Any:
        return make().fit(inputs[train], copied[train]).predict(inputs[test])

    for seed in range(SAMPLES if make is checks.Threshold else SAMPLES // 10):
        sample = table.balanced(seed)
        verdicts = judge(sample, slice(None))
        folds = [sample[fold::FOLDS] for fold in range(FOLDS)]
        right = sum(np.sum(judge(np.setdiff1d(sample, f), f) == copied[f]) for f in folds)
        weighted = f1_score(copied, verdicts, average="weighted")
        figures.append([np.mean(verdicts == copied), weighted, right / len(sample)])
    least, low, middle, high = np.percentile(figures, [0, 5, 50, 95], axis=0)
    spans = (
        f"{title} {middle[i]:.3f} ({low[i]:.3f} to {high[i]:.3f}, least {least[i]:.3f})"
        for i, title in enumerate(("accuracy", "weighted F1", "accuracy in the sample"))
    )
    print(f"  {name}:", ", ".join(spans), flush=True)


def cognates_of_one_side(texts: list[str]) -> Floats:
    """Each candidate of the first program counts if the second has its stem at all."""
    candidates = checks.counts(texts, checks.stems).toarray()
    sizes = candidates.sum(axis=1)
    return checks.pairs_of(2 * candidates @ (candidates > 0).T / np.add.outer(sizes, sizes))


def show_java(table: checks.Table) -> None:
    def adaboost() -> Any:
        return checks.scikit_learners()["adaboost"]

    show_spread("wcr", table, table.scores[:, MODELS.index("wcr")])
    for dimensions in (10, 30, 100):
        show_spread(f"lsa, {dimensions} dimensions", table, checks.lsa(table.texts, dimensions))
    show_spread("adaboost", table, table.scores, adaboost)
    show_spread("adaboost without cog", table, np.delete(table.scores, COG, axis=1), adaboost)
    scores = table.scores.copy()
    scores[:, COG] = cognates_of_one_side(table.texts)
    show_spread("cog of one side", table, scores[:, COG])
    show_spread("adaboost with that", table, scores, adaboost)


def show_c(table: checks.Table, rosetta: list[Any]) -> None:
    show_spread("esa", table, table.scores[:, MODELS.index("esa")])
    in_c = checks.esa(table.texts, checks.concepts_in(rosetta, ["c"]))
    show_spread("esa, knowing no C++", table, in_c)


def write_rows(path: Path, rows: list[Any], edit: Callable[[str], str]) -> Path:
    path.write_text("".join(json.dumps({**r, "code": edit(r["code"])}) + "\n" for r in rows))
    return path


def evaluate(programs: Path, key: Path, *method: str) -> Any:
    command: Command = [AKIN, "eval", programs, "--labels", key, "--format", "json", "--method"]
    return json.loads(output_of([*command, *method]))


def in_folds_of_pairs(programs: Path, names: list[str], key: Path, folder: Path) -> list[float]:
    """uam's F1, and its best at any cut, where the forest has seen the programs that it judges."""
    labels, model = folder / "labels.tsv", folder / "model"
    copied = {frozenset(line.split()[:2]) for line in key.read_text().splitlines()}
    lines = [f"{a}\t{b}\t{int({a, b} in copied)}\n" for a, b in itertools.combinations(names, 2)]
    random.Random(0).shuffle(lines)
    lines.sort(key=lambda line: line[-2])  # So each fold has its share of the copied pairs.
    judged = []
    for fold in range(FOLDS):
        labels.write_text("".join(line for i, line in enumerate(lines) if i % FOLDS != fold))
        output_of([AKIN, "train", "uam", programs, "--labels", labels, "--listed", "-o", model])
        labels.write_text("".join(lines[fold::FOLDS]))
        check: Command = [AKIN, "check", programs, "--method", "uam", "--model", model]
        rows = output_of([*check, "--pairs", labels, "--format", "tsv"]).splitlines()
        judged += [({a, b} in copied, float(s), int(f)) for a, b, s, f, *_ in map(str.split, rows)]
    truths, scores, flags = zip(*judged)
    precision, recall, _ = precision_recall_curve(truths, scores)
    return [f1_score(truths, flags), max(2 * precision * recall / (precision + recall + 1e-9))]


def show_uam(rows: list[Any], key: Path, folder: Path) -> None:
    print(f"  {sum(bool(NAMELESS_MAIN.search(r['code'])) for r in rows)} have a nameless main")
    programs = write_rows(folder / "c.jsonl", rows, str)
    spread = [evaluate(programs, key, "uam", "--folds", str(n))["f1"] for n in range(5, 13)]
    print("  uam, in 5 to 12 folds: F1", *(f"{f1:.3f}" for f1 in spread))
    for title, name in (("as it is", ""), ("with the name main", "main")):
        path = write_rows(folder / "c.jsonl", rows, lambda c: NAMELESS_MAIN.sub(rf"\1{name}\2", c))
        by_program = evaluate(path, key, "uam", "--folds", str(FOLDS))
        by_pair = in_folds_of_pairs(path, [row["id"] for row in rows], key, folder)
        print(
            f"  uam, {title}: F1 and best F1 by program {by_program['f1']:.3f} "
            f"{by_program['best_f1']:.3f}, by pair {by_pair[0]:.3f} {by_pair[1]:.3f}",
            flush=True,
        )


def show_uaem(rows: list[Any], key: Path, folder: Path) -> None:
    """A remover of comments that knows no strings also cuts each line at a URL."""
    path = write_rows(folder / "cut.jsonl", rows, lambda code: re.sub("//.*", "", code))
    runs = (evaluate(path, key, "uaem", "--variant", run)["f1"] for run in ("run1", "run2"))
    print("  uaem, with lines cut at //: F1", *(f"{f1:.3f}" for f1 in runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds bench/ and train/")
    data = parser.parse_args().data
    for name in checks.FAMILIES:
        bench = data / "bench" / f"soco-train-{name}"
        rows, key = checks.read_rows(bench / "programs.jsonl.xz"), bench / "organisers-pairs.tsv"
        print(f"{bench.name}: {sum(len(row['code'].split()) for row in rows)} tokens")
        with tempfile.TemporaryDirectory() as folder:
            show_uaem(rows, key, Path(folder))
            if name == "java":
                show_java(checks.read_table(bench))
            else:
                show_uam(rows, key, Path(folder))
                rosetta = checks.read_rows(data / "train" / "rosetta.jsonl.xz")
                show_c(checks.read_table(bench), rosetta)


if __name__ == "__main__":
    main()

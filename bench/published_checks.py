#!/usr/bin/python3
"""Checks the published methods against other implementations, on the SOCO training sets.

It sets the five scores beside NumPy's, and the classifiers beside scikit-learn's and Weka's on one
table. Then it shows how far the paper's unstated choices move its figures. It exits with 1 if a
check fails. Run `make bench` first. It needs Debian's python3-sklearn and weka.
"""

import argparse
import itertools
import json
import lzma
import random
import re
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

import numpy as np
from numpy.typing import NDArray
from sklearn import ensemble, naive_bayes, tree  # type: ignore[import]
from sklearn.feature_extraction import DictVectorizer  # type: ignore[import]
from sklearn.metrics import f1_score  # type: ignore[import]
from sklearn.metrics.pairwise import cosine_similarity as cosines  # type: ignore[import]

from measures import Floats
from published import AKIN, BUILD, MODELS, output_of
from speed import Command

Truths = NDArray[np.bool_]
Places = NDArray[np.intp]

WEKA: Command = ["java", "-cp", "/usr/share/java/weka.jar"]
WEKA_LEARNERS = {
    "threshold": ["trees.J48"],
    "forest": ["trees.RandomForest", "-I", "100"],
    "adaboost": ["meta.AdaBoostM1"],
    "bayes": ["bayes.NaiveBayes"],
}
LEAST_AGREEMENT = 0.97
WIDEST_SCORE_GAP = 0.005
SAMPLES = 200
FOLDS = 10


@dataclass
class Table:
    """Every pair of one training set."""

    texts: list[str]
    scores: Floats  # A column for each of MODELS.
    copied: Truths

    def balanced(self, seed: int) -> Places:
        draw = np.random.default_rng(seed)
        honest = draw.choice(np.flatnonzero(~self.copied), self.copied.sum(), replace=False)
        return draw.permutation(np.concatenate([np.flatnonzero(self.copied), honest]))


def read_rows(path: Path) -> list[Any]:
    with lzma.open(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def read_table(bench: Path) -> Table:
    rows = read_rows(bench / "programs.jsonl.xz")
    places = {row["id"]: place for place, row in enumerate(rows)}

    def column(lines: str) -> Floats:
        square = np.zeros((len(rows), len(rows)))
        for a, b, value, *_ in map(str.split, lines.splitlines()):
            square[places[a], places[b]] = square[places[b], places[a]] = float(value)
        return pairs_of(square)

    check: Command = [AKIN, "check", bench / "programs.jsonl.xz", "--all", "--format", "tsv"]
    scores = np.column_stack([column(output_of([*check, "--method", name])) for name in MODELS])
    copied = column((bench / "organisers-pairs.tsv").read_text()) > 0
    return Table([row["code"] for row in rows], scores, copied)


def pairs_of(square: Floats) -> Floats:
    return square[np.triu_indices(len(square), 1)]


def trigrams(text: str) -> Counter[str]:
    bare = "".join(text.lower().split())
    return Counter(bare[i : i + 3] for i in range(len(bare) - 2))


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def stems(text: str) -> Counter[str]:
    found = ((word, bool(re.search("[0-9]", word))) for word in words(text).elements())
    return Counter(word if digit else word[:4] for word, digit in found if digit or len(word) > 3)


def counts(texts: list[str], split: Callable[[str], Counter[str]]) -> Any:
    return DictVectorizer().fit_transform(map(split, texts))


def lsa(texts: list[str], dimensions: int) -> Floats:
    left, values, _ = np.linalg.svd(counts(texts, words).toarray(), full_matrices=False)
    return pairs_of(cosines((left * values)[:, :dimensions]))


def esa(texts: list[str], concepts: list[str]) -> Floats:
    both = counts(texts + concepts, trigrams)
    return pairs_of(cosines(cosines(both[: len(texts)], both[len(texts) :])))


def check_scores(table: Table, concepts: list[str]) -> bool:
    candidates = counts(table.texts, stems).toarray()
    shared = np.array([np.minimum(row, candidates).sum(axis=1) for row in candidates])
    sizes = candidates.sum(axis=1)
    lengths = np.array([words(text).total() for text in table.texts])
    expected = {
        "c3g": pairs_of(cosines(counts(table.texts, trigrams))),
        "lsa": lsa(table.texts, 100),
        "esa": esa(table.texts, concepts),
        "cog": pairs_of(2 * shared / np.add.outer(sizes, sizes)),
        "wcr": pairs_of(np.minimum.outer(lengths, lengths) / np.maximum.outer(lengths, lengths)),
    }
    gaps = [np.abs(expected[name] - table.scores[:, i]).max() for i, name in enumerate(MODELS)]
    print("  Widest gap to NumPy:", *(f"{name} {gap:.1e}" for name, gap in zip(MODELS, gaps)))
    return bool(max(gaps) < WIDEST_SCORE_GAP)


def stump() -> Any:
    return tree.DecisionTreeClassifier(criterion="entropy", max_depth=1, random_state=0)


class Threshold:
    """scikit-learn's split, lowered to the greatest value seen, as C4.5's is."""

    def fit(self, inputs: Floats, copied: Truths) -> "Threshold":
        self.cut = inputs[inputs <= stump().fit(inputs, copied).tree_.threshold[0]].max()
        return self

    def predict(self, inputs: Floats) -> Truths:
        return np.greater(inputs[:, 0], self.cut)


def scikit_learners() -> dict[str, Any]:
    return {
        "threshold": Threshold(),
        "forest": ensemble.RandomForestClassifier(
            criterion="entropy", max_features=3, random_state=0
        ),
        "adaboost": ensemble.AdaBoostClassifier(
            stump(), n_estimators=10, algorithm="SAMME", random_state=0
        ),
        "bayes": naive_bayes.GaussianNB(),
    }


def weka_verdicts(learner: list[str], tables: list[Any], folder: Path) -> Truths:
    inputs = "".join(f"@attribute x{i} numeric\n" for i in range(tables[0].shape[1] - 1))
    header = f"@relation pairs\n{inputs}@attribute copied {{0,1}}\n@data"
    for name, rows in zip(("train.arff", "test.arff"), tables):
        np.savetxt(folder / name, rows, "%.7g", ",", header=header, comments="")
    files: Command = ["-t", folder / "train.arff", "-T", folder / "test.arff", "-p", "0"]
    text = output_of([*WEKA, f"weka.classifiers.{learner[0]}", *files, *learner[1:]])
    return np.array([verdict == "1" for verdict in re.findall(r"\d:\d +\d:(\d)", text)])


def check_classifiers(table: Table, folder: Path) -> bool:
    whole = np.column_stack([table.scores, table.copied]).astype(np.float32)
    tables = [whole[table.balanced(0)], whole]
    tables[0].tofile(folder / "train")
    tables[1].tofile(folder / "test")
    classify: Command = [BUILD / "bench" / "bench-classify", str(len(MODELS))]
    lines = output_of([*classify, folder / "train", folder / "test"]).splitlines()
    own = {name: np.array(list(digits)) == "1" for name, digits in map(str.split, lines)}
    agreements = []
    for name, learner in scikit_learners().items():
        train, test = [rows[:, [0, -1]] for rows in tables] if name == "threshold" else tables
        scikit = learner.fit(train[:, :-1], train[:, -1]).predict(test[:, :-1]) > 0
        weka = weka_verdicts(WEKA_LEARNERS[name], [train, test], folder)
        shares = [np.mean(own[name] == scikit), np.mean(own[name] == weka), np.mean(scikit == weka)]
        print(
            "  {}: agrees {:.4f} with scikit-learn, {:.4f} with Weka; they {:.4f}".format(
                name, *shares
            )
        )
        agreements += shares[:2]
    print(f"  hoeffding: agrees {np.mean(own['hoeffding'] == own['bayes']):.4f} with bayes")
    return bool(min(agreements) >= LEAST_AGREEMENT)


def show_spread(
    name: str, table: Table, scores: Floats, make: Callable[[], Any] = Threshold
) -> None:
    """Trains on many balanced samples, and judges all pairs, as the paper seems to have done."""
    figures = []
    for seed in range(SAMPLES if make is Threshold else SAMPLES // 10):
        train = table.balanced(seed)
        inputs = scores.reshape(len(scores), -1)
        verdicts = make().fit(inputs[train], table.copied[train]).predict(inputs)
        right = verdicts == table.copied
        balanced = (right[table.copied].mean() + right[~table.copied].mean()) / 2
        figures.append(
            [right.mean(), f1_score(table.copied, verdicts, average="weighted"), balanced]
        )
    low, middle, high = np.percentile(figures, [5, 50, 95], axis=0)
    titles = ("accuracy", "weighted F1", "balanced accuracy")
    spans = (f"{t} {middle[i]:.3f} ({low[i]:.3f} to {high[i]:.3f})" for i, t in enumerate(titles))
    print(f"  {name}:", ", ".join(spans), flush=True)


def show_choices(table: Table, concepts: list[str]) -> None:
    for i, name in enumerate(MODELS):
        show_spread(name, table, table.scores[:, i])
    show_spread("forest", table, table.scores, lambda: scikit_learners()["forest"])
    for dimensions in (2, 5, 10, 30):
        show_spread(f"lsa, {dimensions} dimensions", table, lsa(table.texts, dimensions))
    show_spread("esa, 30 concepts", table, esa(table.texts, concepts[:: len(concepts) // 30][:30]))


def show_folds_of_pairs(bench: Path, folder: Path) -> None:
    """Cross-validates uam by pair, so that its forest has seen the programs that it judges."""
    programs, labels, model = bench / "programs.jsonl.xz", folder / "labels.tsv", folder / "model"
    key = (bench / "organisers-pairs.tsv").read_text().splitlines()
    copied = {frozenset(line.split()[:2]) for line in key}
    pairs = itertools.combinations((row["id"] for row in read_rows(programs)), 2)
    lines = [f"{a}\t{b}\t{int({a, b} in copied)}\n" for a, b in pairs]
    random.Random(0).shuffle(lines)
    lines.sort(key=lambda line: line[-2])  # So each fold has its share of the copied pairs.
    data: Command = [programs, "--labels", labels, "--listed"]
    hits = flagged = 0
    for fold in range(FOLDS):
        labels.write_text("".join(line for i, line in enumerate(lines) if i % FOLDS != fold))
        output_of([AKIN, "train", "uam", *data, "-o", model])
        labels.write_text("".join(lines[fold::FOLDS]))
        judge: Command = [AKIN, "eval", *data, "--method", "uam", "--model", model]
        figures = json.loads(output_of([*judge, "--format", "json"]))
        hits, flagged = hits + figures["true_flagged"], flagged + figures["flagged"]
    print(f"  uam, in folds of pairs: F1 {2 * hits / (flagged + len(copied)):.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds bench/ and train/")
    data = parser.parse_args().data
    rosetta = read_rows(data / "train" / "rosetta.jsonl.xz")
    passed = True
    for name, family in (("java", ["java"]), ("c", ["c", "cpp"])):
        print(f"soco-train-{name}")
        bench = data / "bench" / f"soco-train-{name}"
        table = read_table(bench)
        concepts = sorted({row["code"] for row in rosetta if row["lang"] in family})
        with tempfile.TemporaryDirectory() as folder:
            passed &= check_scores(table, concepts) & check_classifiers(table, Path(folder))
            show_folds_of_pairs(bench, Path(folder))
        show_choices(table, concepts)
    sys.exit(0 if passed else "a check failed")


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Checks the published methods against other implementations, on the SOCO training sets.

It sets the five scores beside NumPy's, and the classifiers beside scikit-learn's and Weka's on one
table. It exits with 1 if a check fails. Run `make bench` first. It needs Debian's python3-sklearn
and weka; only a later Weka has the Hoeffding tree.
"""

import argparse
import json
import lzma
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
from sklearn.metrics.pairwise import cosine_similarity as cosines  # type: ignore[import]

from measures import Floats
from published import AKIN, MODELS
from timing import BUILD, Command, output_of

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
STREAM = 20000
FAMILIES = {"java": ["java"], "c": ["c", "cpp"]}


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

    def for_learning(self, train: Places) -> list[Any]:
        """Rows of scores and the truth: some to train on, and all."""
        whole = np.column_stack([self.scores, self.copied]).astype(np.float32)
        return [whole[train], whole]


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


def weka_verdicts(learner: list[str], tables: list[Any], folder: Path, java: Command) -> Truths:
    inputs = "".join(f"@attribute x{i} numeric\n" for i in range(tables[0].shape[1] - 1))
    header = f"@relation pairs\n{inputs}@attribute copied {{0,1}}\n@data"
    for name, rows in zip(("train.arff", "test.arff"), tables):
        np.savetxt(folder / name, rows, "%.7g", ",", header=header, comments="")
    files: Command = ["-t", folder / "train.arff", "-T", folder / "test.arff", "-p", "0"]
    text = output_of([*java, f"weka.classifiers.{learner[0]}", *files, *learner[1:]])
    return np.array([verdict == "1" for verdict in re.findall(r"\d:\d +\d:(\d)", text)])


def own_answers(tables: list[Any], folder: Path) -> dict[str, str]:
    tables[0].tofile(folder / "train")
    tables[1].tofile(folder / "test")
    classify: Command = [BUILD / "bench" / "bench-classify", str(len(MODELS))]
    lines = output_of([*classify, folder / "train", folder / "test"]).splitlines()
    return {name: rest for name, _, rest in (line.partition(" ") for line in lines)}


def verdicts_in(digits: str) -> Truths:
    return np.array([digit == "1" for digit in digits])


def check_classifiers(table: Table, folder: Path) -> bool:
    tables = table.for_learning(table.balanced(0))
    answers = own_answers(tables, folder)
    agreements = []
    for name, learner in scikit_learners().items():
        train, test = [rows[:, [0, -1]] for rows in tables] if name == "threshold" else tables
        scikit = learner.fit(train[:, :-1], train[:, -1]).predict(test[:, :-1]) > 0
        weka = weka_verdicts(WEKA_LEARNERS[name], [train, test], folder, WEKA)
        own = verdicts_in(answers[name])
        shares = [np.mean(own == scikit), np.mean(own == weka), np.mean(scikit == weka)]
        print(
            "  {}: agrees {:.4f} with scikit-learn, {:.4f} with Weka; they {:.4f}".format(
                name, *shares
            )
        )
        agreements += shares[:2]
    return bool(min(agreements) >= LEAST_AGREEMENT)


def check_hoeffding(table: Table, folder: Path, jar: Path) -> bool:
    """The tree needs thousands of pairs to split, so the copied ones are drawn many times."""
    draw = np.random.default_rng(0)
    sides = [draw.choice(np.flatnonzero(table.copied == c), STREAM // 2) for c in (True, False)]
    tables = table.for_learning(draw.permutation(np.concatenate(sides)))
    own = own_answers(tables, folder)
    # Weka keeps its settings in WEKA_HOME, and loads its packages by reflection.
    java: Command = ["env", f"WEKA_HOME={folder}", "java", "-cp", jar]
    java += ["--add-opens", "java.base/java.lang=ALL-UNNAMED"]
    share = np.mean(
        verdicts_in(own["hoeffding"])
        == weka_verdicts(["trees.HoeffdingTree"], tables, folder, java)
    )
    learn: Command = ["weka.classifiers.trees.HoeffdingTree", "-t", folder / "train.arff", "-no-cv"]
    theirs = re.findall(r"x(\d) <= ([\d.]+)", output_of([*java, *learn]))
    numbers = own["splits"].split()
    ours = [(input, f"{float(value):.3f}") for input, value in zip(numbers[::2], numbers[1::2])]
    same = sum(a == b for a, b in zip(ours, theirs))
    print(
        f"  hoeffding: agrees {share:.4f} with Weka; of {len(ours)} splits and Weka's "
        f"{len(theirs)}, {same} are the same"
    )
    return bool(share >= LEAST_AGREEMENT and ours and ours == theirs)


def concepts_in(rosetta: list[Any], languages: list[str]) -> list[str]:
    return sorted({row["code"] for row in rosetta if row["lang"] in languages})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds bench/ and train/")
    parser.add_argument("--new-weka", type=Path, help="the jar of Weka 3.8 or later")
    arguments = parser.parse_args()
    rosetta = read_rows(arguments.data / "train" / "rosetta.jsonl.xz")
    passed = True
    for name, family in FAMILIES.items():
        print(f"soco-train-{name}")
        table = read_table(arguments.data / "bench" / f"soco-train-{name}")
        passed &= check_scores(table, concepts_in(rosetta, family))
        with tempfile.TemporaryDirectory() as folder:
            passed &= check_classifiers(table, Path(folder))
            if arguments.new_weka:
                passed &= check_hoeffding(table, Path(folder), arguments.new_weka)
            else:
                print("  hoeffding: not checked without --new-weka")
    sys.exit(0 if passed else "a check failed")


if __name__ == "__main__":
    main()

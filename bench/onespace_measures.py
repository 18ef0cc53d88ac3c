"""The measures of OneSpace's study. Each Java program asks for its clones in the other language."""

import re
from pathlib import Path
from typing import Any, Sequence

import numpy as np
from numpy.typing import NDArray

Row = dict[str, Any]
Flags = NDArray[np.bool_]

DEPTHS = (1, 5, 10, 20, 40, 100)
JAVA_NOISE = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"')
JAVA_METHOD = re.compile(
    r"\b(?!(?:if|for|while|switch|catch|try|synchronized)\b)\w+\s*\([^(){};]*\)"
    r"\s*(?:throws[\w\s,.]+)?\{"
)
JAVA_BARE_MAIN = re.compile(r"\bmain\s*\([^{]*\{[^{};]*\)\s*;\s*\}")
PYTHON_FRAME = re.compile(r"\s|#|$|(import|from|def|class|if __name__)\b|\w+\(\)\s*$")


def is_one_function(row: Row) -> bool:
    """A main function that only calls another does not count. Loose Python code counts as one."""
    code = row["code"]
    if row["lang"] == "java":
        code = JAVA_NOISE.sub("", code)
        return len(JAVA_METHOD.findall(code)) - bool(JAVA_BARE_MAIN.search(code)) <= 1
    loose = not all(PYTHON_FRAME.match(line) for line in code.splitlines())
    return row["lang"] == "python" and len(re.findall(r"(?m)^\s*def\s", code)) + loose <= 1


def confusion(flagged: Flags, truth: Flags) -> list[int]:
    """True flagged pairs, flagged pairs and true pairs."""
    return [int((flagged & truth).sum()), int(flagged.sum()), int(truth.sum())]


def precision(counts: Sequence[int]) -> float:
    return counts[0] / max(counts[1], 1)


def recall(counts: Sequence[int]) -> float:
    return counts[0] / max(counts[2], 1)


def f1(counts: Sequence[int]) -> float:
    return 2 * counts[0] / max(counts[1] + counts[2], 1)


def at_depths(scores: NDArray[np.float64], truth: Flags) -> NDArray[np.float64]:
    """Precision, recall and NDCG, for each query and depth. Ties count against the method."""
    hits = np.take_along_axis(truth, np.lexsort((truth, -scores)), axis=1)[truth.any(axis=1)]
    ranks = np.arange(1, hits.shape[1] + 1)
    found, gains = hits.cumsum(axis=1), 1 / np.log2(ranks + 1)
    ideal = ((ranks <= found[:, -1:]) * gains).cumsum(axis=1)
    figures = [found / ranks, found / found[:, -1:], (hits * gains).cumsum(axis=1) / ideal]
    return np.asarray(np.stack(figures, axis=2)[:, np.array(DEPTHS) - 1])


def area(scores: NDArray[np.float64], truth: Flags) -> float:
    false = np.sort(scores[~truth])
    below = np.searchsorted(false, scores[truth]) + np.searchsorted(false, scores[truth], "right")
    return float(below.mean() / 2 / len(false))


def count_pairs(pairs: Path, rows: Sequence[Row]) -> Row:
    """`pairs` is akin's TSV, in which a program's name is its place among `rows`."""
    printed = np.loadtxt(pairs, delimiter="\t", usecols=range(4))
    a, b = printed[:, :2].astype(int).T
    square = np.zeros((len(rows), len(rows), 2))
    square[a, b] = square[b, a] = printed[:, 2:]
    java = np.array([row["lang"] == "java" for row in rows])
    problems = np.array([row["problem"] for row in rows])
    alone = np.array([is_one_function(row) for row in rows])
    scores, flagged = square[java][:, ~java, 0], square[java][:, ~java, 1] > 0
    truth = problems[java, None] == problems[~java]
    single = alone[java, None] & alone[~java]
    return {
        "all": confusion(flagged, truth),
        "single": confusion(flagged[single], truth[single]),
        "auc": area(scores, truth),
        "queries": at_depths(scores, truth),
    }


def summarise(folds: Sequence[Row]) -> Row:
    """Counts are pooled over the folds, as are the queries for their medians."""
    return {
        **{key: np.sum([f[key] for f in folds], axis=0).tolist() for key in ("all", "single")},
        **{key: np.mean([f[key] for f in folds]) for key in ("auc", "seconds")},
        "medians": np.median(np.concatenate([f["queries"] for f in folds]), axis=0).tolist(),
    }


def ranking(result: Row) -> list[str]:
    return [", ".join(f"{figure:.2f}" for figure in figures) for figures in result["medians"]]

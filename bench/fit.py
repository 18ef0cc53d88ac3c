#!/usr/bin/python3
"""Fits the weights of the verdict, and writes them into src/compare/copied/weights.c.

Run `make bench` first, and `make` afterwards. It climbs the benchmarks' own measures, smoothed,
from a fixed start. It needs Debian's python3-numpy and python3-scipy.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Optional

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import lsq_linear  # type: ignore[import]

from classes import BENCHMARKS, Class, all_classes
from measures import EXACT, Floats, Pairs, f1, ranking

ROOT = Path(__file__).parent.parent

# For each kind of class: how much its ranking counts, and how much its verdict.
AIMS = {
    "soco-train-java": (5, 1),
    "soco-train-c": (3, 2),
    "irplag": (9, 0),
    "conplag": (17, 1),
    "homework": (3, 1),
    "disguise-insertion": (1, 1),
    "disguise-refactoring": (1, 1),
    "disguise-llm": (6, 1.5),
    "llm-rewrite": (2, 1),
    "soco-test-java": (1, 3),
    "soco-test-c": (0.2, 0.5),
    "honest": (0, 0.1),
    "beginners": (0, 1.3),
    "beginner-copy": (0, 0.5),
    "few": (0, 1.2),
    "small": (0, 3),
    "third": (0, 2),
    "ring": (0, 0.6),
    "leak": (0, 3),
    "bystanders": (0, 0.3),
    "two": (0, 3),
    "scrubbed": (0, 4),
    "scrubbed-llm": (0.5, 0.5),
    "part": (0.5, 2),
}

# Copies that nobody labelled abound here, so a false flag counts less in a sample of these.
PARTLY_LABELLED = ("homework", "llm-rewrite", "soco-test-java")

# For each weight, as in verdict_weights: its start, a middling change, its least and its most.
SHARE = (0.3, 0.1, 0.05, 1)
ROUTE = [(5, 1, -20, 20), (8, 1, 2, 11), (1, 0.5, 0, 4), (1, 0.5, 0, 4), (1, 0.5, 0, 4)]
BULK = [(3, 1, -20, 20), (10, 1, 2, 16), (0, 0.5, 0, 4), (0, 0.5, -4, 4), (0, 0.5, 0, 4)]
CLASS = [(5, 2, 0, 15), (3, 2, 0, 8), (0.8, 0.15, 0, 0.95), (8, 3, 0, 16), (20, 5, 0, 40)]
START, UNIT, LEAST, MOST = np.array([SHARE] * 17 + ROUTE * 4 + BULK + CLASS).T
NUDGE = 0.02  # In units: the step by which slopes are measured.
PULL = 0.003  # Holds a weight near its start if it matters little.

# Log odds for the members of one set, those of a set that is too short, and pruned pairs.
FIXED = (99, 99, -99)


class Verdicts:
    """All classes' pairs in one table. Each class's fixed rows come after all scored ones."""

    def __init__(self, program: Path, classes: list[Class]) -> None:
        self.classes = classes
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch, f"{i}.jsonl") for i in range(len(classes))]
            for path, one in zip(paths, classes):
                one.write(path)
            self.process = subprocess.Popen(
                [program, *paths], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
            tables = [self.read_class(one) for one in classes]
        rows = np.concatenate([t[:-3] for t in tables] + [t[-3:] for t in tables])
        self.scored = len(rows) - 3 * len(classes)
        self.fixed = np.tile(FIXED, len(classes))
        self.labels = (rows[:, 0].copy(), rows[:, 1].copy(), rows[:, 2] > 0)
        starts = np.cumsum([0] + [len(t) - 3 for t in tables])
        self.places = [
            np.r_[starts[i] : starts[i + 1], self.scored + 3 * i + np.arange(3)]
            for i in range(len(classes))
        ]
        self.sureness = np.ones(len(rows))
        for places, one in zip(self.places, classes):
            self.sureness[places] = 0.7 if one.source in PARTLY_LABELLED else 1

    def read(self, count: int, kind: type) -> NDArray[Any]:
        assert self.process.stdout
        return np.frombuffer(self.process.stdout.read(4 * count), kind)

    def read_class(self, one: Class) -> Floats:
        """Rows of copied, honest and can_flag."""
        count, pair_count = map(int, self.read(2, np.int32))
        sets, short = self.read(count, np.int32), self.read(count, np.int32)
        pairs = self.read(2 * pair_count, np.int32).reshape(-1, 2)
        sizes = np.bincount(sets[sets >= 0])
        is_short = np.isin(np.arange(len(sizes)), sets[short > 0])
        table = np.zeros((pair_count + len(FIXED), 3))
        table[:, 2] = np.r_[~is_short[pairs].any(axis=1), True, False, False]
        if not one.listed:
            within = np.bincount(is_short, sizes * (sizes - 1) / 2, minlength=2)
            table[:-1, 1] = np.r_[sizes[pairs].prod(axis=1), within]
            table[-1, 1] = count * (count - 1) / 2 - table[:, 1].sum()
        row_of = {(a, b): row for row, (a, b) in enumerate(pairs.tolist())}
        set_of = dict(zip(sorted(one.programs, key=str.encode), sets.tolist()))
        for names, copied in one.labels.items():
            a, b = sorted(set_of[name] for name in names)
            row = int(is_short[a]) - 3 if a == b >= 0 else row_of.get((a, b), -1)
            table[row, :2] += (copied, one.listed - copied)
        return table

    def odds(self, weights: Floats) -> Floats:
        assert self.process.stdin
        self.process.stdin.write(weights.astype(np.float32).tobytes())
        self.process.stdin.flush()
        return np.r_[self.read(self.scored, np.float32).astype(float), self.fixed]  # type: ignore

    def measure(
        self, odds: Floats, kind: str, blur: float, left_out: Optional[str] = None
    ) -> tuple[float, float, Floats]:
        """A kind's ranking and verdict, and the slopes of what they add to the gain."""
        pairs, slopes = Pairs(odds, *self.labels), np.zeros(len(odds))
        each = [
            p for p, c in zip(self.places, self.classes) if c.kind == kind and c.source != left_out
        ]
        if not each:
            return 0, 1, slopes
        pooled = np.concatenate(each)
        judged = pairs.at(pooled)
        if blur > EXACT and kind not in BENCHMARKS:
            judged.honest *= self.sureness[pooled]
        verdict, slope = f1(judged, blur, 10 if blur > EXACT else EXACT)
        slopes[pooled] = AIMS[kind][1] * slope / verdict
        by_precision = kind not in ("irplag", "conplag")
        groups = [p for p in each if pairs.copied[p].any()] if by_precision else [pooled]
        rank = 0.0
        for group in groups if AIMS[kind][0] else []:
            figure, slope = ranking(pairs.at(group), blur, by_precision)
            rank += figure / len(groups)
            slopes[group] += AIMS[kind][0] * slope / len(groups)
        return rank, verdict, slopes


def fit(verdicts: Verdicts, left_out: Optional[str] = None) -> Floats:
    """Levenberg and Marquardt's method, with ever less blur."""

    def try_out(units: Floats, blur: float) -> tuple[float, Floats, Floats]:
        odds = verdicts.odds(START + UNIT * units)
        gain, slopes = -PULL * float(units @ units) / 2, np.zeros(len(odds))
        for kind, aim in AIMS.items():
            rank, verdict, slope = verdicts.measure(odds, kind, blur, left_out)
            gain += aim[0] * rank + aim[1] * np.log(verdict)
            slopes += slope
        return gain, slopes, odds

    units, damping = np.zeros(len(START)), 1.0
    for blur in [1.5] * 14 + [1.0] * 10 + [0.6] * 10:
        gain, slopes, odds = try_out(units, blur)
        telling = np.abs(slopes) > 1e-7
        nudged = [verdicts.odds(START + UNIT * (units + d)) for d in NUDGE * np.eye(len(units))]
        effects = np.array([(other - odds)[telling] for other in nudged]) / NUDGE
        gradient = effects @ slopes[telling] - PULL * units
        curvature = effects * np.abs(slopes[telling]) @ effects.T / blur
        bounds = (LEAST - START) / UNIT - units, (MOST - START) / UNIT - units
        for _ in range(6):
            root = np.linalg.cholesky(damping * curvature + 2 * PULL * np.eye(len(units)))
            move = lsq_linear(root.T, np.linalg.solve(root, gradient), bounds).x
            if try_out(units + move, blur)[0] > gain:
                units, damping = units + move, damping / 2
                break
            damping *= 3
    return np.array(START + UNIT * units).round(3)


def show(verdicts: Verdicts, weights: Floats, kinds: list[str]) -> None:
    odds = verdicts.odds(weights)
    for kind in kinds:
        rank, verdict, _ = verdicts.measure(odds, kind, EXACT)
        places = [p for p, c in zip(verdicts.places, verdicts.classes) if c.kind == kind]
        pairs = Pairs(odds, *verdicts.labels).at(np.concatenate(places))
        false_flags = pairs.honest @ (pairs.can_flag & (pairs.odds >= 0))
        rank_text = f"{rank:.3f}" if rank else "-"
        verdict_text = f"{verdict:.3f}" if pairs.copied.any() else "-"
        print(
            f"{kind:<22} ranking {rank_text:>5}  f1 {verdict_text:>5}  "
            f"false flags {false_flags:.0f} of {pairs.honest.sum():.0f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds bench/ and train/")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument(
        "--leave-out",
        action="store_true",
        help="write nothing, and measure each benchmark by a fit that saw none of its programs",
    )
    arguments = parser.parse_args()
    classes = list(all_classes(arguments.data))
    verdicts = Verdicts(arguments.build / "bench" / "bench-verdicts", classes)
    if arguments.leave_out:
        for name in BENCHMARKS:
            show(verdicts, fit(verdicts, name), [name])
        return
    weights = fit(verdicts)
    show(verdicts, weights, list(AIMS))
    path, numbers = ROOT / "src/compare/copied" / "weights.c", iter(weights)
    path.write_text(re.sub(r"-?\d+\.\d+F", lambda _: f"{next(numbers):.3f}F", path.read_text()))


if __name__ == "__main__":
    main()

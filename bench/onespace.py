#!/usr/bin/python3
"""Reproduces OneSpace's study, and prints its tables.

WORK keeps each finished model and result, so the study can be stopped and goes on where it was.
It needs Debian's python3-numpy, and the documentation that DOCS names.
"""

import argparse
import json
import lzma
import os
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Sequence

from onespace_measures import DEPTHS, Row, count_pairs, f1, precision, ranking, recall, summarise

ROOT = Path(__file__).resolve().parent.parent
DOCS = (
    "java=/usr/share/doc/openjdk-17-jre-headless/api/java.base",
    "python=/usr/share/doc/python3.11/html/library",
    "cpp=/usr/share/cppreference/doc/html/en",
    "c=/usr/share/man/man3",
)
WITH_DOCS = tuple(f"--docs={source}" for source in DOCS)
BENCHMARKS = ("atcoder-b", "atcoder-r", "atcoder-java-c", "atcoder-java-cpp")
VECTORS = "--vectors=wmd.model"
SHORT = "--steps=500"


@dataclass(frozen=True)
class System:
    method: str
    training: tuple[str, ...] | None = None  # Options; None if it is not trained here.
    benchmarks: tuple[str, ...] = BENCHMARKS
    thinning: int = 1  # It learns from one program in so many.
    scoring: tuple[str, ...] = ()  # Options.


SYSTEMS = {
    "default": System("default"),
    "wmd": System("wmd", WITH_DOCS),
    "onespace": System("onespace", (VECTORS,)),
    "tuned": System("onespace", scoring=("--model=onespace.model", "--variant=tuned")),
    "clcdsa": System("clcdsa", WITH_DOCS),
    "short": System("onespace", (VECTORS, SHORT)),
    "suplearn": System("suplearn", (SHORT,)),
    "separate": System("onespace", (*WITH_DOCS, "--spaces=separate", SHORT)),
    "code-only": System("onespace", (SHORT,)),
    "ratio-1": System("onespace", (VECTORS, "--ratio=1", SHORT), BENCHMARKS[:2]),
    "ratio-4": System("onespace", (VECTORS, "--ratio=4", SHORT), BENCHMARKS[:2]),
    "ninth": System("onespace", (VECTORS, SHORT), BENCHMARKS[:2], 9),
    "rotated": System("onespace", (*WITH_DOCS, "--spaces=rotated", SHORT)),
    "third": System("onespace", (VECTORS, SHORT), BENCHMARKS[:2], 3),
    "ratio-3": System("onespace", (VECTORS, "--ratio=3", SHORT), BENCHMARKS[:2]),
}


def read_rows(path: Path) -> list[Row]:
    with lzma.open(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def write_rows(path: Path, rows: Sequence[Row]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


@dataclass
class Study:
    data: Path
    work: Path
    akin: Path
    jobs: int

    def run(self, *arguments: str | Path) -> float:
        """Returns the CPU time."""
        before = cpu_seconds()
        jobs = [f"--jobs={self.jobs}"] if self.jobs else []
        subprocess.run([self.akin, *arguments, *jobs], cwd=self.work, check=True, stdout=2)
        return cpu_seconds() - before

    def kept(self, name: str, make: Callable[[], Any]) -> Any:
        path = self.work / f"{name}.json"
        if not path.exists():
            path.with_suffix(".new").write_text(json.dumps(make()))
            os.replace(path.with_suffix(".new"), path)
        return json.loads(path.read_text())

    def training_data(self, thinning: int) -> Path:
        whole = self.data / "train" / "atcoder.jsonl.xz"
        if thinning == 1:
            return whole
        return write_rows(self.work / f"one-in-{thinning}.jsonl", read_rows(whole)[::thinning])

    def train(self, name: str) -> float | None:
        """Returns the CPU time, which is unknown if the training was resumed."""
        system, model = SYSTEMS[name], f"{name}.model"
        options = system.training or ()
        if "--model=onespace.model" in system.scoring:
            self.train("onespace")
        if system.training is None:
            return None
        if VECTORS in options:
            self.train("wmd")

        def train() -> float | None:
            resume = ["--resume"] if (self.work / f"{model}.checkpoint").exists() else []
            data = self.training_data(system.thinning)
            seconds = self.run("train", system.method, data, *options, *resume, "-o", model)
            return None if resume else seconds

        seconds: float | None = self.kept(f"{name}.training", train)
        return seconds

    def judge_fold(self, name: str, rows: list[Row]) -> Row:
        system = SYSTEMS[name]
        blind = [{"id": str(i), "lang": r["lang"], "code": r["code"]} for i, r in enumerate(rows)]
        options = ["--unit=file", f"--method={system.method}", "--all", "--format=tsv"]
        if system.training is not None:
            options.append(f"--model={name}.model")
        with tempfile.TemporaryDirectory() as folder:
            fold, pairs = write_rows(Path(folder, "fold.jsonl"), blind), Path(folder, "pairs.tsv")
            seconds = self.run("clones", fold, *options, *system.scoring, "-o", pairs)
            return {"seconds": seconds, **count_pairs(pairs, rows)}

    def judge(self, name: str, benchmark: str) -> Row:
        def judge() -> Row:
            rows = read_rows(self.data / "bench" / benchmark / "programs.jsonl.xz")
            groups = sorted({row["group"] for row in rows})
            folds = ([row for row in rows if row["group"] == group] for group in groups)
            return summarise([self.judge_fold(name, fold) for fold in folds])

        result: Row = self.kept(f"{name}.{benchmark}", judge)
        return result


def show_table(title: str, heads: Sequence[str], rows: dict[str, list[str]]) -> None:
    print(f"\n{title}\n\n| | {' | '.join(heads)} |\n|{' --- |' * (len(heads) + 1)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


def verdict(counts: Sequence[int]) -> str:
    return f"{f1(counts):.3f} ({precision(counts):.2f}, {recall(counts):.2f})"


def show(results: dict[str, dict[str, Row]], trainings: dict[str, float | None]) -> None:
    def table(title: str, benchmarks: Sequence[str], cell: Callable[[Row], str]) -> None:
        rows = {n: [cell(r[b]) if b in r else "" for b in benchmarks] for n, r in results.items()}
        show_table(title, benchmarks, rows)

    first = {name: result[BENCHMARKS[0]] for name, result in results.items()}
    table("F1 (precision, recall)", BENCHMARKS, lambda r: verdict(r["all"]))
    table("AUC", BENCHMARKS, lambda r: f"{r['auc']:.3f}")
    table("Programs of one function", BENCHMARKS[:2], lambda r: verdict(r["single"]))
    show_table(
        f"Median precision, recall and NDCG at k, on {BENCHMARKS[0]}",
        [str(depth) for depth in DEPTHS],
        {name: ranking(result) for name, result in first.items()},
    )
    times = {
        n: [f"{t:.0f}" if (t := trainings[n]) else "", f"{r['seconds']:.2f}"]
        for n, r in first.items()
    }
    show_table("CPU seconds", ["Training", f"A fold of {BENCHMARKS[0]}"], times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train/ and bench/")
    parser.add_argument("work", type=Path)
    parser.add_argument("--akin", type=Path, default=ROOT / "build" / "akin")
    parser.add_argument("--jobs", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--train", nargs="+", choices=SYSTEMS, help="train these, and stop")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    study = Study(given.data.resolve(), given.work.resolve(), given.akin.resolve(), given.jobs)
    trainings, results = {}, {}
    for name in given.train or given.only:
        trainings[name] = study.train(name)
        if not given.train:
            results[name] = {b: study.judge(name, b) for b in SYSTEMS[name].benchmarks}
    if results:
        show(results, trainings)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measures an index: search by sentence, look-up of disguised snippets, and a large collection."""

import argparse
import json
import keyword
import lzma
import os
import random
import re
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

DESCRIBED = ("so-docs", "so-python-threads", "codenn", "conala")
FOUND = 0.9  # The least score that claims a copy.
TOKENS = {
    language: re.compile(
        rf"(?P<comment>{comment}[^\n]*)"
        r"""|(?P<string>[rbuf@]?(?:"{3}.*?"{3}|'{3}.*?'{3}"""
        r"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))"""
        r"|(?P<name>[^\W\d]\w*)|(?P<number>\d[\w.]*)|(?P<space>\s+)|.",
        re.S,
    )
    for language, comment in (("python", "#"), ("csharp", "//"))
}
ASSIGNED = re.compile(r"(?<![.\w])([A-Za-z_]\w*)(?= *=[^=>]| +in\b)")
Hits = dict[str, list[tuple[str, float]]]


@dataclass
class Run:
    output: str
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.cpu:.1f} s of CPU, {self.megabytes:.0f} MB of memory"


@dataclass
class Bench:
    program: Path
    data: Path
    work: Path

    def akin(self, *arguments: str | Path) -> Run:
        start = time.perf_counter()
        with open(self.work / "errors.txt", "w") as errors:
            child = subprocess.Popen(
                [self.program, *arguments], stdout=subprocess.PIPE, stderr=errors, text=True
            )
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit((self.work / "errors.txt").read_text()[-2000:])
        cpu = usage.ru_utime + usage.ru_stime
        return Run(output, time.perf_counter() - start, cpu, usage.ru_maxrss / 1024)

    def index(self, name: str, paths: Iterable[str | Path]) -> Path:
        path = self.work / name
        if not path.exists():
            run = self.akin("index", "add", path, *paths)
            info = json.loads(self.akin("index", "info", path, "--format", "json").output)
            print(f"{info['entries']} entries, {info['bytes'] / 2**20:.0f} MB on disk: {run}")
        return path

    def search(self, index: Path, *arguments: str | Path) -> Hits:
        hits: Hits = defaultdict(list)
        for line in self.akin("search", index, "--format", "tsv", *arguments).output.splitlines():
            query, name, score = line.split("\t")
            hits[query].append((name, float(score)))
        return hits

    def write(self, name: str, lines: Iterable[str]) -> Path:
        (self.work / name).write_text("".join(line + "\n" for line in lines))
        return self.work / name

    def snippets(self) -> list[Path]:
        return [self.data / "train" / f"{name}.jsonl.xz" for name in DESCRIBED]

    def queries(self) -> list[list[str]]:
        lines = (self.data / "cosqa" / "queries.tsv").read_text().splitlines()
        return [line.split("\t") for line in lines]


def rows_of(path: Path) -> list[dict[str, str]]:
    with lzma.open(path, "rt") as lines:
        return [json.loads(line) for line in lines]


def sentences(bench: Bench) -> None:
    index = bench.index("cosqa.akin", [bench.data / "cosqa" / "programs.jsonl.xz"])
    queries = bench.queries()
    asked = bench.write("sentences.txt", (text for text, _ in queries))
    hits = bench.search(index, "--queries", asked, "--top", "100")
    ranks = [
        sum(1 / rank for rank, (name, _) in enumerate(hits[str(line)], 1) if name == answer)
        for line, (_, answer) in enumerate(queries, 1)
    ]
    halves = ", ".join(f"{statistics.mean(ranks[first::2]):.3f}" for first in (0, 1))
    print(f"MRR {statistics.mean(ranks):.3f} of {len(ranks)} (odd and even lines: {halves})")


def variables_of(code: str) -> set[str]:
    return {name for name in ASSIGNED.findall(code) if not keyword.iskeyword(name)}


def disguise(code: str, language: str, rng: random.Random) -> str:
    """Renames the variables, replaces every literal, drops comments and changes the spacing."""
    names = {name: f"v{rng.randrange(10**6)}" for name in sorted(variables_of(code))}
    parts: list[str] = []
    for token in TOKENS[language].finditer(code):
        text = token.group()
        if token.lastgroup == "name" and parts[-1:] != ["."]:
            text = names.get(text, text)
        elif token.lastgroup == "string":
            text = f'"s{rng.randrange(1000)}"'
        elif token.lastgroup == "number":
            text = str(rng.randrange(1000))
        elif token.lastgroup == "space":
            text = text.replace(" ", "  ").replace("\n", "\n\n")
        elif token.lastgroup == "comment":
            text = ""
        parts.append(text + " " * (text in (",", "(")))
    return "".join(parts)


def essence(code: str, language: str) -> list[str]:
    """What a disguise leaves, so snippets with the same one cannot be told apart."""
    variables = variables_of(code)
    numbers: dict[str, str] = {}
    return [
        numbers.setdefault(t.group(), f"v{len(numbers)}")
        if t.group() in variables
        else t.lastgroup
        if t.lastgroup in ("string", "number")
        else t.group()
        for t in TOKENS[language].finditer(code)
        if t.lastgroup not in ("space", "comment")
    ]


def lookup(bench: Bench, count: int) -> None:
    index = bench.index("described.akin", bench.snippets())
    rng = random.Random(3)
    stored = [row for path in bench.snippets() for row in rows_of(path)]
    present = rng.sample([row for row in stored if row["lang"] in TOKENS], count)
    absent = rng.sample(rows_of(bench.data / "cosqa" / "programs.jsonl.xz"), count // 4)
    asked = (
        json.dumps({"id": i, "lang": row["lang"], "code": disguise(row["code"], row["lang"], rng)})
        for i, row in enumerate(present + absent)
    )
    run = bench.akin(
        "search", index, "--code", bench.write("code.jsonl", asked), "--top=1", "--format=json"
    )
    claimed = right = itself = strangers = 0
    for answer in map(json.loads, run.output.splitlines()):
        if not answer["hits"] or answer["hits"][0]["score"] < FOUND:
            continue
        row, hit = (present + absent)[int(answer["query"])], answer["hits"][0]
        is_right = essence(hit["code"], row["lang"]) == essence(row["code"], row["lang"])
        claimed += 1
        if int(answer["query"]) < count:
            right += is_right
            itself += hit["name"] == row["id"]
        else:
            strangers += 1
    print(f"precision {right / claimed:.3f}, recall {right / count:.3f}")
    print(f"the very same row {itself / count:.3f}; absent but claimed {strangers}/{len(absent)}")


def large(bench: Bench, sources: list[Path], count: int) -> None:
    paths = sorted((bench.data / "train").glob("*.jsonl.xz")) + sources
    index = bench.index("large.akin", ["--submissions", "files", *map(str, paths)])
    rng = random.Random(1)
    texts = [text for text, _ in rng.sample(bench.queries(), count)]
    rows = rng.sample(rows_of(bench.data / "cosqa" / "programs.jsonl.xz"), count)
    kinds = {
        "--queries": (bench.write("some.txt", texts), "--text", texts),
        "--code": (
            bench.write("some.jsonl", map(json.dumps, rows)),
            "--code",
            [str(bench.write(f"{i}.py", [row["code"]])) for i, row in enumerate(rows)],
        ),
    }
    for option, (file, single, values) in kinds.items():
        runs = [bench.akin("search", index, single, value) for value in values]
        wall = statistics.median(run.seconds for run in runs)
        cpu = statistics.median(run.cpu for run in runs)
        found = bench.search(index, option, file)
        exact = bench.search(index, option, file, "--exact")
        shared = sum(len(set(found[query]) & set(best)) for query, best in exact.items())
        share = shared / sum(map(len, exact.values()))
        print(f"{single}: {wall * 1000:.0f} ms, {cpu * 1000:.0f} ms of CPU, {share:.1%} of top ten")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("sentences", "lookup", "large"))
    parser.add_argument("data", type=Path, help="holds cosqa/ and train/")
    parser.add_argument("work", type=Path, help="an index that is there already is used again")
    parser.add_argument("sources", type=Path, nargs="*", help="trees to add to the large index")
    parser.add_argument("--queries", type=int)
    parser.add_argument("--build", type=Path, default=Path(__file__).parent.parent / "build")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(arguments.build / "akin", arguments.data, arguments.work)
    if arguments.what == "sentences":
        sentences(bench)
    elif arguments.what == "lookup":
        lookup(bench, arguments.queries or 1000)
    else:
        large(bench, arguments.sources, arguments.queries or 20)


if __name__ == "__main__":
    main()

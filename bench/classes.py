"""Classes with a known answer: the benchmarks, and others put together from the same data."""

import collections
import hashlib
import itertools
import json
import lzma
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

BENCHMARKS = """soco-train-java soco-train-c irplag conplag homework disguise-insertion
    disguise-refactoring disguise-llm llm-rewrite soco-test-java soco-test-c""".split()

Pair = tuple[str, str]
Program = dict[str, str]  # A row of JSON Lines: id, lang, code and more.


@dataclass
class Class:
    kind: str  # A benchmark's name, or what all_classes made it for.
    source: str  # The benchmark or training set that its programs come from.
    programs: dict[str, Program]
    labels: dict[Pair, bool]
    listed: bool = False  # Only the pairs in `labels` are judged; otherwise the rest are honest.

    def copies(self) -> list[Pair]:
        return [pair for pair, copied in self.labels.items() if copied]

    def subset(self, kind: str, ids: set[str]) -> "Class":
        labels = {pair: True for pair in self.copies() if ids.issuperset(pair)}
        return Class(kind, self.source, {i: self.programs[i] for i in sorted(ids)}, labels)

    def write(self, path: Path) -> None:
        rows = ({key: p[key] for key in ("id", "lang", "code")} for p in self.programs.values())
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def ordered(a: str, b: str) -> Pair:
    return (a, b) if a < b else (b, a)


def read_groups(path: Path, key: str) -> list[dict[str, Program]]:
    groups: dict[str, dict[str, Program]] = collections.defaultdict(dict)
    with lzma.open(path, "rt") as lines:
        for program in map(json.loads, lines):
            groups[program[key]][program["id"]] = program
    return [groups[name] for name in sorted(groups)]


def benchmark(data: Path, name: str) -> Iterator[Class]:
    folder = data / "bench" / name
    listed = json.loads((folder / "bench.json").read_text())["pairs"] == "listed"
    rows = [line.split("\t") for line in (folder / "labels.tsv").read_text().splitlines()]
    for group in read_groups(folder / "programs.jsonl.xz", "group"):
        labels = {ordered(a, b): v == "1" for a, b, v in rows if a in group and b in group}
        yield Class(name, name, group, labels, listed)


def originals(whole: Class) -> Class:
    """A disguise benchmark's class without its disguises."""
    return whole.subset(
        "honest", {i for i in whole.programs if not re.search(r"/(plag-|gpt\d)", i)}
    )


def sample(whole: Class, kind: str, size: int, copies: int, rng: random.Random) -> Class:
    """`size` programs, among them `copies` copied pairs and, by chance, perhaps a few more."""
    ids = set(itertools.chain(*rng.sample(whole.copies(), copies)))
    others = sorted(set(whole.programs) - ids)
    return whole.subset(kind, ids | set(rng.sample(others, size - len(ids))))


def small_classes(wholes: list[Class], rng: random.Random) -> Iterator[Class]:
    for size, copies, count in (3, 1, 8), (5, 1, 8), (8, 0, 6), (12, 1, 6), (30, 2, 4):
        for _ in range(count):
            yield sample(rng.choice(wholes), "small", size, copies, rng)


def partly_copied(whole: Class, share: float, rng: random.Random) -> Class:
    """A disguise benchmark's originals, and the disguises of a share of them."""
    pairs = rng.sample(whole.copies(), round(share * len(whole.copies())))
    return whole.subset("third", set(originals(whole).programs).union(*pairs))


def beginners(whole: Class, rng: random.Random) -> Iterator[Class]:
    """An IR-Plag task's independent solutions: alone, and with the original and one copy."""
    honest = {i for i in whole.programs if "/non-plagiarized/" in i}
    yield whole.subset("beginners", honest)
    yield from (few_with_copy(whole.subset("", honest), size, rng) for size in (2, 4, 6, 8))
    yield from (whole.subset("two", set(rng.sample(sorted(honest), 2))) for _ in range(20))
    for pair in rng.sample(whole.copies(), 6):
        programs = whole.subset("", honest.union(pair)).programs
        labels = {p: copied for p, copied in whole.labels.items() if programs.keys() >= set(p)}
        yield Class("beginner-copy", whole.source, programs, labels, listed=True)


def ring_class(whole: Class, size: int, rng: random.Random) -> Class:
    """`size` honest programs, and a ring of copies of one more."""
    first = rng.choice(whole.copies())[0]
    ring = sorted({i for pair in whole.copies() if first in pair for i in pair})
    honest = rng.sample(sorted(originals(whole).programs), size)
    return whole.subset("ring", {*honest, *rng.sample(ring, rng.randint(4, 9))})


HEADER = re.compile(r"^[ \t]*(?:\w[\w<>:\[\]*&]* +)+\*?([\w:]+) *\([^;{}()]*\)[\w\s]*\{", re.M)


def functions(code: str) -> Iterator[tuple[str, int, int, int]]:
    """The name, start, body and end of each function in a language with braces."""
    for header in HEADER.finditer(code):
        depth = 1
        for brace in re.finditer(r"[{}]", code[header.end() :]):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                yield header[1], header.start(), header.end(), header.end() + brace.end()
                break


def with_part(host: str, donor: str) -> Optional[str]:
    """`host`, which also holds and calls functions that are a quarter to a half of `donor`."""
    main = next((f for f in functions(host) if f[0] == "main"), None)
    part = calls = ""
    for name, start, _, end in functions(donor):
        if name not in ("main", "if") and 4 * len(part) < len(donor):
            part += donor[start:end].replace(name, f"borrowed{start}") + "\n"
            calls += f" borrowed{start}();"
    if main and len(re.findall(r"\w+|\S", part)) >= 150 and 2 <= len(donor) / len(part) <= 4:
        return host[: main[1]] + part + host[main[1] : main[2]] + calls + host[main[2] :]
    return None


LEXEME = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|^[ \t]*#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|\s+|.""", re.M
)
DECLARED = re.compile(
    r"\b(?!return|new|else|throw|case)\w+[\]>*&]*\s+[*&]?([A-Za-z_]\w*)\s*[=;,:()[{]"
)
RESERVED = set(
    """main if for while switch catch try else do const int long char double this std
    public private operator return break continue class struct compareTo""".split()
)


def scrubbed(code: str, rng: random.Random) -> str:
    """`code` with new names, new layout and no comments."""
    names = sorted(set(DECLARED.findall(code)) - RESERVED)
    new = {name: "".join(rng.choices("bcdfghjklmnpqrstvwxz", k=5)) for name in names}
    out = []
    for text in LEXEME.findall(code):
        if text.lstrip().startswith("#"):
            out.append(f"\n{text.strip()}\n")
        elif text.isspace() or text.startswith(("//", "/*")):
            out.append("" if out and out[-1].endswith((" ", "\n")) else " ")
        else:
            out.append(new.get(text, text) + ("\n" if text in ";{}" else ""))
    return "".join(out)


def scrubbed_class(whole: Class, size: int, rng: random.Random) -> Class:
    """Honest programs, and a few disguises of them that have also lost their names and layout."""
    is_copy = re.compile(r"/plag-|-rewrite$").search
    pairs = rng.sample(whole.copies(), size)
    ids = {i for pair in pairs for i in pair if not is_copy(i)}
    kind = "scrubbed-llm" if whole.kind == "llm-rewrite" else "scrubbed"
    made = whole.subset(kind, ids.union(*pairs[: size // 6 + 1]))
    for i, program in made.programs.items():
        if is_copy(i):
            made.programs[i] = program | {"code": scrubbed(program["code"], rng)}
    return made


def edited(code: str, edits: int, rng: random.Random) -> str:
    """`code` with calls put in after some of its statements."""
    for _ in range(edits):
        place = rng.choice([end.end() for end in re.finditer(r";[ \t\r]*\n", code)])
        call = rng.choice(["log{}();", "trace{}(1, 2);", "if (ready{}()) flush();"])
        code = f"{code[:place]}{call.format(rng.randrange(99))}\n{code[place:]}"
    return code


def leak_classes(honest: Class, share: float, rng: random.Random) -> Iterator[Class]:
    """A class in which a share all edited one program; and the same, judged on the others alone."""
    leaked, edits = rng.choice(sorted(honest.programs)), rng.choice((1, 3, 6))
    programs, ring = dict(honest.programs), [leaked]
    for i in range(round(len(honest.programs) * share / (1 - share))):
        code = edited(programs[leaked]["code"], edits, rng)
        ring.append(f"copy-{i}")
        code = scrubbed(code, rng) if i % 2 else code
        programs[ring[-1]] = programs[leaked] | {"id": ring[-1], "code": code}
    copies = {ordered(leaked, copy): True for copy in ring[1:]}
    yield Class("leak", honest.source, programs, copies, listed=True)
    if honest.kind == "honest":
        pairs = itertools.combinations(sorted(programs), 2)
        others = {pair: False for pair in pairs if not set(pair) <= set(ring)}
        yield Class("bystanders", honest.source, programs, others, listed=True)


def few_with_copy(honest: Class, size: int, rng: random.Random) -> Class:
    """A handful of programs, and a lightly edited copy of one under other names."""
    made = honest.subset("few", set(rng.sample(sorted(honest.programs), size - 1)))
    source = rng.choice(list(made.programs.values()))
    code = scrubbed(edited(source["code"], rng.randint(1, 4), rng), rng)
    made.programs["copy"] = source | {"id": "copy", "code": code}
    made.labels[ordered(source["id"], "copy")] = True
    return made


def two_alone(wholes: list[Class], rng: random.Random) -> Iterator[Class]:
    for copies in [0] * 150 + [1] * 15:
        yield sample(rng.choice(wholes), "two", 2, copies, rng)


def in_crowd(few: Class, data: Path) -> Class:
    """A class in Java that is made large by solutions to other problems."""
    with lzma.open(data / "train" / "atcoder.jsonl.xz", "rt") as lines:
        crowd = {p["problem"]: p for p in map(json.loads, lines) if p["lang"] == "java"}
    labels = {pair: pair in few.labels for pair in itertools.combinations(sorted(few.programs), 2)}
    programs = few.programs | {p["id"]: p for p in crowd.values()}
    return Class(few.kind, few.source, programs, labels, listed=True)


def part_class(honest: Class, size: int, rng: random.Random) -> Class:
    """Honest programs, of which two each took a part of another; one also disguised it."""
    made = honest.subset("part", set(rng.sample(sorted(honest.programs), size)))
    hosts = 0
    for host, donor in itertools.permutations(rng.sample(sorted(made.programs), size), 2):
        if hosts < 2 and {host, donor}.isdisjoint(itertools.chain(*made.labels)):
            if code := with_part(made.programs[host]["code"], made.programs[donor]["code"]):
                hosts += 1
                code = scrubbed(code, rng) if hosts == 2 else code
                made.programs[host] = made.programs[host] | {"code": code}
                made.labels[ordered(host, donor)] = True
    return made


def all_classes(data: Path) -> Iterator[Class]:
    for name in BENCHMARKS:
        rng = random.Random(hashlib.sha256(name.encode()).digest())
        wholes = list(benchmark(data, name))
        yield from wholes
        if name.startswith("disguise"):
            yield from map(originals, wholes)
            yield from two_alone(wholes, rng) if name != "disguise-llm" else []
            for honest in map(originals, wholes):
                for share in 0.1, 0.2, 0.33:
                    yield from leak_classes(honest, share, rng)
                yield from (part_class(honest, size, rng) for size in (6, 12, 24, 24))
        if name == "disguise-llm":
            yield from (ring_class(w, size, rng) for w in wholes for size in (6, 12, 20, 24, 24))
        if name == "irplag":
            for whole in wholes:
                yield from beginners(whole, rng)
        if name == "homework":
            yield from (part_class(w, size, rng) for w in wholes for size in (15, 40))
            yield from (few_with_copy(w, size, rng) for w in wholes for size in (2, 2, 4, 6, 6, 9))
            for whole, size in zip(wholes, itertools.cycle((20, 60, 120))):
                few = whole.subset(name, set(rng.sample(sorted(whole.programs), size)))
                yield from leak_classes(few, rng.choice((0.2, 0.33)), rng)
        if name in ("homework", "llm-rewrite", "soco-train-java", "soco-test-java"):
            yield from small_classes(wholes, rng)
            yield from two_alone(wholes, rng)
            yield from (sample(rng.choice(wholes), "third", 60, 10, rng) for _ in range(3))
        if name in ("disguise-insertion", "disguise-refactoring", "llm-rewrite"):
            for whole, size in itertools.product(wholes, (1, 1, 1, 2, 4, 8, 16, 24, 28)):
                yield scrubbed_class(whole, size, rng)
        if name in ("disguise-insertion", "disguise-refactoring"):
            yield from (partly_copied(w, share, rng) for w in wholes for share in (0.2, 0.5, 0.7))
            yield in_crowd(scrubbed_class(wholes[0], 28, rng), data)
        if name == "llm-rewrite":
            yield from (scrubbed_class(whole, 160, rng) for whole in wholes)

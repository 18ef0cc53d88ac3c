#!/usr/bin/env python3
"""Writes a million distinct programs and functions as JSON Lines, with planted copies among them.

They are the programs of the data folder, and functions cut from Debian's packages. The output is
million.jsonl, its random samples 100k.jsonl and 20k.jsonl, and planted.tsv with the copies.
"""

import argparse
import hashlib
import json
import lzma
import random
import re
import shutil
import subprocess
import sys
import tarfile
import textwrap
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from planted import NOT_WRITTEN, ROOT
from planted_copies import EDITS, Original, edited, renamed
from planted_source import Function, functions_of, tokenize

SIZES = {"million": 1_000_000, "100k": 100_000, "20k": 20_000}
PLANTED, PLANTED_TOKENS, PLANTED_STATEMENTS = 2000, 100, 8
LONGEST = 50_000  # Characters.
LANGUAGES = {".c": "c", ".cc": "cpp", ".cpp": "cpp", ".go": "go", ".java": "java"}
LANGUAGES |= {".js": "javascript", ".py": "python", ".rs": "rust"}
PLANTED_IN = {"c": ".c", "go": ".go", "java": ".java", "javascript": ".js", "python": ".py"}
LEFT_OUT = re.compile(r"/(_?vendor|testdata|testsuite|third_party|extern|src/test|tests/ui)/")
JUMP = re.compile(r"\s*(return|raise|throw|goto|break|continue|panic|(sys\.|os\.)?[eE]xit)\b")
COMMENT = r"//[^\n]*|/\*.*?\*/|\#[ \n][^\n]*"
TOKEN = r'''""".*?"""|"(?:\\.|[^"\\\n])*+"|\w++|[-+*/%&|^<>=!:]{2}|\S'''
FIFTY_TOKENS = re.compile(rf"(?>(?:\s++|{COMMENT})*+(?:{TOKEN})){{50}}", re.S)

# Each matches a function from the line end before it to its opening brace or colon.
BRACE = r"[^;{}]{0,600}+\{[ \t]*\n"
NO_STATEMENT = r"(?!(?:if|else|for|while|do|switch|try|catch|return|new|case|class|enum|record)\b)"
C_HEADING = rf"\n()(?:\w[\w *&:<>,]*+\n)?{NO_STATEMENT}\w[\w *&:<>,~]*+\({BRACE}"
HEADINGS = {
    "c": C_HEADING,
    "cpp": C_HEADING,
    "go": r"\n()func [^\n]*\{\n",
    "java": rf"\n( ++){NO_STATEMENT}(?:(?:public|protected|private)\b ?)?+"
    rf"(?:[\w<>\[\],.?]++ )++\w++\({BRACE}",
    "javascript": rf"\n([ \t]*+)(?:async )?function \w++\({BRACE}",
    "python": r"\n( *+)(?:async )?def \w++\((?s:.{0,2000}?):\n",
    "rust": rf"\n( *+)(?:(?:pub|pub\(\w+\)|const|async|unsafe) )*+fn {BRACE}",
}

# Name, version, and a pattern of the paths to take. Linux comes last and fills what is left.
PACKAGES = [
    ("bazel-bootstrap-source", "4.2.3+ds-9", r"\.java$"),
    ("bluez-source", "5.66-1+deb12u3", r"\.c$"),
    ("eslint", "6.4.0~dfsg+~6.1.9-7", r"/eslint/lib/.*\.js$"),
    ("gcc-12-source", "12.2.0-14+deb12u1", r"/gcc-12[.\d]*/(gcc|libgcc|libcpp|libgomp)/.*\.cc?$"),
    ("gdb-source", "13.1-3", r"/gdb/(bfd|opcodes|sim|gdb)/.*\.c$"),
    ("glibc-source", "2.36-9+deb12u15", r"\.c$"),
    ("golang-1.19-src", "1.19.8-2", r"\.go$"),
    ("golang-etcd-server-dev", "3.4.23-4", r"\.go$"),
    ("golang-github-containerd-containerd-dev", "1.6.20~ds1-1+deb12u3", r"\.go$"),
    ("golang-github-docker-docker-dev", "20.10.24+dfsg1-1+deb12u2", r"\.go$"),
    ("golang-golang-x-tools-dev", "1:0.5.0+ds-1", r"\.go$"),
    ("libpython3.11-stdlib", "3.11.2-6+deb12u9", r"\.py$"),
    ("newlib-source", "3.3.0-1.3+deb12u1", r"\.c$"),
    ("openjdk-17-source", "17.0.21.1+2-1~deb12u1", r"\.java$"),
    ("openjfx-source", "11.0.11+1-3", r"\.java$"),
    ("openvswitch-source", "3.1.0-2+deb12u1", r"\.c$"),
    ("python3-astropy", "5.2.1-2+deb12u1", r"\.py$"),
    ("python3-cinder", "2:21.3.1-1~deb12u1", r"\.py$"),
    ("python3-django", "3:3.2.25-0+deb12u8", r"\.(py|js)$"),
    ("python3-manila", "1:15.1.0-2", r"\.py$"),
    ("python3-matplotlib", "3.6.3-1+b1", r"\.py$"),
    ("python3-neutron", "2:21.0.0-7+deb12u1", r"\.py$"),
    ("python3-nova", "2:26.2.2-1~deb12u5", r"\.py$"),
    ("python3-pandas", "1.5.3+dfsg-2", r"\.py$"),
    ("python3-sage", "9.5-6", r"\.py$"),
    ("python3-scipy", "1.10.1-2", r"\.py$"),
    ("python3-sklearn", "1.2.1+dfsg-1", r"\.py$"),
    ("python3-statsmodels", "0.13.5+dfsg-7", r"\.py$"),
    ("python3-sympy", "1.11.1-1", r"\.py$"),
    ("python3-twisted", "22.4.0-4+deb12u1", r"\.py$"),
    ("rust-src", "1.63.0+dfsg1-2", r"\.rs$"),
    ("xorg-server-source", "2:21.1.7-3+deb12u13", r"\.c$"),
    ("linux-source-6.1", "6.1.197-1", r"\.c$"),
]


@dataclass(frozen=True, slots=True)
class Row:
    language: str
    code: str


def is_long_enough(code: str) -> bool:
    return len(code) <= LONGEST and bool(FIFTY_TOKENS.match(code))


def cut(text: str, language: str) -> Iterator[Row]:
    """A function ends at the first line that is indented no more than its heading."""
    heading, at = re.compile(HEADINGS[language]), 0
    while found := heading.search(text, at):
        indent, at = found[1], found.end() - 1
        closer = rf"\n {{0,{len(indent)}}}[^\s)]" if language == "python" else rf"\n{indent}\}}"
        if not (end := re.compile(closer).search(text, at)):
            continue
        at = end.start() if language == "python" else end.end()
        code = text[found.start() + 1 : at].rstrip() + "\n"
        is_whole = code.count('"""') % 2 == 0 and code.count("{") == code.count("}")
        if is_whole and is_long_enough(code):
            yield Row(language, textwrap.dedent(code) if indent else code)


def files_in(folder: Path, wanted: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    """Looks into archives too, which is how most sources are packaged."""
    for path in sorted(p for p in folder.rglob("*") if p.is_file() and not p.is_symlink()):
        if path.name == "src.zip":
            with zipfile.ZipFile(path) as packed:
                yield from ((n, packed.read(n)) for n in packed.namelist() if wanted.search(n))
        elif path.suffixes[-2:-1] == [".tar"] and "/usr/src/" in str(path):
            with tarfile.open(path) as archive:
                for member in archive:
                    if member.isfile() and wanted.search(f"/{member.name}"):
                        content = archive.extractfile(member)
                        assert content
                        yield member.name, content.read()
        elif wanted.search(str(path)):
            yield str(path.relative_to(folder)), path.read_bytes()


def functions_in(name: str, version: str, paths: str, work: Path) -> Iterator[Row]:
    folder = work / "unpacked"
    shutil.rmtree(folder, ignore_errors=True)
    fetch = ROOT / "scripts" / "fetch-package"
    subprocess.run([fetch, "deb", name, version, folder, work / "downloads"], check=True)
    for path, content in files_in(folder, re.compile(paths)):
        text = content.decode(errors="replace").replace("\r\n", "\n")
        if not LEFT_OUT.search(path) and not NOT_WRITTEN.search(text[:3000]):
            is_cpp = re.search(r"(^|/)gdb/gdb/", path)  # Its C++ is in files named .c.
            yield from cut(text + "\n.", "cpp" if is_cpp else LANGUAGES[Path(path).suffix])
    shutil.rmtree(folder)


def programs_in(data: Path) -> Iterator[Row]:
    for path in sorted([*data.glob("train/*.jsonl.xz"), *data.glob("bench/*/*.jsonl.xz")]):
        with lzma.open(path, "rt") as lines:
            rows = (Row(row["lang"], row["code"]) for row in map(json.loads, lines))
            yield from (row for row in rows if is_long_enough(row.code))


def cached(path: Path, rows: Iterator[Row]) -> list[Row]:
    if path.exists():
        return [Row(*fields) for fields in json.loads(path.read_text())]
    found = list(rows)
    path.write_text(json.dumps([(row.language, row.code) for row in found]))
    return found


def gather(data: Path, work: Path, count: int, chance: random.Random) -> list[Row]:
    sources = {"data": programs_in(data)} | {p[0]: functions_in(*p, work) for p in PACKAGES}
    distinct: dict[bytes, Row] = {}
    for name, source in sources.items():
        rows, before = cached(work / f"{name}.json", source), len(distinct)
        chance.shuffle(rows)
        for row in rows:
            if len(distinct) < count and row.language != "unknown":
                squeezed = row.code.encode(errors="replace").translate(None, b" \t\r\n\f\v")
                distinct.setdefault(hashlib.sha1(squeezed).digest(), row)
        print(f"{name}: {len(distinct) - before} of {len(rows)}", file=sys.stderr)
    if len(distinct) < count:
        raise SystemExit(f"only {len(distinct)} distinct programs")
    return list(distinct.values())


def relaid(text: str, suffix: str, chance: random.Random) -> str:
    """Changes the indentation and the empty lines."""
    lines = [line for line in text.expandtabs(4).split("\n") if line.strip()]
    indented = (re.sub(r"^ +", lambda spaces: spaces[0] * 2, line) for line in lines)
    remark = "# step" if suffix == ".py" else "// step"
    return "".join(
        line
        + "\n"
        + ("" if line.endswith("\\") else chance.choice(["\n", remark + "\n", *[""] * 8]))
        for line in indented
    )


def largest_function(row: Row) -> Original | None:
    suffix = PLANTED_IN.get(row.language)
    if not suffix or len(tokenize(row.code, suffix)) < PLANTED_TOKENS:
        return None
    try:
        functions = functions_of(row.code, suffix)
    except (SyntaxError, ValueError):
        return None
    if not (best := max(functions, key=lambda f: len(f.statements), default=None)):
        return None
    lines = row.code.split("\n")
    # A jump in the wrong place would make the rest dead code, and the copy no copy.
    movable = [s for s in best.statements if not JUMP.match(lines[s.lines.start])]
    if len(movable) < PLANTED_STATEMENTS:
        return None
    return Original(Path("copy" + suffix), lines, Function(best.lines, movable))


def plant(rows: list[Row], chance: random.Random) -> dict[int, tuple[Row, str]]:
    """By the original's place, a copy and its kind. All are renamed and relaid, and in every second
    one a tenth of the statements of the largest function is inserted, deleted or moved."""
    originals: dict[int, Original] = {}
    for place, row in enumerate(rows):
        if len(originals) == PLANTED:
            break
        if original := largest_function(row):
            originals[place] = original
    copies = {}
    for number, (place, original) in enumerate(originals.items()):
        lines, span = list(original.file_lines), original.function.lines
        suffix, kind = original.path.suffix, "edited" if number % 2 else "renamed"
        if kind == "edited":
            donors = [o for o in originals.values() if o.path == original.path]
            count = round(len(original.function.statements) / 10)
            lines[span.start : span.stop] = [edited(original, EDITS, count, donors, chance)]
        code = relaid(renamed("\n".join(lines), suffix, "own", chance), suffix, chance)
        copies[place] = Row(rows[place].language, code), kind
    return copies


def write(rows: list[Row], target: Path, chance: random.Random) -> None:
    chance.shuffle(rows)
    copies = plant(rows, chance)
    bundles = [[place] for place in range(len(rows))]  # A sample takes a pair whole.
    for place, (copy, _) in copies.items():
        bundles[place].append(len(rows))
        rows.append(copy)
    ids = [f"{number:06}" for number in chance.sample(range(len(rows)), len(rows))]
    with open(target / "planted.tsv", "w") as out:
        for place, (copy, kind) in copies.items():
            print(*(ids[i] for i in bundles[place]), copy.language, kind, sep="\t", file=out)
    chance.shuffle(bundles)
    order = [place for bundle in bundles for place in bundle]
    for name, size in SIZES.items():
        with open(target / f"{name}.jsonl", "w") as out:
            for i in chance.sample(order[:size], size):
                fields = {"id": ids[i], "lang": rows[i].language, "code": rows[i].code}
                out.write(json.dumps(fields) + "\n")
    print(Counter(row.language for row in rows).most_common(), file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train/ and bench/")
    parser.add_argument("work", type=Path, help="keeps the packages and what was cut from them")
    parser.add_argument("target", type=Path)
    arguments = parser.parse_args()
    for folder in arguments.work, arguments.target:
        folder.mkdir(parents=True, exist_ok=True)
    chance = random.Random(1)
    rows = gather(arguments.data, arguments.work, SIZES["million"] - PLANTED, chance)
    write(rows, arguments.target, chance)


if __name__ == "__main__":
    main()

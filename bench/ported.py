"""Libraries that exist in several languages: fetching them, and hiding their names."""

import random
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Port:
    language: str
    package: str  # Origin, name and version, as scripts/fetch-package takes them.
    files: str  # A regular expression over the paths in the package.


@dataclass(frozen=True)
class Library:
    name: str
    held_out: bool  # It guided no setting.
    ports: list[Port]


QR = "deb-orig qr-code-generator 1.8.0-1.1"
PHONES = "deb-src libphonenumber 8.12.57+ds-3"
PHONE_FILES = r"(?i:/(phonenumberutil|asyoutypeformatter|shortnumberinfo|phonenumbermatcher?))"

LIBRARIES = [
    Library(
        "antlr4",
        False,
        [
            Port("java", "deb-src antlr4 4.7.2-5", r"^runtime/Java/src/.*\.java$"),
            Port("cpp", "deb-src antlr4-cpp-runtime 4.9+dfsg-3", r"^runtime/src/.*\.(h|cpp)$"),
            Port("python", "deb python3-antlr4 4.9.1-1", r"/antlr4/.*\.py$"),
            Port("javascript", "npm antlr4 4.9.3", r"^src/antlr4/(?!polyfills).*\.js$"),
            Port("go", "deb golang-github-antlr-antlr4-dev 4.11.1+ds-2", r"/v4/.*(?<!_test)\.go$"),
        ],
    ),
    Library(
        "diff-match-patch",
        False,
        [
            Port("javascript", "npm diff-match-patch 1.0.5", r"^index\.js$"),
            Port("python", "deb python3-diff-match-patch 20200713-2", r"/diff_match_patch\.py$"),
            Port("ruby", "deb ruby-diff-match-patch 0.1.0-2", r"/lib/.*\.rb$"),
            Port("go", "deb golang-github-sergi-go-diff-dev 1.2.0-2", r"patch/.*(?<!_test)\.go$"),
        ],
    ),
    Library(
        "qrcodegen",
        False,
        [
            Port("java", QR, r"^java/src/.*/[A-Z]\w+\.java$"),
            Port("c", QR, r"^c/qrcodegen\.[ch]$"),
            Port("cpp", QR, r"^cpp/qrcodegen\.[ch]pp$"),
            Port("python", QR, r"^python/qrcodegen\.py$"),
            Port("rust", QR, r"^rust/src/lib\.rs$"),
            Port("typescript", QR, r"^typescript-javascript/qrcodegen\.ts$"),
        ],
    ),
    Library(
        "libphonenumber",
        True,
        [
            Port("java", PHONES, rf"^java/libphonenumber/src/.*{PHONE_FILES}\.java$"),
            Port("cpp", PHONES, rf"^cpp/src/phonenumbers{PHONE_FILES}\.(cc|h)$"),
            Port("javascript", PHONES, rf"^javascript/.*{PHONE_FILES}\.js$"),
            Port("python", "deb python3-phonenumbers 8.12.57-4", rf"{PHONE_FILES}\.py$"),
        ],
    ),
    Library(
        "commonmark",
        True,
        [
            Port("javascript", "npm commonmark 0.29.0", r"^lib/.*\.js$"),
            Port("python", "deb python3-commonmark 0.9.1-4", r"/commonmark/(?!tests/).*\.py$"),
        ],
    ),
    Library(
        "zxcvbn",
        True,
        [
            Port("javascript", "npm zxcvbn 4.4.2", r"^lib/(?!frequency|adjacency).*\.js$"),
            Port("python", "deb python3-zxcvbn 4.4.28-3", r"/zxcvbn/(?!frequency|adjac).*\.py$"),
        ],
    ),
]

# Names that a language fixes. They are not scrambled, and so are not in the answer key.
FIXED = re.compile(
    r"__\w+__|self|Self|this|cls|super|constructor|initialize|new|main|prototype|exports|module"
    r"|require|undefined|None|NULL|nullptr|nil|operator|_|\w+_cast|\w+_t"
)
DECLARING = {"class", "struct", "enum", "interface", "type", "namespace", "trait", "package"}
WORD = re.compile(r"[A-Za-z_]\w*")
SEVERAL_WORDS = re.compile(r"[a-z][A-Z]|[^\W_]_[^\W_]|[A-Z]{2}[a-z]")
INTERPOLATION = re.compile(r"[$#]\{[^}]*\}")

Token = tuple[str, str]  # Its kind, as bench-names gives it or "space", and its text.


def fetch(port: Port, target: Path, work: Path) -> None:
    """Leaves the port's source files in `target`."""
    unpacked = work / "packages" / re.sub(r"\W", "-", port.package)
    if not unpacked.exists():
        script = ROOT / "scripts" / "fetch-package"
        subprocess.run([script, *port.package.split(), unpacked, work / "downloads"], check=True)
    for path in unpacked.rglob("*"):
        name = path.relative_to(unpacked)
        if path.is_file() and re.search(port.files, name.as_posix()):
            write(target / name, path.read_text("utf-8-sig"))


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def read_tokens(tree: Path, build: Path) -> dict[Path, list[Token]]:
    """Each file's text in pieces, by its path in the tree."""
    paths = sorted(path for path in tree.rglob("*") if path.is_file())
    command = [build / "bench" / "bench-names", *paths]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    files = {}
    for path, part in zip(paths, re.split(r"(?m)^file .*\n", listing)[1:]):
        data, at, tokens = path.read_bytes(), 0, []
        for kind, start, end in map(str.split, part.splitlines()):
            tokens.append(("space", data[at : int(start)].decode()))
            tokens.append((kind, data[int(start) : (at := int(end))].decode()))
        files[path.relative_to(tree)] = [*tokens, ("space", data[at:].decode())]
    return files


def declared_names(files: dict[Path, list[Token]]) -> set[str]:
    """Also every name of several words, such as `indexOf`, lest a declaration was overlooked."""
    names = set()
    for tokens in files.values():
        code = [token for token in tokens if token[0] not in ("space", "comment")]
        for (_, before), (kind, text) in zip([("", ""), *code], code):
            is_own = before in DECLARING or SEVERAL_WORDS.search(text)
            if kind == "declared" or (kind == "name" and is_own):
                names.add(text.lstrip("@"))
    return {n for n in names if WORD.fullmatch(n.rstrip("?!")) and not FIXED.fullmatch(n)}


def is_comment(tokens: list[Token], index: int, path: Path) -> bool:
    kind, text = tokens[index]
    is_docstring = path.suffix == ".py" and text.lstrip("ru").startswith(('"""', "'''"))
    return kind == "comment" or (is_docstring and "\n" in tokens[index - 1][1])


def scramble(
    files: dict[Path, list[Token]], target: Path, rng: random.Random, keeps_comments: bool
) -> None:
    """Gives every declared name, file and folder a random name. Lines keep their numbers.

    Without comments, a string also loses any declared name that is no plain word. The old path of
    each file goes in paths.tsv, beside the tree."""
    declared = declared_names(files)
    new: dict[str, str] = {}

    def disguise(name: str) -> str:
        letters = "".join(rng.choices("bcdfghjklmnpqrstvwxz", k=8))
        cased = letters.upper() if name.isupper() else letters.title()
        return new.setdefault(name, cased if name[0].isupper() else letters)

    def rename(word: re.Match[str]) -> str:
        return disguise(word[0]) if word[0] in declared else word[0]

    def rename_in_text(word: re.Match[str]) -> str:
        return rename(word) if SEVERAL_WORDS.search(word[0]) else word[0]

    def rewrite(tokens: list[Token], index: int, path: Path) -> str:
        kind, text = tokens[index]
        if is_comment(tokens, index, path):
            empty = "\n" * text.count("\n")
            return text if keeps_comments else empty if kind == "comment" else f'"""{empty}"""'
        if kind == "string":
            holes = re.compile(r"\{[^}]*\}") if text.startswith("f") else INTERPOLATION
            text = holes.sub(lambda hole: WORD.sub(rename, hole[0]), text)
            return text if keeps_comments else WORD.sub(rename_in_text, text)
        if text in declared and text[-1] in "?!":
            return disguise(text)
        return WORD.sub(rename, text) if kind in ("name", "declared", "directive") else text

    shutil.rmtree(target, ignore_errors=True)
    rows = []
    for path, tokens in files.items():
        parts = [disguise(f"path {part}") for part in path.with_suffix("").parts]
        hidden = Path(*parts).with_suffix(path.suffix)
        write(target / hidden, "".join(rewrite(tokens, i, path) for i in range(len(tokens))))
        rows.append(f"{hidden}\t{path}\n")
    write(target.with_suffix(".tsv"), "".join(rows))

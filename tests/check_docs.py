#!/usr/bin/env python3
"""Runs the commands that the manual shows, and checks its links and its list of options.

docs/development.md has the rules that a page follows.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
SKIPPED_BLOCK = "# Not run in CI"
SKIPPED_PAGE = "\nCI runs no command on this page"
SOURCES = "bench cli cmake examples fuzz include mpi scripts src tests web".split()
PRELUDE = """
set -euo pipefail
make() { command make --dry-run -C "$CHECKOUT" "$@" >/dev/null; }
exited() { [[ $1 == "$2" ]] || { echo "The status was $1, and not $2."; exit 1; }; }
"""


@dataclass
class Block:
    line: int
    commands: str
    output: str = ""


def blocks_to_run(text: str) -> list[Block]:
    blocks: list[Block] = []
    for fence in FENCE.finditer(text):
        if fence[1] == "sh":
            blocks.append(Block(text.count("\n", 0, fence.start()) + 1, fence[2]))
        elif fence[1] == "output":
            blocks[-1].output += fence[2]
    if SKIPPED_PAGE in text:
        return []
    return [block for block in blocks if not block.commands.startswith(SKIPPED_BLOCK)]


def script_of(blocks: list[Block]) -> str:
    """Each block writes to a log that is named after its line."""
    expects = r'status=0; \1 || status=$?; exited "$status" \2'
    return PRELUDE + "".join(
        f'exec >"$LOGS/{block.line}" 2>&1\n'
        + re.sub(r"^(.*?) +# exits with (\d+)$", expects, block.commands, flags=re.M)
        for block in blocks
    )


def make_scratch(folder: Path, akin: Path) -> dict[str, str]:
    """Lays out what a checkout offers, and returns an environment without the user's settings."""
    for name in ["logs", "home", "tmp", "work/build"]:
        (folder / name).mkdir(parents=True)
    shutil.copytree(ROOT / "examples", folder / "work/examples")
    (folder / "work/models").symlink_to(ROOT / "models")
    (folder / "work/build/akin").symlink_to(akin)
    (folder / "home/.gitconfig").write_text("[user]\nname = Sample\nemail = sample@example.org\n")
    return {name: os.environ[name] for name in ["WNSEARCHDIR"] if name in os.environ} | {
        "PATH": f"{folder}/work/build:{os.environ['PATH']}",
        "HOME": f"{folder}/home",
        "TMPDIR": f"{folder}/tmp",
        "LOGS": f"{folder}/logs",
        "CHECKOUT": str(ROOT),
        "LANG": "C.UTF-8",
    }


def first_missing(expected: str, printed: str) -> str | None:
    rest = iter(printed.splitlines())
    wanted = (line for line in expected.splitlines() if line not in ("", "..."))
    return next((line for line in wanted if line not in rest), None)


def command_faults(page: Path, akin: Path) -> Iterator[str]:
    blocks = blocks_to_run(page.read_text())
    if not blocks:
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        status = subprocess.run(
            ["bash", "-c", script_of(blocks)],
            env=make_scratch(folder, akin),
            cwd=folder / "work",
            stdin=subprocess.DEVNULL,
        ).returncode
        logs = {int(log.name): log.read_text() for log in (folder / "logs").iterdir()}
    for block in blocks:
        printed = logs.get(block.line, "")
        if status and block.line == max(logs, default=block.line):
            yield f"{page}:{block.line}: this block failed, after printing:\n{printed}"
            return
        if missing := first_missing(block.output, printed):
            yield f"{page}:{block.line}: this block did not print {missing!r}, but:\n{printed}"


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text())


def anchors_of(page: Path) -> list[str]:
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def leads_somewhere(link: str, page: Path) -> bool:
    """An anchor must be that of just one heading."""
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchors_of(target).count(anchor) == 1)


def link_faults(page: Path) -> Iterator[str]:
    for link in re.findall(r"\]\((?!https?:)([^) ]+)\)", prose_of(page)):
        if not leads_somewhere(link, page):
            yield f"{page}: the link {link} leads nowhere"
    for script in re.findall(r"(?<![\w/])(?:web/)?bench/\w+\.(?:py|js)", page.read_text()):
        if not (ROOT / script).exists():
            yield f"{page}: there is no {script}"


def mention_faults() -> Iterator[str]:
    pattern = r"docs/[a-z/-]+\.md(#[a-z0-9-]+)?"
    search = ["grep", "-rIoE", "--exclude-dir=node_modules", pattern, *SOURCES]
    for found in subprocess.check_output(search, cwd=ROOT, text=True).splitlines():
        source, mention = found.rsplit(":", 1)
        if not leads_somewhere(mention, ROOT / "README.md"):
            yield f"{source}: there is no {mention}"


def options_in(text: str) -> list[str]:
    return re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text)


def option_faults(akin: Path) -> Iterator[str]:
    def help_of(*words: str) -> str:
        return subprocess.check_output([akin, *words, "--help"], text=True)

    verbs = re.findall(r"^  akin ([a-z]+)", help_of(), re.M)
    offered = {
        (verb, option)
        for verb in verbs
        for names in re.findall(r"^  (-.*?)  ", help_of(verb), re.M)
        for option in options_in(names)
        if option not in ("-h", "--help")
    }
    options, _, moss = prose_of(ROOT / "docs/reference.md").partition("### The flags of MOSS")
    listed = {
        (verb, option)
        for names, users in re.findall(r"^\| (`-.*?) \| (.*?) \|", options, re.M)
        for option in options_in(names)
        for verb in users.split(", ")
    }
    listed |= {("moss", flag) for flag in re.findall(r"^\| `(-\w)", moss.split("\n#")[0], re.M)}
    offered |= {(verb, "") for verb in verbs}
    listed |= {(verb, "") for verb in re.findall(r"^\| `akin ([a-z]+)", options, re.M)}
    for verb, option in sorted(offered ^ listed):
        lacks = "the reference" if (verb, option) in offered else "--help"
        yield f"docs/reference.md: {lacks} lacks akin {verb} {option}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="by default all")
    parser.add_argument("--akin", type=Path, default=ROOT / "build/akin")
    arguments = parser.parse_args()
    akin = arguments.akin.resolve()
    patterns = ["*.md", "docs/*.md", "examples/**/*.md"]
    pages = arguments.pages or sorted(page for glob in patterns for page in ROOT.glob(glob))

    faults = [*option_faults(akin), *mention_faults()]
    for page in pages:
        faults += [*link_faults(page), *command_faults(page, akin)]
    for fault in faults:
        print(fault, file=sys.stderr)
    blocks = sum(len(blocks_to_run(page.read_text())) for page in pages)
    print(f"Pages: {len(pages)}. Blocks to run: {blocks}. Faults: {len(faults)}.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

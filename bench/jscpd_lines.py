#!/usr/bin/env python3
"""Says what became of each line in jscpd's default findings: found, left out by a rule, or missed.

Both copies of each finding count, and each line once; blank lines do not. Only akin says which rule
left a line out (`akin clones --left-out`). Any other line that it does not report is missed.
As a control, the same question is put for the lines that jscpd does not report.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

FOUND, MISSED = "found", "missed"
ONLY_WHOLE_LINES = {"comments", "strings"}  # These say nothing of the code beside them.
Report = dict[str, Any]


def read_lines(path: str) -> list[str]:
    return Path(path).read_text(encoding="utf-8", errors="replace").split("\n")


def run_jscpd(command: list[str], tree: Path, kept: Path) -> Report:
    """Its report is reused if the folder `kept` holds one."""
    report = kept / "jscpd-report.json"
    if not report.exists():
        options = ["--absolute", "--silent", "--reporters", "json", "--output", str(kept)]
        subprocess.run([*command, str(tree), *options], check=True, stdout=subprocess.DEVNULL)
    result: Report = json.loads(report.read_bytes())
    return result


def reported_lines(jscpd: Report) -> dict[str, set[int]]:
    lines: dict[str, set[int]] = defaultdict(set)
    for duplicate in jscpd["duplicates"]:
        for side in (duplicate["firstFile"], duplicate["secondFile"]):
            # Code within a page or a Markdown file is named PATH:LANGUAGE.
            path = side["name"] if Path(side["name"]).exists() else side["name"].rpartition(":")[0]
            lines[path].update(range(side["start"], side["end"] + 1))
    return lines


def whole_lines(region: Report, text: list[str]) -> range:
    """The lines that hold nothing outside a region."""
    first, last = region["first_line"], region["last_line"]
    starts_late = bool(text[first - 1][: region["first_column"] - 1].strip())
    ends_early = bool(text[last - 1][region["last_column"] :].strip())
    return range(first + starts_late, last + 1 - ends_early)


class Account:
    """What akin says of each line of a tree."""

    def __init__(self, akin: Report) -> None:
        self.read = {file["path"] for file in akin["files"]}
        self.skipped = {notice["path"]: notice["reason"] for notice in akin["skipped"]}
        self.regions: dict[str, list[Report]] = defaultdict(list)
        for region in akin["left_out"]:
            self.regions[region["file"]].append(region)
        for found in akin["classes"]:
            for clone in found["clones"]:
                self.regions[clone["file"]].append({**clone, "rule": FOUND})

    def why_unread(self, path: str) -> str:
        for place in (Path(path), *Path(path).parents):
            if str(place) in self.skipped:
                return f"file: {self.skipped[str(place)]}"
        return MISSED

    def verdicts(self, path: str) -> dict[int, str]:
        """By line, for those that are not blank."""
        text = read_lines(path)
        said: dict[int, str] = {}
        for region in self.regions[path]:
            lines = range(region["first_line"], region["last_line"] + 1)
            if region["rule"] in ONLY_WHOLE_LINES:
                lines = whole_lines(region, text)
            said.update((line, region["rule"]) for line in lines)
        otherwise = MISSED if path in self.read else self.why_unread(path)
        return {n: said.get(n, otherwise) for n, line in enumerate(text, 1) if line.strip()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("jscpd", nargs="*", default=["jscpd"], help="the command that runs it")
    parser.add_argument(
        "--keep", type=Path, help="a folder for jscpd's report, to run it only once"
    )
    parser.add_argument("--unit", default="both")
    parser.add_argument("--list", metavar="VERDICT", help="print the lines that have this verdict")
    parser.add_argument("--build", type=Path, default=Path(__file__).parent.parent / "build")
    arguments = parser.parse_args()
    tree = arguments.tree.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        theirs = reported_lines(run_jscpd(arguments.jscpd, tree, arguments.keep or Path(scratch)))
    options = ["--unit", arguments.unit, "--all", "--left-out", "--format", "json"]
    command = [arguments.build / "akin", "clones", *options, tree]
    account = Account(json.loads(subprocess.run(command, check=True, capture_output=True).stdout))

    inside: Counter[str] = Counter()
    outside: Counter[str] = Counter()
    for path in sorted(account.read | theirs.keys()):
        for line, verdict in account.verdicts(path).items():
            is_theirs = line in theirs.get(path, ())
            (inside if is_theirs else outside)[verdict] += 1
            if is_theirs and verdict == arguments.list:
                print(f"{path}:{line}")
    if not inside:
        sys.exit(f"jscpd finds nothing in {tree}")
    print(f"{inside.total()} lines in jscpd's findings")
    for verdict, count in inside.most_common():
        print(f"{count / inside.total():8.2%}  {verdict}")
    print(f"{1 - inside[MISSED] / inside.total():8.2%}  FOUND OR LEFT OUT BY A RULE")
    print(f"{1 - outside[MISSED] / max(outside.total(), 1):8.2%}  the same for all other lines")
    print(f"{outside[FOUND]} lines that only akin finds")


if __name__ == "__main__":
    main()

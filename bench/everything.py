#!/usr/bin/env python3
"""Times every verb, method, format and parsed language, through the command line and the library.

Run `make bench` first. It needs GNU time. docs/benchmarks.md explains the table. It exits with 1
if akin lists something that no job covers, or if a run did not do its job.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from everything_inputs import MIXED, TREE_BYTES, TWIN, Sources, write
from everything_jobs import FORMATS, LARGE, MEDIUM, PAGE, SCRATCH, SMALL
from everything_jobs import Job, Offer, all_jobs, uncovered
from timing import BUILD, Command, Cost, best_of, measure

PROGRAMS = {SMALL: 20, MEDIUM: 400, LARGE: 1000}
DOCS = "".join(f'<a id="{name}"></a><p>Writes text.</p>' for name in ("print", "printf", "println"))
OUTPUT, MEMORY = Path("output"), Path("memory")
HEADING = (
    "  Wall ms   CPU ms    MB  / parsing  / start | Library: CPU ms    MB  / akin | Input, job"
)


def stop_serving(server: subprocess.Popen[bytes]) -> None:
    """Presses Ctrl-C once the address is printed."""
    assert server.stdout
    with OUTPUT.open("wb") as out:
        for line in server.stdout:
            out.write(line)
            if b"http://" in line:
                os.killpg(server.pid, signal.SIGINT)


def cost_of(command: Command, serves: bool = False) -> Cost:
    """GNU time is small enough to see the memory of a small run."""
    timed: Command = ["time", "--format=%M", f"--output={MEMORY}", *command]
    with OUTPUT.open("wb") as out:
        cost = measure(timed, subprocess.PIPE, stop_serving) if serves else measure(timed, out)
    return Cost(cost.seconds, cost.cpu, int(MEMORY.read_text()) / 1024)


def verified_output(job: Job) -> str:
    text = OUTPUT.read_text(errors="replace")
    if not re.search(job.proof, text):
        raise ValueError(f"the output lacks {job.proof}")
    if not FORMATS[job.option("format") or "table"](text):
        raise ValueError("the output is not in its format")
    if PAGE in job.line and TWIN not in Path(PAGE).read_text():
        raise ValueError("the report lacks the copy")
    if job.option("output") and not Path(job.option("output")).stat().st_size:
        raise ValueError("the model is empty")
    return text


@dataclass(frozen=True)
class Timing:
    job: Job
    akin: Cost
    library: Cost | None
    over_parsing: float
    over_start: float

    @property
    def gap(self) -> float:
        return self.over_start if self.job.is_small else self.over_parsing

    @property
    def library_gap(self) -> float:
        return self.library.cpu / self.akin.cpu if self.library else 0

    def __str__(self) -> str:
        a, b = self.akin, self.library
        library = f"{b.cpu * 1000:15.1f}{b.megabytes:6.0f}{self.library_gap:8.2f}" if b else ""
        return (
            f"{a.seconds * 1000:9.1f}{a.cpu * 1000:9.1f}{a.megabytes:6.0f}{self.over_parsing:11.1f}"
            f"{self.over_start:9.1f} | {library:29} | {self.job.input}: {self.job.line}"
        )


@dataclass
class Bench:
    build: Path
    rounds: int
    uses_library: bool
    yardsticks: dict[tuple[str | Path, ...], Cost] = field(default_factory=dict)

    def yardstick(self, *command: str | Path) -> float:
        if command not in self.yardsticks:
            self.yardsticks[command] = best_of(cost_of([*command]) for _ in range(3))
        return self.yardsticks[command].cpu

    def run(self, program: Path, job: Job) -> tuple[Cost, str]:
        akin, costs = self.build / "akin", []
        for _ in range(self.rounds):
            shutil.rmtree(SCRATCH, ignore_errors=True)
            os.mkdir(SCRATCH)
            if job.needs and not Path(*job.words(job.makes)).exists():
                measure([program, *job.words(job.needs)])
            serves = program == akin and job.line.startswith("label")
            costs.append(cost_of([program, *job.words(job.line)], serves))
        return best_of(costs), verified_output(job)

    def time(self, job: Job) -> Timing:
        akin, tools = self.build / "akin", self.build / "bench"
        cost, text = self.run(akin, job)
        library = None
        if self.uses_library and job.in_library:
            library, own_text = self.run(tools / "bench-library", job)
            if job.same_in_library and own_text != text:
                raise ValueError("the library's output differs")
        parsing = self.yardstick(tools / "bench-parse_only", Path(job.input, job.parsed))
        start = self.yardstick(akin, "--version")
        return Timing(job, cost, library, cost.cpu / parsing, cost.cpu / start)


def write_inputs(offer: Offer, data: Path, packages: Path, scale: float) -> None:
    sources = Sources(data, packages, offer.extensions)
    for name, count in PROGRAMS.items():
        rows = sources.programs(MIXED, int(count * scale) if name == LARGE else count)
        sources.write(name, rows)
        write(Path(name, "docs.html"), DOCS)
    for language in offer.extensions:
        sources.write(language, sources.files(language, int(TREE_BYTES * scale)))


def show_gaps(timings: list[Timing], count: int) -> None:
    """Training has no yardstick, as its steps are ours to choose."""
    runs = [t for t in timings if t.job.group != "training"]
    rankings = {
        "large inputs, over parsing alone": [(t.gap, t) for t in runs if not t.job.is_small],
        "small inputs, over a start": [(t.gap, t) for t in runs if t.job.is_small],
        "the library, over the command line": [(t.library_gap, t) for t in runs if t.library],
    }
    for title, gaps in rankings.items():
        if gaps:
            print(f"\nThe widest gaps: {title}")
            print(*(t for _, t in sorted(gaps, key=lambda gap: -gap[0])[:count]), sep="\n")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train/rosetta.jsonl.xz")
    parser.add_argument("packages", type=Path, help="as models/fetch-sources fills it")
    parser.add_argument("--only", default="", help="a regular expression over `GROUP INPUT: JOB`")
    parser.add_argument("--no-library", action="store_true")
    parser.add_argument("--scale", type=float, default=1, help="of the large inputs")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--gaps", type=int, default=10, help="the length of each ranking")
    parser.add_argument("--keep", type=Path, help="a new folder for the inputs, to profile on")
    parser.add_argument("--build", type=Path, default=BUILD)
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    bench = Bench(given.build.resolve(), given.rounds, not given.no_library)
    data, packages = given.data.resolve(), given.packages.resolve()
    offer = Offer(bench.build / "akin")
    timings, failures = [], 0
    with tempfile.TemporaryDirectory() as scratch:
        if given.keep:
            given.keep.mkdir(parents=True)
        os.chdir(given.keep or scratch)
        os.environ["XDG_CACHE_HOME"] = scratch
        write_inputs(offer, data, packages, given.scale)
        jobs = all_jobs(offer)
        if missing := uncovered(offer, jobs):
            sys.exit(f"No job covers: {', '.join(missing)}")
        jobs = [
            job for job in jobs if re.search(given.only, f"{job.group} {job.input}: {job.line}")
        ]
        print(f"{len(jobs)} jobs, {len(os.sched_getaffinity(0))} cores\n{HEADING}")
        for job in jobs:
            try:
                timings.append(bench.time(job))
                print(timings[-1], flush=True)
            except (ValueError, SyntaxError, OSError, SystemExit) as failure:
                failures += 1
                print(f"FAILED {job.input}: {job.line}: {failure}", flush=True)
    show_gaps(timings, given.gaps)
    if failures or not jobs:
        sys.exit(f"{failures} of {len(jobs)} jobs failed")


if __name__ == "__main__":
    main()

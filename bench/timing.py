"""What the benchmarks share: running a command, timing it, and printing a figure.

Times are of the whole process. The commands behind a ratio take turns, so both see the same
machine, and each counts with its best time.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"

Command = list[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    megabytes: float  # Linux counts this process's memory too, up to the command's start.


def measure(
    command: Command,
    output: IO[bytes] | int = subprocess.DEVNULL,
    meanwhile: Callable[[subprocess.Popen[bytes]], None] | None = None,
) -> Cost:
    """Exits if the command fails. With `meanwhile`, it leads a process group of its own."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=output, stderr=errors, start_new_session=bool(meanwhile)
        )
        if meanwhile:
            meanwhile(process)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{command[0]} failed:\n{errors.read().decode(errors='replace')[-2000:]}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def best_of(costs: Iterable[Cost]) -> Cost:
    """The least times and the greatest memory."""
    seconds, cpu, megabytes = zip(*((c.seconds, c.cpu, c.megabytes) for c in costs))
    return Cost(min(seconds), min(cpu), max(megabytes))


def take_turns(commands: list[Command], rounds: int) -> list[Cost]:
    table = [[measure(command) for command in commands] for _ in range(rounds)]
    return [best_of(costs) for costs in zip(*table)]


def output_of(command: Command) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def show(label: str, figure: str, detail: str = "") -> None:
    print(f"{label:<44}{figure:>10}  {detail}".rstrip(), flush=True)


def show_ratio(label: str, over: Cost, under: Cost) -> None:
    detail = f"({over.seconds:.3f} s / {under.seconds:.3f} s)"
    show(label, f"{over.seconds / under.seconds:.2f} x", detail)

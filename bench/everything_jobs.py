"""The jobs of everything.py, from the verbs, methods, formats and languages that akin lists."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from glob import glob
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from everything_inputs import TWIN
from timing import output_of

SMALL, MEDIUM, LARGE = "small", "medium", "large"  # The inputs in several languages.
SCRATCH = "new"  # The folder that is emptied before each run.
PAGE = f"{SCRATCH}/report.html"


@dataclass(frozen=True)
class Job:
    group: str
    line: str  # Follows `akin`. @ stands for the input's folder, and * for names.
    input: str
    parsed: str = "all"  # The part of the input whose parsing is the yardstick.
    proof: str = TWIN  # What the output must hold, as a regular expression.
    needs: str = ""  # A line that is run first, unless the path that it makes is there.
    makes: str = ""
    in_library: bool = True
    same_in_library: bool = True  # The two print the same bytes.

    def words(self, line: str) -> list[str]:
        words = line.replace("@", self.input).split()
        return [found for word in words for found in sorted(glob(word)) or [word]]

    def option(self, name: str) -> str:
        return found[1] if (found := re.search(rf"--{name} (\S+)", self.line)) else ""

    @property
    def is_small(self) -> bool:
        return self.input == SMALL or self.parsed == "pair"


@dataclass
class Offer:
    """What akin says that it has."""

    akin: Path
    verbs: list[str] = field(init=False)
    extensions: dict[str, str] = field(init=False)  # Of the parsed languages.
    methods: list[tuple[str, str, str]] = field(init=False)  # Name, question and variants.

    def __post_init__(self) -> None:
        self.verbs = self.find(r"^  akin (\w+)", "--help")
        self.extensions = dict(self.find(r"^(\w+) .* tree +\w+ +\.(\S+)", "languages"))
        self.methods = self.find(r"^(\w+) +(copied|same) .*?(?:Variants: (.*))?$", "methods")

    def find(self, pattern: str, *words: str) -> list[Any]:
        return re.findall(pattern, output_of([self.akin, *words]), re.M)

    def formats(self, verb: str) -> list[str]:
        lists = self.find(r"--format=NAME +(.*)", verb, "--help")
        return [name for names in lists for name in re.split(", | or ", names)]


def is_table(text: str, separator: str) -> bool:
    quoting = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
    rows = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting)
    return min(map(len, rows), default=0) > 1


def is_json(text: str) -> bool:
    """One document, or one a line."""
    documents = text.splitlines() if text.startswith('{"') and "}\n{" in text else [text]
    return all(json.loads(document) is not None for document in documents)


# Whether a text is in a format. One that is missing here fails the run.
FORMATS: dict[str, Callable[[str], bool]] = {
    **dict.fromkeys(["table", "side-by-side", "groups", "editor"], lambda t: t.endswith("\n")),
    **dict.fromkeys(["json", "sarif", "gitlab", "jscpd"], is_json),
    **dict.fromkeys(["csv", "jplag", "dolos-pairs", "dolos-files"], lambda t: is_table(t, ",")),
    "tsv": lambda text: is_table(text, "\t"),
    "markdown": lambda text: text.startswith("#"),
    "cpd": lambda text: ElementTree.fromstring(text).tag.endswith("pmd-cpd"),
}
PAIR_FORMATS = ("table", "tsv", "csv", "json", "side-by-side")  # Those of `clones --unit file`.


def language_jobs(offer: Offer) -> Iterator[Job]:
    for name in offer.extensions:
        yield Job("languages", "check @/all --format tsv", name)
        yield Job("languages", "clones @/all --unit file --format tsv", name)
        yield Job("languages", f"clones @/all --cache {SCRATCH} --format tsv", name)
        yield Job("languages", "compare @/sides/a @/sides/b --format tsv", name, "sides")
        yield Job("languages", "compare @/pair/* --unit file --format json", name, "pair")


def method_jobs(offer: Offer, size: str) -> Iterator[Job]:
    """On the large input, wmd would take a sixth of the whole run."""
    for name, question, variants in offer.methods:
        verb = "check" if question == "copied" else "clones"
        unit = (
            "" if verb == "check" else " --unit " + ("function" if name == "functions" else "file")
        )
        line = f"{verb} @/all.jsonl{unit} --format tsv --top 1000 --method {name}"
        yield Job("methods", line, MEDIUM if size == LARGE and name == "wmd" else size)
        for choice in variants.split(", ") if variants and size == SMALL else []:
            for variant in choice.split("|")[1:] or [choice]:
                yield Job("methods", f"{line} --variant {variant}", size)
    yield Job("methods", "check @/all --cross-language --format tsv", size)


def format_jobs(offer: Offer, size: str) -> Iterator[Job]:
    for name in offer.formats("check"):
        yield Job("formats", f"check @/all --top 1000 --format {name}", size)
    for name in offer.formats("clones"):
        yield Job("formats", f"clones @/all --cache {SCRATCH} --all --format {name}", size)
        if name in PAIR_FORMATS:
            yield Job("formats", f"clones @/all --unit file --top 1000 --format {name}", size)
    for name in offer.formats("compare"):
        sides = "compare @/sides/a @/sides/b"
        yield Job("formats", f"{sides} --format {name}", size, "sides")
        yield Job("formats", f"{sides} --unit file --format {name}", size, "sides", "sides/b")
    for line in "check @/all", "clones @/all --unit file", f"clones @/all --cache {SCRATCH}":
        yield Job("formats", f"{line} --format tsv --report {PAGE}", size)


def index_jobs(offer: Offer, size: str) -> Iterator[Job]:
    def asking(line: str, proof: str = TWIN, same: bool = True) -> Job:
        add = "index add @/index @/all.jsonl"
        return Job("verbs", line, size, "all", proof, add, "@/index", same_in_library=same)

    new, snippet = f"{SCRATCH}/index", min(glob(f"{size}/pair/*"))
    add = f"index add {new} @/all.jsonl"
    yield Job("verbs", add, size, proof=r"[1-9]\d* added")
    remove = f"index remove {new} {Path(snippet).name}"
    yield Job("verbs", remove, size, proof=" 1 removed", needs=add, makes=new)
    for name in offer.formats("index"):
        yield asking(
            f"index info @/index --format {name}", TWIN if name == "tsv" else "(?i)entries"
        )
    for name in offer.formats("search"):
        yield asking(f"search @/index --text sort --format {name}", r"\d{4}\.")
        yield asking(f"search @/index --code {snippet} --format {name}")
    for name in offer.formats("describe"):
        yield asking(f"describe {snippet} --index @/index --format {name}", same=False)


def verb_jobs(offer: Offer, size: str) -> Iterator[Job]:
    yield from index_jobs(offer, size)
    for unit in "function", "fragment":
        yield Job("verbs", f"clones @/all --unit {unit} --cache {SCRATCH} --format tsv", size)
    again = f"clones @/all --cache {SCRATCH}/filled --format tsv"
    yield Job("verbs", again, size, needs=again, makes=f"{SCRATCH}/filled")
    yield Job("verbs", "check @/all --all --format tsv", size)
    yield Job("verbs", "clones @/all --unit file --all --format tsv", size)
    yield Job("verbs", f"moss -o {PAGE} @/all/*", size, proof="report.html", in_library=False)
    for name in offer.formats("eval"):
        yield Job("verbs", f"eval @/all.jsonl --format {name}", size, proof="(?i)auc")
    yield Job("verbs", "eval @/all.jsonl --labels @/labels.tsv", size, proof="(?i)auc")
    label = f"label @/all --grades {SCRATCH}/grades"
    yield Job("verbs", label, size, proof=r"grade [1-9]\d* pairs", same_in_library=False)


def training_jobs(offer: Offer) -> Iterator[Job]:
    """A few steps each. `functions` has no model of its own, nor has `uaem`."""
    questions = {name: question for name, question, _ in offer.methods} | {"knowledge": ""}
    for name in questions.keys() - {"functions", "uaem"}:
        line = f"train {name} @/all.jsonl --output {SCRATCH}/model"
        if questions[name] == "copied":
            line += " --labels @/labels.tsv"
        elif name not in ("knowledge", "simon", "wmd"):
            line += " --steps 3" + " --docs @/docs.html" * (name == "clcdsa")
        yield Job("training", line, MEDIUM, proof="Wrote the", same_in_library=False)


def all_jobs(offer: Offer) -> list[Job]:
    jobs = [
        Job("verbs", "languages", SMALL, proof="swift", same_in_library=False),
        Job("verbs", "methods", SMALL, proof="simon", same_in_library=False),
    ]
    for make in verb_jobs, method_jobs, format_jobs:
        jobs += [*make(offer, SMALL), *make(offer, LARGE)]
    return [*jobs, *language_jobs(offer), *sorted(training_jobs(offer), key=lambda j: j.line)]


def uncovered(offer: Offer, jobs: list[Job]) -> list[str]:
    """Methods and languages get their jobs by being listed; verbs and formats may not."""
    done = {(job.line.split()[0], name) for job in jobs for name in ("", job.option("format"))}
    wanted = {(verb, name) for verb in offer.verbs for name in ("", *offer.formats(verb))}
    unchecked = {(verb, name) for verb, name in wanted if name and name not in FORMATS}
    return sorted(" ".join(pair).strip() for pair in wanted - done | unchecked)

"""Every figure that has a target, with the command that gives it, for figures.py.

In a command, $NAME is one of the places in figures.py.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from classes import BENCHMARKS

Reader = Callable[[str], float]


@dataclass(frozen=True)
class Figure:
    label: str
    read: Reader  # From the command's output.
    target: str = ""  # Such as ">= 0.9" or "<= 2".


@dataclass(frozen=True)
class Run:
    command: str
    figures: list[Figure]


@dataclass(frozen=True)
class Group:
    name: str
    seconds: int  # About, on two quiet cores, once its inputs are there.
    about: str
    runs: list[Run]


def after(pattern: str) -> Reader:
    """Reads the first number after the pattern's first match, on that line."""
    return lambda text: float(re.findall(rf"{pattern}[^\d\n]*(\d+\.?\d*)", text, re.M)[0])


def before(pattern: str) -> Reader:
    return lambda text: float(re.findall(rf"(\d+\.?\d*) *{pattern}", text, re.M)[0])


def cell(row: str, column: int, table: int = 0) -> Reader:
    """Reads a Markdown table."""
    return lambda text: float(
        re.findall(rf"^\| `?{row}`? \|(.*)", text, re.M)[table].split("|")[column].split()[0]
    )


def key(name: str) -> Reader:
    return lambda text: float(json.loads(text)[name])


def score(name: str, line: str, measure: str, target: float, label: str = "") -> Run:
    command = f"$score $data/bench/{name} --run '$akin {line} --format tsv'"
    return Run(command, [Figure(f"{name} {measure} {label}", key(measure), f">= {target}")])


def copied(name: str, measure: str, target: float) -> Run:
    run = score(name, "check {dir} --top 100000", measure, target)
    if measure == "map":
        gap = Figure("  best f1 less f1", lambda t: key("best_f1")(t) - key("f1")(t), "<= 0.08")
        run.figures.append(gap)
    elif measure == "f1":
        run.figures.append(Figure("  best f1", key("best_f1")))
    return run


def trees_speed(tree: str) -> Run:
    return Run(
        f"speed_duplicates.py ${tree} --rounds 2",
        [
            Figure(f"{tree}: fragments, s", after("^--unit fragment")),
            Figure("  MB", after("memory of --unit fragment"), "<= 1000"),
            Figure(f"{tree}: default over parsing", after("over parsing alone"), "<= 2"),
            Figure("  MB", after("memory of the default run"), "<= 2000"),
            Figure(f"{tree}: second run, s", after("one file changed"), "<= 1.5"),
        ],
    )


def precision(tree: str, seed: int) -> Run:
    """A finding that has no verdict yet counts as wrong; the log shows it, to be judged."""
    return Run(
        f"precision.py ${tree} $root/bench/precision/{tree}.tsv --seed {seed}",
        [
            Figure(f"{tree}: real of 100, model-labelled", before(r"of +\d+  ARE DUP"), ">= 90"),
            Figure("  without a verdict", before("lack a verdict")),
        ],
    )


def papers(language: str, table: int, uaem: tuple[float, float], forest: float) -> list[Figure]:
    """UAEM's F1 is to come within 0.05 of the paper's."""
    runs = [(f"uaem --variant run{i}", f">= {f1 - 0.05:.2f}") for i, f1 in enumerate(uaem, 1)]
    trees = "ensemble --variant forest --folds 10"
    return [
        *(Figure(f"{language}: {row}, f1", cell(row, 2, table), target) for row, target in runs),
        Figure(f"{language}: forest, weighted f1", cell(trees, 5, table), f">= {forest}"),
        Figure("  f1 of the copied class", cell(trees, 2, table)),
        Figure(f"{language}: uam, f1", cell("uam --folds 10", 2, table)),
    ]


FILES = "clones {dir} --unit file"
DESCRIBED = "clones {programs} --unit file --pairs {pairs}"
FOLDS = ("atcoder-b", "atcoder-r", "atcoder-java-c", "atcoder-java-cpp")
PLANTED = {"exact": 1, "renamed": 1, "edited": 0.95}
PORTS = ("antlr4", "diff-match-patch", "qrcodegen")
PUBLISHED_SECONDS = {"uaem": 30, "ensemble": 30} | dict.fromkeys("c3g lsa esa cog wcr".split(), 10)
JSCPD = "$peer jscpd"

# The most telling first.
GROUPS = [
    Group(
        "copied",
        30,
        "was it copied?",
        [
            copied("soco-train-java", "map", 0.96),
            copied("soco-train-c", "map", 0.65),
            copied("irplag", "auc", 0.82),
            copied("conplag", "auc", 0.92),
            copied("homework", "map", 0.65),
            copied("disguise-insertion", "map", 0.995),
            copied("disguise-refactoring", "map", 0.97),
            copied("disguise-llm", "map", 0.85),
            copied("llm-rewrite", "map", 0.95),
            copied("soco-test-java", "f1", 0.88),
            copied("soco-test-c", "f1", 0.65),
            Run(
                "honest.py $data",
                [
                    Figure(
                        "honest originals: flags in 5,000 pairs",
                        lambda text: 5000 * before("flags")(text) / before("pairs")(text),
                        "<= 1",
                    )
                ],
            ),
        ],
    ),
    Group(
        "same",
        45,
        "does it do the same? and translations",
        [
            *(
                score(name, f"{FILES} --all", "f1", f1)
                for name, f1 in zip(FOLDS, (0.9, 0.93, 0.92, 0.92))
            ),
            score("atcoder-needle", f"{FILES} --all", "top1", 0.88),
            score("rosetta-needle", f"{FILES} --all", "top1", 0.85),
            score("like2drops", FILES + " --pairs {pairs}", "auc", 0.9, "by code"),
            score("like2drops", DESCRIBED, "auc", 0.96, "with descriptions"),
            Run(
                "translations.py $data",
                [
                    Figure("gfg: translations flagged, %", after(r"own names.* of \d+ "), ">= 80"),
                    Figure("  with scrambled names", after(r"scrambled names.* of \d+ "), ">= 80"),
                    Figure("atcoder-r: flagged, %", after(r"^atcoder-r.* of \d+ "), "<= 1"),
                ],
            ),
        ],
    ),
    Group(
        "speed",
        75,
        "check, clones of whole programs, archives and the report",
        [
            Run(
                "speed.py $contest",
                [
                    Figure("contest: check over parsing", after("over parsing alone"), "<= 2.5"),
                    Figure("  s", after(r"over parsing alone.*\(")),
                    Figure("  MB", after("Peak memory"), "<= 400"),
                    Figure("  over a tenth of it", after("every tenth")),
                    Figure("check, two files, ms", after("Two small files"), "<= 20"),
                ],
            ),
            Run(
                "speed_clones.py $fold $data",
                [
                    Figure("a fold: clones over parsing", after("over parsing alone"), "<= 3"),
                    Figure("  s", after(r"over parsing alone.*\("), "<= 1"),
                    Figure("clones, two files, ms", after("Two files"), "<= 30"),
                    Figure("100,000 programs, s", after("100,000 programs"), "<= 60"),
                    Figure("  MB", after(r"100,000 programs.*\("), "<= 2000"),
                ],
            ),
            Run(
                "speed_zip.py $contest",
                [
                    Figure("a zip over folders", after("A zip over"), "<= 1.2"),
                    Figure("a zip of zips over folders", after("A zip of zips")),
                ],
            ),
            Run(
                "node $root/web/bench/report.js check $contest",
                [
                    Figure("contest's report, MB", after("^Size"), "<= 15"),
                    Figure("  the run with it over without", after("^Run with"), "<= 1.5"),
                    Figure("  opening it, s", after("^Opening the report"), "<= 2"),
                ],
            ),
        ],
    ),
    Group("trees", 80, "the speed of clones in a tree", [trees_speed("jdk"), trees_speed("go")]),
    Group(
        "duplicates",
        60,
        "the recall and precision of clones in a tree",
        [
            Run(
                "planted.py $planted",
                [
                    Figure(f"planted copies, {kind}", cell("All", column), f">= {recall}")
                    for column, (kind, recall) in enumerate(PLANTED.items(), 1)
                ],
            ),
            precision("jdk", 32),
            precision("go", 33),
            precision("git", 32),
        ],
    ),
    Group(
        "search",
        50,
        "the index, and simon",
        [
            Run(
                "search.py sentences $data $scratch",
                [Figure("cosqa MRR", after("^MRR"), ">= 0.55")],
            ),
            Run(
                "search.py lookup $data $scratch",
                [
                    Figure("indexing 198,000 snippets, s", after("on disk:"), "<= 60"),
                    Figure("look-up: precision", after("^precision"), ">= 0.95"),
                    Figure("  recall", after("recall"), ">= 0.95"),
                ],
            ),
            Run(
                "$tools/bench-lookup $scratch/described.akin $data/train/so-docs.jsonl.xz "
                "$data/train/so-python-threads.jsonl.xz $data/train/codenn.jsonl.xz "
                "$data/train/conala.jsonl.xz",
                [
                    Figure("simon's look-up: precision", after("precision"), ">= 0.95"),
                    Figure("  recall", after("recall"), ">= 0.95"),
                ],
            ),
            Run(
                score("like2drops", f"{DESCRIBED} --method simon", "auc", 0.91).command,
                [
                    Figure("like2drops auc by simon", key("auc"), ">= 0.91"),
                    Figure("  s", key("seconds"), "<= 10"),
                ],
            ),
            Run(
                "simon.py words $data", [Figure("ADW on rg-65", cell("rg-65 nouns", 0), ">= 0.83")]
            ),
        ],
    ),
    Group(
        "ports",
        70,
        "compare on two trees",
        [
            Run(
                "ports.py pairs $ports",
                [
                    Figure(f"{name}: top-1, scrambled", after(f"^= {name} .* comments"), ">= 0.85")
                    for name in PORTS
                ],
            ),
            Run(
                "speed_port.py $jdk/java.base --rounds 1",
                [
                    Figure("java.base against its copy, s", after("^whole ")),
                    Figure("  over parsing", after("whole / parsing")),
                ],
            ),
        ],
    ),
    Group(
        "published",
        90,
        "the published methods, against their papers",
        [
            Run(
                "published.py papers $data",
                papers("java", 0, (0.8, 0.83), 0.964) + papers("c", 1, (0.67, 0.71), 0.958),
            ),
            Run(
                "published.py speed $soco",
                [
                    *(
                        Figure(f"soco-test-c: {name}, s", after(f"^{name} "), f"<= {seconds}")
                        for name, seconds in PUBLISHED_SECONDS.items()
                    ),
                    *(
                        Figure(f"  {name}, MB", after(f"^{name} .* default,"), "<= 2000")
                        for name in ("uaem", "ensemble")
                    ),
                    Figure(
                        "uaem: verdicts unlike the naive version's",
                        before("verdicts differ"),
                        "<= 0",
                    ),
                ],
            ),
            *(
                score(name, f"{FILES} --all --method onespace", "f1", f1, "by onespace")
                for name, f1 in zip(FOLDS, (0.41, 0.288, 0.28, 0.329))
            ),
        ],
    ),
    Group(
        "networks",
        60,
        "the speed of OneSpace's parts; needs gensim",
        [
            Run(
                "onespace_speed.py $data",
                [
                    Figure(
                        "onespace: a fold of atcoder-b, s", after("atcoder-b, all pairs"), "<= 3"
                    ),
                    Figure("the LSTM's share of BLAS's peak", after("^Encoding.*/s,"), ">= 0.5"),
                    Figure("CBOW over gensim's speed", before("times as fast"), ">= 1"),
                ],
            ),
        ],
    ),
    Group(
        "million",
        150,
        "an index of a million entries",
        [
            Run(
                "search.py large $data $scratch $jdk $go $git $python $packages $sources",
                [
                    Figure("entries", before("entries"), ">= 1000000"),
                    Figure("indexing them, s", after("on disk:"), "<= 600"),
                    Figure("  MB", before("MB of memory"), "<= 2000"),
                    *(
                        figure
                        for kind in ("--text", "--code")
                        for figure in (
                            Figure(f"search {kind}, ms", after(f"^{kind}:"), "<= 100"),
                            Figure("  of the exact top ten, %", after(f"^{kind}:.*CPU,"), ">= 95"),
                        )
                    ),
                ],
            ),
        ],
    ),
    Group(
        "peers",
        420,
        "against Dolos and jscpd, which takes 17 GB",
        [
            Run(
                "speed.py $contest $peer --rounds 1 --peer-rounds 1",
                [
                    Figure(
                        f"Dolos over check, {count} programs",
                        after(f"first {count} "),
                        f">= {times}",
                    )
                    for count, times in ((500, 20), (2000, 80))
                ],
            ),
            *(
                Run(
                    f"speed_duplicates.py ${tree} {JSCPD} --rounds 1",
                    [
                        Figure(
                            f"{tree}: jscpd over fragments", after("over fragments"), f">= {times}"
                        )
                    ],
                )
                for tree, times in (("jdk", 10), ("go", 5))
            ),
            *(
                Run(
                    f"jscpd_lines.py ${tree} {JSCPD}",
                    [
                        Figure(
                            f"{tree}: jscpd's lines accounted for, %",
                            before("% +FOUND OR"),
                            ">= 98",
                        )
                    ],
                )
                for tree in ("jdk/java.base", "go", "python", "git")
            ),
        ],
    ),
    Group(
        "training",
        3000,
        "rebuilding models, which leaves the shipped ones alone",
        [
            Run(
                "time -f %e.seconds $root/models/train $data/train $packages -o $scratch/model",
                [Figure("the default model, s", before(r"\.seconds"), "<= 2700")],
            ),
            Run(
                "onespace_speed.py $data --train",
                [Figure("onespace's model, s", after("^Training"), "<= 1800")],
            ),
            Run(
                "fit.py $data --leave-out",
                [
                    Figure(
                        f"{name}, left out of the fit: {measure}", after(f"^{name} .*{measure} ")
                    )
                    for name in BENCHMARKS
                    for measure in ("ranking", "f1")
                ],
            ),
        ],
    ),
]

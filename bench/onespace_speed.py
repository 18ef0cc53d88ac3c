#!/usr/bin/python3
"""Times OneSpace's parts, and checks its word2vec files against gensim.

Run `make bench` first. It needs Debian's python3-gensim. Times are of the whole process; see
timing.py.
"""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec  # type: ignore[import]
from onespace import ROOT, WITH_DOCS, read_rows, write_rows
from timing import Command, Cost, measure, show, take_turns


def compare_cbow(akin: Path, sentences: list[list[str]], folder: Path) -> None:
    """akin reads the sentences as pages of text. gensim gets them in memory, and two threads."""
    (folder / "pages").mkdir()
    for number, words in enumerate(sentences):
        (folder / "pages" / f"{number}.txt").write_text(" ".join(words))
    (folder / "none.py").write_text("pass\n")
    train: Command = [akin, "train", "vectors"]
    start = time.perf_counter()
    measure([*train, folder / "none.py", "--docs", folder / "pages", "-o", folder / "ours.bin"])
    middle = time.perf_counter()
    theirs = Word2Vec(sentences, vector_size=100, window=10, min_count=10, workers=2).wv
    end = time.perf_counter()
    print(f"CBOW on {sum(map(len, sentences))} words: akin {middle - start:.1f} s, ", end="")
    print(f"gensim {end - middle:.1f} s: {(end - middle) / (middle - start):.1f} times as fast")

    ours = KeyedVectors.load_word2vec_format(folder / "ours.bin", binary=True)
    assert set(ours.index_to_key) - {"pass"} == set(theirs.index_to_key) - {"pass"}
    common = theirs.index_to_key[:500]
    cosines = [np.corrcoef(space[common])[np.triu_indices(500, 1)] for space in (ours, theirs)]
    print(f"The likenesses of 500 common words correlate by {np.corrcoef(cosines)[0, 1]:.2f}")

    for given, asked in ("bin", "txt"), ("txt", "bin"):
        theirs.save_word2vec_format(folder / f"in.{given}", binary=given == "bin")
        measure([*train, "--vectors", folder / f"in.{given}", "-o", folder / f"out.{asked}"])
        back = KeyedVectors.load_word2vec_format(folder / f"out.{asked}", binary=asked == "bin")
        assert back.index_to_key == theirs.index_to_key
        assert np.array_equal(back.vectors, theirs.vectors)
    print("gensim's vectors pass through akin unchanged, in both formats")


def show_cost(label: str, cost: Cost) -> None:
    show(label, f"{cost.seconds:.2f} s", f"{cost.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train/ and bench/")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--train", action="store_true", help="also train a whole model")
    given = parser.parse_args()
    akin, training = given.build / "akin", given.data / "train" / "atcoder.jsonl.xz"
    subprocess.run([given.build / "bench" / "bench-lstm"], check=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for benchmark in "atcoder-b", "atcoder-java-c":
            rows = read_rows(given.data / "bench" / benchmark / "programs.jsonl.xz")
            fold = write_rows(folder / "fold.jsonl", [r for r in rows if r["group"] == "0"])
            clones: Command = [akin, "clones", fold, "--method=onespace", "--all", "--format=tsv"]
            show_cost(f"A fold of {benchmark}, all pairs", take_turns([clones], given.rounds)[0])
        programs = (row["code"].lower() for row in read_rows(training)[::3])
        compare_cbow(akin, [re.findall("[a-z0-9]+", code) for code in programs], folder)
        if given.train:
            train: Command = [akin, "train", "onespace", training, *WITH_DOCS, "-o", folder / "m"]
            show_cost("Training", measure(train))


if __name__ == "__main__":
    main()

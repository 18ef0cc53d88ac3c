"""Makes the copies that planted.py plants."""

import itertools
import random
import re
import string
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from planted_source import Function, Statement, Token, tokenize

LONGEST = 4  # Lines. A longer statement holds a table or a function, and is not edited as one.
EDITS = ("insert", "delete", "move")


@dataclass(frozen=True)
class Original:
    path: Path
    file_lines: list[str]
    function: Function

    def text(self, lines: range) -> str:
        return "\n".join(self.file_lines[lines.start : lines.stop])

    def indent(self, lines: range) -> str:
        line = self.file_lines[lines.start]
        return line[: len(line) - len(line.lstrip())]

    def indented(self, lines: range, indent: str) -> str:
        return re.sub("(?m)^" + self.indent(lines), indent, self.text(lines))


def fresh_word(chance: random.Random) -> str:
    return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(5, 9))) + "q"


def renamed(text: str, suffix: str, which: str, chance: random.Random) -> str:
    """Renames the function and its variables ("own"), or those and half the other names ("half"),
    or every name, with the literals too ("all")."""
    everything = which == "all"
    tokens = tokenize(text, suffix)
    nothing = Token("symbol", "", 0, 0)
    places = list(zip([nothing, *tokens], tokens, [*tokens[1:], nothing]))
    called = [t.text for _, t, after in places if t.kind == "name" and after.text in ("(", "=>")]
    variables = [
        t.text
        for before, t, _ in places
        if t.kind == "name" and t.text not in called and not t.text[0].isupper()
        if before.text not in (".", "->", "::")
    ]
    chosen = [t.text for t in tokens if t.kind == "name"] if everything else variables + called[:1]
    others = sorted({t.text for t in tokens if t.kind == "name"} - {*chosen})
    also = chance.sample(others, len(others) // 2) if which == "half" else []
    names = {old: fresh_word(chance) for old in chosen + also}
    names = {old: new.title() if old[0].isupper() else new for old, new in names.items()}
    for before, token, _ in reversed(places):
        new = token.text
        is_member = before.text in (".", "->", "::")
        if token.kind == "name" and (everything or token.text in also or not is_member):
            new = names.get(token.text, new)
        elif everything and token.text.isdigit() and token.text not in ("0", "1"):
            new = str(chance.randint(2, 99))
        elif everything and re.fullmatch(r'"[^"\n]+"', token.text):
            new = f'"{fresh_word(chance)}"'
        text = text[: token.start] + new + text[token.start + len(token.text) :]
    return text


def edited(
    original: Original,
    edits: tuple[str, ...],
    count: int,
    donors: list[Original],
    chance: random.Random,
) -> str:
    """Inserts, deletes or moves `count` statements. A block counts with all that it holds."""
    statements = original.function.statements
    left_in_block = Counter(s.block for s in statements)
    gone: set[int] = set()
    arrivals: list[tuple[Original, Statement]] = []
    for _ in range(1000):
        edit = chance.choice(edits)
        owner = chance.choice(donors) if edit == "insert" else original
        statement = chance.choice(owner.function.statements)
        if statement.size > count or len(statement.lines) > LONGEST * statement.size:
            continue
        if edit != "insert":
            if gone & {*statement.lines} or left_in_block[statement.block] == 1:
                continue
            gone |= {*statement.lines}
            left_in_block[statement.block] -= 1
        if edit != "delete":
            arrivals.append((owner, statement))
        count -= statement.size
        if not count:
            break
    before: dict[int, list[str]] = {line: [] for line in original.function.lines}
    kept = [s.lines for s in statements if s.lines.start not in gone]
    for owner, statement in arrivals:
        elsewhere = [s for s in kept if owner is not original or s.start != statement.lines.stop]
        place = chance.choice(elsewhere or kept)
        before[place.start].append(owner.indented(statement.lines, original.indent(place)))
    rows = (
        [*new] + [original.file_lines[line]] * (line not in gone) for line, new in before.items()
    )
    return "\n".join(itertools.chain.from_iterable(rows))


def housed(text: str, suffix: str, number: int) -> tuple[str, int]:
    """The copy as it can stand at the end of a file, and the lines before it there."""
    is_method = suffix == ".js" and not re.match(r"\s*(async )?(function|const|let)\b", text)
    if suffix == ".java" or is_method or (suffix == ".py" and text[0].isspace()):
        opener, closer = (":", "") if suffix == ".py" else (" {", "}\n")
        return f"\nclass Planted{number}{opener}\n{text}\n{closer}", 2
    return f"\n{text}\n", 1

"""Finds the functions and statements of a file for planted.py, without any of akin's code.

Python is read by its own `ast`. The other languages are read by their brackets and lines, which is
enough for code that is laid out as usual.
"""

import ast
import keyword
import re
from collections.abc import Iterator
from dataclasses import dataclass

SHARED = "break case const continue default else for if return switch "
KEYWORDS = {
    ".c": SHARED + "char do double enum extern float goto inline int long register short signed "
    "sizeof static struct typedef union unsigned void volatile while",
    ".go": SHARED
    + "chan defer fallthrough func go goto interface map range select struct type var "
    "true false nil bool byte rune string error int int8 int16 int32 int64 uint uint8 uint16 "
    "uint32 uint64 uintptr float32 float64 complex64 complex128 _",
    ".java": SHARED + "abstract assert boolean byte catch char class do double enum extends false "
    "final finally float implements instanceof int interface long native new null private "
    "protected public short static strictfp super synchronized this throw throws transient true "
    "try var void volatile while yield",
    ".js": SHARED + "async await catch class delete do extends false finally function get in "
    "instanceof let new null of set static super this throw true try typeof undefined var void "
    "while yield",
    ".py": " ".join([*keyword.kwlist, *keyword.softkwlist]),
}
CONTROL = {"if", "for", "while", "do", "try", "switch", "select", "synchronized", "else"}
QUOTED = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
COMMENT = r"//[^\n]*|/\*.*?\*/"
REGEX = r"(?<=[(=,:!\s])/(?![/*\s])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n])+/[a-z]*"
SPANS = {  # What is no code, and strings.
    ".c": (COMMENT + r"|^[ \t]*\#(?:\\\n|[^\n])*", QUOTED),
    ".go": (COMMENT, "`[^`]*`|" + QUOTED),
    ".java": (COMMENT, '""".*?"""|' + QUOTED),
    ".js": (COMMENT, r"`(?:\\.|[^`\\])*`|" + QUOTED + "|" + REGEX),
    ".py": (
        r"\#[^\n]*",
        r'''[rbfuRBFU]{0,2}(?:"""(?:\\.|.)*?"""|\'\'\'.*?\'\'\'|''' + QUOTED + ")",
    ),
}
REST = (
    r"(?P<name>[^\W\d][\w$]*|\$[\w$]*)|(?P<number>\.?\d(?:[eEpP][-+]|[\w.])*)"
    r"|(?P<symbol>->|=>|::|:=|\+\+|--|&&|\|\||\.\.\.|(?:<<|>>|[=!]=|[-+*/%&|^<>])=?|\S)"
)
HEADINGS = {
    ".c": r"(?:[\w*]+ )+\( .*\) \{",
    ".go": r"func (?:\( [^()]*\) )?\w+ [(\[].*\{",
    ".java": r"(?:[\w<>\[\],.?&]+ )+\( [^(){}]*\) (?:throws [\w., ]+ )?\{",
    ".js": r"(?:(?:[\w*]+ )+\( .*\)|(?:const|let) \w+ = (?:async )?(?:\( .*\)|\w+) =>) \{",
}


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    start: int
    line: int  # From 0, as are all lines here.

    @property
    def last_line(self) -> int:
        return self.line + self.text.count("\n")


@dataclass(frozen=True)
class Statement:
    """One that has its lines to itself."""

    lines: range
    size: int  # Itself and those in it.
    block: int  # Equal for those of one block.


@dataclass(frozen=True)
class Function:
    lines: range
    statements: list[Statement]


def tokenize(text: str, suffix: str) -> list[Token]:
    skipped, string = SPANS[suffix]
    keywords = set(KEYWORDS[suffix].split())
    tokens: list[Token] = []
    line, at = 0, 0
    for match in re.finditer(f"(?:{skipped})|(?P<string>{string})|{REST}", text, re.S | re.M):
        line += text.count("\n", at, match.start())
        at = match.start()
        if match.lastgroup:
            is_member = bool(tokens) and tokens[-1].text == "."
            kind = "keyword" if match[0] in keywords and not is_member else match.lastgroup
            tokens.append(Token(kind, match[0], at, line))
    return tokens


class Brackets:
    def __init__(self, text: str, suffix: str) -> None:
        self.suffix = suffix
        self.tokens = tokenize(text, suffix)
        self.closers: dict[int, int] = {}
        opened: list[int] = []
        for i, token in enumerate(self.tokens):
            if token.text in ("(", "[", "{"):
                opened.append(i)
            elif token.text in (")", "]", "}"):
                if not opened or self.tokens[opened[-1]].text + token.text not in "()[]{}":
                    self.tokens = []
                    return
                self.closers[opened.pop()] = i
        if opened:
            self.tokens = []

    def ends_line(self, i: int) -> bool:
        return (
            i < 0 or i + 1 == len(self.tokens) or self.tokens[i + 1].line > self.tokens[i].last_line
        )

    def ends_statement(self, i: int, is_control: bool) -> bool:
        token, following = self.tokens[i], self.tokens[i + 1].text
        if self.suffix == ".go":
            return self.ends_line(i) and (
                token.kind != "symbol" or token.text in ") ] } ++ --".split()
            )
        goes_on = following in ("else", "catch", "finally")
        return not goes_on and (token.text == ";" or (is_control and token.text == "}"))

    def statements(self, opener: int) -> list[Statement]:
        found: list[Statement] = []
        first = opener + 1
        while first < self.closers[opener]:
            word, last, inner = self.tokens[first].text, first, []
            is_label = word in ("case", "default") or self.tokens[first + 1].text == ":"
            while last < self.closers[opener]:
                if word in CONTROL and self.tokens[last].text == "{" and self.ends_line(last):
                    inner += self.statements(last)
                last = self.closers.get(last, last)
                if word == "do" and self.tokens[last + 1].text == "while":
                    word = "while"
                elif self.ends_statement(last, word in CONTROL):
                    break
                elif is_label and self.tokens[last].text == ":":
                    break
                last += 1
            found += inner
            is_whole = last < self.closers[opener] and not is_label
            if is_whole and self.ends_line(first - 1) and self.ends_line(last):
                lines = range(self.tokens[first].line, self.tokens[last].last_line + 1)
                found.append(Statement(lines, 1 + len(inner), opener))
            first = last + 1
        return found

    def heading_start(self, opener: int) -> int:
        first = opener
        while first and self.tokens[first - 1].text not in (";", "{", "}"):
            if self.tokens[first].text == "func" and self.ends_line(first - 1):
                break
            first -= 1
        while self.tokens[first].text == "@":  # An annotation, on a line of its own.
            while first < opener and not self.ends_line(first):
                first = self.closers.get(first, first + 1)
            first = min(first + 1, opener)
        return first

    def functions(self) -> Iterator[Function]:
        floor = 0
        for opener in sorted(self.closers) if self.tokens else []:
            if opener < floor or self.tokens[opener].text != "{":
                continue
            first, closer = self.heading_start(opener), self.closers[opener]
            words = [token.text for token in self.tokens[first : opener + 1]]
            if {*CONTROL - {"synchronized"}, "new", "catch", "record", "return"} & {*words}:
                continue
            if self.ends_line(first - 1) and re.fullmatch(HEADINGS[self.suffix], " ".join(words)):
                floor = closer
                if self.ends_line(closer) or self.tokens[closer + 1].text == ";":
                    lines = range(self.tokens[first].line, self.tokens[closer].line + 1)
                    yield Function(lines, self.statements(opener))


def python_statements(parent: ast.AST, lines: list[str]) -> list[Statement]:
    found: list[Statement] = []
    for field in ("body", "orelse", "handlers", "finalbody"):
        for node in getattr(parent, field, []):
            inner = python_statements(node, lines)
            found += inner
            before, text = lines[node.lineno - 1][: node.col_offset], lines[node.lineno - 1].strip()
            is_words = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            is_part = text.startswith(("elif ", "except")) or getattr(node, "decorator_list", None)
            if not (before.strip() or is_words or is_part):
                block = id(getattr(parent, field))
                found.append(
                    Statement(range(node.lineno - 1, node.end_lineno), 1 + len(inner), block)
                )
    return found


def python_functions(parent: ast.AST, lines: list[str]) -> Iterator[Function]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield Function(
                range(node.lineno - 1, node.end_lineno or 0), python_statements(node, lines)
            )
        elif isinstance(node, ast.stmt):
            yield from python_functions(node, lines)


def functions_of(text: str, suffix: str) -> list[Function]:
    """Those that lie in no other."""
    if suffix == ".py":
        return list(python_functions(ast.parse(text), text.split("\n")))
    return list(Brackets(text, suffix).functions())

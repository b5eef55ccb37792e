"""Finds the small wrong edits that can be made to a C++ file formatted as ports are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

KINDS = ("operator", "comparison", "constant", "swap", "drop")

OPERATORS = {"+": "-", "-": "+", "*": "/", "/": "*", "%": "/", "&&": "||", "||": "&&"}
OPERATORS |= {"+=": "-=", "-=": "+=", "*=": "/=", "/=": "*="}
COMPARISONS = {"<": "<= >", "<=": "< >", ">": ">= <", ">=": "> <", "==": "!=", "!=": "=="}
CHECKS = {"EQ": "NE", "NE": "EQ", "LT": "LE", "LE": "LT", "GT": "GE", "GE": "GT"}
NOT_CODE = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|^#(?:.*\\\n)*.*', re.MULTILINE)
# Their arguments only make a message.
MESSAGE = re.compile(r"(?:errors::\w+|\bV?LOG)\(")
ARGUMENT = r"[*&]?[\w.]+(?:\[\w+\]|\(\))?"
# What stands before arguments whose order means nothing.
ANY_ORDER = re.compile(r"(?:ENFORCE_(?:EQ|NE)\(\s*|PD_REGISTER_KERNEL\([^)]*)\Z")
NOT_DROPPED = re.compile(
    r"(?:return|using|typedef|template|static_assert|else|case|default|for|if|while|V?LOG)\b"
    r"|[\w:]+(?:<.*>)?[*&]* [*&]*\w"
)


@dataclass(frozen=True)
class Edit:
    kind: str
    begin: int
    end: int
    text: str

    def applied(self, source: str) -> str:
        # Line numbers stay, as they are compiled into messages.
        lost = source.count("\n", self.begin, self.end) - self.text.count("\n")
        return source[: self.begin] + self.text + "\n" * lost + source[self.end :]


def closing(code: str, opening: int) -> int:
    depth = 0
    for at in range(opening, len(code)):
        depth += (code[at] == "(") - (code[at] == ")")
        if depth == 0:
            return at
    return len(code) - 1


def code_of(source: str) -> str:
    """The source with comments, strings, directives and messages blanked out."""
    code = NOT_CODE.sub(lambda match: " " * len(match[0]), source)
    for match in MESSAGE.finditer(code):
        end = closing(code, match.end() - 1)
        if "LOG" in match[0]:
            end = code.index(";", end) - 1
        code = code[: match.end()] + " " * (end - match.end()) + ")" + code[end + 1 :]
    return code


def statements(code: str) -> Iterator[tuple[int, int]]:
    begin, depth = 0, 0
    for at, char in enumerate(code):
        depth += (char == "(") - (char == ")")
        if depth == 0 and char in ";{}":
            if char == ";":
                yield at - len(code[begin:at].lstrip()), at
            begin = at + 1


def edits(source: str) -> Iterator[Edit]:
    code = code_of(source)
    for match in re.finditer(r"(?<=\S )[-+*/%&|<>=!]{1,2}(?=\s)", code):
        if match[0] in OPERATORS:
            yield Edit("operator", *match.span(), OPERATORS[match[0]])
        for other in COMPARISONS.get(match[0], "").split():
            yield Edit("comparison", *match.span(), other)
    for match in re.finditer(r"(?<=PADDLE_ENFORCE_)(?:EQ|NE|LT|LE|GT|GE)\b", code):
        yield Edit("comparison", *match.span(), CHECKS[match[0]])
    for match in re.finditer(r"(?<![\w.])(?<!\de-)\d+(?=[.\W]|[uUlL]+\b|e-?\d)", code):
        yield Edit("constant", *match.span(), str(int(match[0]) + 1))
    for match in re.finditer(r"\b(?:true|false)\b", code):
        yield Edit("constant", *match.span(), "false" if match[0] == "true" else "true")
    for match in re.finditer(rf"(?<=[(,])\s*(?=({ARGUMENT})(,\s+)({ARGUMENT})[,)])", code):
        if match[1] != match[3] and not ANY_ORDER.search(code, 0, match.start(1)):
            yield Edit("swap", match.start(1), match.end(3), match[3] + match[2] + match[1])
    for begin, end in statements(code):
        statement = " ".join(code[begin:end].split())
        if statement and code[begin - 1] == " " and not NOT_DROPPED.match(statement):
            yield Edit("drop", begin, end, "")

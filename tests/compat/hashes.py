"""Finds sine hashes, on which no two drivers agree, from the source alone. It errs both ways: a hash that is
never called counts, and one whose sine or factor arrives through a function's call does not."""

import re
from dataclasses import dataclass

RULE = "fract() or mod() of a sin or cos times 100 or more, also through variables and plain macros"
FACTOR = 100
DEPTH = 4  # of names that stand for other names

NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
TOKEN = re.compile(rf"{NUMBER}\w*|\w+|\.\w+|\S")
DEFINITION = re.compile(r"#[ \t]*define[ \t]+(\w+)[ \t]+|\b(\w+)(?:\.\w+)?\s*(\*?)=(?!=)")
CONSTRUCTORS = ("float", "vec2", "vec3", "vec4", "abs")


@dataclass
class Value:
    size: float = 1  # 1 if unknown
    gain: float = 0  # what a sine in it is multiplied by


def largest(values: list[Value]) -> Value:
    return Value(max(value.size for value in values), max(value.gain for value in values))


def product(a: Value, b: Value) -> Value:
    return Value(a.size * b.size, max(a.gain * b.size, b.gain * a.size))


class Source:
    def __init__(self, code: str) -> None:
        self.code = code
        self.definitions: dict[str, list[re.Match[str]]] = {}
        self.known: dict[tuple[int, int], Value] = {}
        for match in DEFINITION.finditer(code):
            self.definitions.setdefault(match[1] or match[2], []).append(match)

    def named(self, name: str, place: int, depth: int) -> Value:
        """The value that the name was last given before that place."""
        earlier = [each for each in self.definitions.get(name, []) if each.start() < place]
        if not earlier or depth == 0:
            return Value()
        last = earlier[-1]
        if (last.start(), depth) not in self.known:
            end = (self.code + "\n").index("\n", last.end()) if last[1] else len(self.code)
            value = Reader(self, last.end(), end, depth - 1, last.start()).sum()
            if last[3]:
                value = product(value, self.named(name, last.start(), depth - 1))
            self.known[last.start(), depth] = value
        return self.known[last.start(), depth]


class Reader:
    """Reads one expression loosely, and stops at whatever is not arithmetic."""

    def __init__(self, source: Source, start: int, end: int, depth: int, place: int) -> None:
        self.source, self.depth, self.place = source, depth, place
        self.tokens = (match[0] for match in TOKEN.finditer(source.code, start, end))
        self.token = next(self.tokens, "")

    def take(self) -> str:
        taken, self.token = self.token, next(self.tokens, "")
        return taken

    def sum(self) -> Value:
        terms = [self.term()]
        while self.token in ("+", "-"):
            terms.append(self.term())
        return largest(terms)

    def term(self) -> Value:
        value = self.factor()
        while self.token in ("*", "/"):
            operator, other = self.take(), self.factor()
            value = product(value, other if operator == "*" else Value(1 / (other.size or 1)))
        return value

    def bracketed(self) -> Value:
        parts = []
        while self.take() not in (")", "]", ";", ""):
            parts.append(self.sum())
        return largest(parts)

    def factor(self) -> Value:
        while self.token in ("+", "-"):
            self.take()
        if self.token == "(":
            value = self.bracketed()
        elif number := re.match(NUMBER, self.token):
            self.take()
            value = Value(float(number[0]))
        elif self.token.isidentifier():
            value = self.name_or_call(self.take())
        else:
            return Value()
        while self.token.startswith((".", "[")):
            self.bracketed() if self.token == "[" else self.take()
        return value

    def name_or_call(self, name: str) -> Value:
        if self.token != "(":
            return self.source.named(name, self.place, self.depth)
        arguments = self.bracketed()
        return arguments if name in CONSTRUCTORS else Value(gain=1 if name in ("sin", "cos") else 0)


def has_sine_hash(code: str) -> bool:
    source = Source(code)
    return any(Reader(source, call.end(), len(code), DEPTH, call.start()).sum().gain >= FACTOR
               for call in re.finditer(r"\b(fract|mod)\s*\(", code))

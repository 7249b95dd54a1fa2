"""The types, variables and functions of a random program, and what each place in its code can see."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal


@dataclass(frozen=True)
class Integer:
    """A scalar or a vector."""

    bits: int
    signed: bool = False
    components: int = 1

    @property
    def scalar(self) -> Integer:
        return replace(self, components=1)

    @property
    def unsigned(self) -> Integer:
        return replace(self, signed=False)


BOOL, UINT, INT, ULONG = Integer(1), Integer(32), Integer(32, True), Integer(64)


@dataclass(frozen=True)
class Struct:
    name: str
    fields: tuple[Variable, ...]


@dataclass(frozen=True)
class Variable:
    """Also a part of a variable, whose name has `#N` where an index below N must go."""

    name: str
    type: Integer | Struct
    length: int = 0  # of an array
    # It gets only values that all pixels share. It may still get them at different times, which is the trap.
    uniform: bool = False
    writable: bool = True
    local: bool = True

    def parts(self) -> Iterator[Variable]:
        yield self
        if self.length:
            yield from replace(self, name=f"{self.name}[#{self.length}]", length=0).parts()
        elif isinstance(self.type, Struct):
            for field in self.type.fields:
                name = f"{self.name}.{field.name}"
                yield from replace(self, name=name, type=field.type, length=field.length).parts()


# Every function stirs what it computes into this, so that a wrong value anywhere reaches the output.
HASH = Variable("hash", UINT, writable=False)


@dataclass(frozen=True)
class Parameter:
    variable: Variable
    direction: Literal["in", "out", "inout"] = "in"


@dataclass(frozen=True)
class Function:
    name: str
    result: Integer | Struct | None
    parameters: tuple[Parameter, ...]
    pure: bool  # Only these are called inside expressions, whose order of evaluation is open.
    cost: int = 0  # the most statements that a call runs


@dataclass(frozen=True)
class Scope:
    function: Function
    variables: tuple[Variable, ...]
    hash: str
    depth: int = 0
    repeats: int = 1  # how often the loops around it can run it
    diverged: bool = False  # under a varying condition
    jumps: tuple[str, ...] = ()  # the breaks, continues and gotos that may stand here

    def seeing(self, *variables: Variable) -> Scope:
        return replace(self, variables=self.variables + variables)

    def inner(self, uniform: bool, *jumps: str, repeats: int = 1) -> Scope:
        return replace(self, depth=self.depth + 1, repeats=self.repeats * repeats, jumps=self.jumps + jumps,
                       diverged=self.diverged or not uniform)

    def parts(self, **wanted: Any) -> list[Variable]:
        """The parts of variables whose attributes have these values."""
        return [part for variable in self.variables for part in variable.parts()
                if all(getattr(part, name) == value for name, value in wanted.items())]


@dataclass(frozen=True)
class Program:
    source: str
    outputs: dict[str, str]  # the name of each raw file, with the code of its numbers for the module array
    options: list[str]  # that make runcl write them


def braced(head: str, lines: list[str], tail: str = "") -> list[str]:
    return [f"{head} {{".lstrip(), *("    " + line for line in lines), "}" + tail]

"""Expressions of OpenCL C, with integers of every width and their built-in functions."""

from dataclasses import replace

from expressions import COMPARISONS, Expressions
from model import BOOL, UINT, ULONG, Integer, Scope, Struct, Variable

NAMES = {8: "char", 16: "short", 32: "int", 64: "long"}
BINARY = ["min", "max", "rotate", "mul_hi", "add_sat", "sub_sat", "hadd", "rhadd"]


class OpenclExpressions(Expressions):
    def some_type(self) -> Integer:
        if self.chance(0.3):
            return UINT
        components = self.random.choice([2, 2, 3, 4, 4, 8]) if self.chance(0.25) else 1
        return Integer(self.random.choice(list(NAMES)), self.chance(0.5), components)

    def name(self, type: Integer | Struct) -> str:
        if isinstance(type, Struct):
            return type.name
        if type == BOOL:
            return "bool"
        scalar = ("" if type.signed else "u") + NAMES[type.bits]
        return f"{scalar}{type.components}" if type.components > 1 else scalar

    def literal(self, type: Integer, number: int) -> str:
        return self.convert(f"{number}ul", ULONG, type) if type.bits == 64 else \
            self.convert(f"{number}u", UINT, type)

    def construct(self, type: Integer, *values: str) -> str:
        return f"(({self.name(type)})({', '.join(values)}))"

    def aggregate(self, variable: Variable, values: list[str]) -> str:
        return f"{{{', '.join(values)}}}"

    def component(self, vector: str, *indices: int) -> str:
        return f"{vector}.s{''.join(map(str, indices))}"

    def convert_components(self, value: str, new: Integer) -> str:
        return f"convert_{self.name(new)}({value})"

    def reinterpret(self, value: str, type: Integer) -> str:
        return f"as_{self.name(type)}({value})"

    def operate(self, type: Integer, a: str, operator: str, b: str) -> str:
        may_overflow = operator in ("+", "-", "*", "<<")
        if type.components > 1:
            if not (may_overflow and type.signed):
                return f"({a} {operator} {b})"
            a, b = self.reinterpret(a, type.unsigned), self.reinterpret(b, type.unsigned)
            return self.reinterpret(f"{a} {operator} {b}", type)
        if type in (UINT, ULONG):
            return f"({a} {operator} {b})"
        # Narrow scalars are promoted to int, in which even two ushorts can overflow.
        cast = ("(ulong)" if type.bits == 64 else "(uint)") * may_overflow
        return self.construct(type, f"{cast}{a} {operator} {cast}{b}")

    def special(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        if self.chance(0.3):
            return self.change_type(scope, type, uniform, depth)
        if type.bits in (8, 32) and not uniform and not scope.function.pure and self.chance(0.3):
            return self.load(scope, type)
        a, b = self.pair(scope, type, uniform, depth)
        c = self.value(scope, type, uniform, 0)
        if self.chance(0.45):
            return f"{self.random.choice(BINARY)}({a}, {b})"
        forms = [f"clz({a})", f"popcount({a})", self.reinterpret(f"abs({a})", type),
                 self.reinterpret(f"abs_diff({a}, {b})", type), f"bitselect({a}, {b}, {c})",
                 f"select({a}, {b}, {c})", f"clamp({a}, min({b}, {c}), max({b}, {c}))",
                 self.construct(type, f"~{a}")]
        if type.components > 1:
            test = f"{a} {self.random.choice(COMPARISONS)} {b}"
            forms += [self.reinterpret(test, type), f"({test} ? {c} : {b})", f"select({c}, {a}, {test})"]
        return self.random.choice(forms)

    def change_type(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        old = replace(self.some_type(), components=type.components)
        components, rest = divmod(type.bits * type.components, old.bits)
        if type.components != 3 and not rest and components in (1, 2, 4, 8) and self.chance(0.5):
            old = replace(old, components=components)
            return self.reinterpret(self.value(scope, old, uniform, depth), type)
        value = self.value(scope, old, uniform, depth)
        return f"convert_{self.name(type)}{'_sat' * self.chance(0.7)}({value})"

    def load(self, scope: Scope, type: Integer) -> str:
        """Some of these addresses are consecutive across work-items, and some only seem to be."""
        index = self.random.choice([
            f"item + {self.below(scope, 8, True)}", "item", "120 - item", "2 * item", "item / 2",
            f"(uchar)(item + {self.random.randrange(170, 250)})", self.below(scope, 200, False)])
        pointer = "bytes" if type.bits == 8 else "words"
        value = f"{pointer}[{index}]"
        if type.components > 1:
            value = f"vload{type.components}({self.below(scope, 3, self.chance(0.5))}, {pointer} + ({index}))"
        return self.reinterpret(value, type) if type.signed else value

    def compare_vectors(self, a: str, operator: str, b: str) -> str:
        return f"({self.random.choice(['any', 'all'])}({a} {operator} {b}) != 0)"

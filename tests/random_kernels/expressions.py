"""Random expressions without side effects. `uniform` asks for one that is the same for all pixels."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random

from model import BOOL, INT, UINT, Function, Integer, Scope, Struct, Variable

MOST_CALL_COST = 4000
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


class Expressions(ABC):
    """What the languages share. Each result is safe to use as an operand."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.functions: list[Function] = []
        self.cost = 0  # of the function that is being written

    @abstractmethod
    def some_type(self) -> Integer: ...

    @abstractmethod
    def name(self, type: Integer | Struct) -> str: ...

    @abstractmethod
    def literal(self, type: Integer, number: int) -> str: ...

    @abstractmethod
    def construct(self, type: Integer, *values: str) -> str:
        """A cast of a scalar, or a vector of these components."""

    @abstractmethod
    def aggregate(self, variable: Variable, values: list[str]) -> str:
        """The initial value of an array or a struct."""

    @abstractmethod
    def component(self, vector: str, *indices: int) -> str: ...

    @abstractmethod
    def operate(self, type: Integer, a: str, operator: str, b: str) -> str:
        """Applies a binary operator, and wraps around."""

    @abstractmethod
    def special(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        """A built-in function, or something else that only this language has."""

    @abstractmethod
    def compare_vectors(self, a: str, operator: str, b: str) -> str: ...

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def constant(self, type: Integer) -> str:
        top = 1 << type.bits
        edge = self.random.choice([top - 1, top // 2, top // 2 - 1])
        number = self.random.choices([self.random.randrange(9), self.random.randrange(top), edge], [3, 3, 1])
        return self.literal(type, number[0])

    def below(self, scope: Scope, limit: int, uniform: bool, depth: int = 0) -> str:
        return f"({self.value(scope, UINT, uniform, depth)} % {limit}u)"

    def place(self, scope: Scope, part: Variable, uniform: bool) -> str:
        """Fills in the indices. They come from plain variables, so that they do not nest without end."""
        plain = replace(scope, variables=tuple(
            v for v in scope.variables if isinstance(v.type, Integer) and not v.length and "#" not in v.name))

        def index(hole: re.Match[str]) -> str:
            if self.chance(0.2):
                return str(self.random.randrange(int(hole[1])))
            return self.below(plain, int(hole[1]), uniform or self.chance(0.3))

        return re.sub(r"#(\d+)", index, part.name)

    def read(self, scope: Scope, type: Integer, uniform: bool) -> str:
        # The variable comes first, or the many parts of structs would crowd out the others.
        variables = [v for v in scope.variables if v.uniform or not uniform]
        if not uniform and self.chance(0.7):
            variables = [v for v in variables if not v.uniform] or variables
        if type != UINT and self.chance(0.7):
            variables = [v for v in variables if v.type == type] or variables
        if not variables:
            return self.constant(type)
        # The latest variables include the counters of the loops nearby.
        variable = self.random.choice(variables[-3:] if self.chance(0.4) else variables)
        parts = [part for part in variable.parts() if isinstance(part.type, Integer) and not part.length]
        part = self.random.choice(parts)
        assert isinstance(part.type, Integer)
        return self.convert(self.place(scope, part, uniform), part.type, type)

    def convert(self, value: str, old: Integer, new: Integer) -> str:
        if old == new:
            return value
        if old.components > 1:
            indices = [self.random.randrange(old.components) for _ in range(new.components)]
            value, old = self.component(value, *indices), replace(old, components=new.components)
            return value if old == new else self.convert_components(value, new)
        if old != new.scalar:
            value = self.construct(new.scalar, value)
        return self.construct(new, value) if new.components > 1 else value

    def convert_components(self, value: str, new: Integer) -> str:
        return self.construct(new, value)

    def value(self, scope: Scope, type: Integer, uniform: bool, depth: int = 2) -> str:
        if type == BOOL:
            return self.condition(scope, uniform, depth - 1)
        if depth <= 0 or self.chance(0.1):
            return self.read(scope, type, uniform)
        forms = {self.arithmetic: 9, self.shift: 2, self.division: 2, self.choice: 2, self.special: 4,
                 self.conversion: 2, self.call: 1}
        return self.random.choices(list(forms), list(forms.values()))[0](scope, type, uniform, depth - 1)

    def pair(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> list[str]:
        """Two operands. A varying one often meets a uniform one."""
        operands = [self.value(scope, type, uniform, depth),
                    self.value(scope, type, uniform or self.chance(0.5), depth - 1)]
        # Never both, since the compiler would fold them.
        if type != BOOL and self.chance(0.25):
            operands[1] = self.constant(type)
        self.random.shuffle(operands)
        return operands

    def arithmetic(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        a, b = self.pair(scope, type, uniform, depth)
        return self.operate(type, a, self.random.choice("+++--**^^&|"), b)

    def shift(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        a, b = self.pair(scope, type, uniform, depth)
        count = self.operate(type, b, "&", self.literal(type, self.random.choice([3, type.bits - 1])))
        return self.operate(type, a, self.random.choice(["<<", ">>"]), count)

    def division(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        a, b = self.pair(scope, type, uniform, depth)
        operator = self.random.choice("/%")
        divisor = self.operate(type, b, "&", self.literal(type, self.random.choice([3, 63])))
        if type.components == 1 and not uniform and self.chance(0.5):
            # The pixels that skip this division would trap in it.
            divisor = self.operate(type, self.read(scope, type, False), "&", self.literal(type, 3))
            quotient = self.operate(type, a, operator, divisor)
            return self.either(type, f"{divisor} != {self.literal(type, 0)}", quotient, b)
        return self.operate(type, a, operator, self.operate(type, divisor, "+", self.literal(type, 1)))

    def choice(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        a, b = self.pair(scope, type, uniform or self.chance(0.3), depth)
        return self.either(type, self.condition(scope, uniform or self.chance(0.3), depth - 1), a, b)

    def either(self, type: Integer, condition: str, a: str, b: str) -> str:
        value = f"({condition} ? {a} : {b})"
        # C has promoted a narrow scalar to int.
        return self.construct(type, value) if type.bits < 32 and type.components == 1 else value

    def conversion(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        if type.components > 1 and self.chance(0.6):
            return self.construct(type, *(self.value(scope, type.scalar, uniform or self.chance(0.3), 0)
                                          for _ in range(type.components)))
        other = BOOL if self.chance(0.1) else self.some_type()
        return self.convert(self.value(scope, other, uniform, depth + self.chance(0.5)), other, type)

    def callee(self, scope: Scope, functions: list[Function]) -> Function | None:
        """One that the loops around the call leave time for."""
        cheap = [function for function in functions if function.cost * scope.repeats <= MOST_CALL_COST]
        if not cheap:
            return None
        function = self.random.choice(cheap)
        self.cost += function.cost * scope.repeats
        return function

    def call(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        function = self.callee(scope, [function for function in self.functions if function.pure])
        if not function:
            return self.arithmetic(scope, type, uniform, depth)
        assert isinstance(function.result, Integer)
        arguments = [self.argument(scope, parameter.variable, uniform) for parameter in function.parameters]
        return self.convert(f"{function.name}({', '.join(arguments)})", function.result, type)

    def argument(self, scope: Scope, parameter: Variable, uniform: bool) -> str:
        assert isinstance(parameter.type, Integer)
        # One function gets uniform values from some callers, and varying ones from others.
        uniform = uniform or self.chance(0.9 if parameter.uniform else 0.2)
        return self.value(scope, parameter.type, uniform, self.random.randrange(2))

    def condition(self, scope: Scope, uniform: bool, depth: int = 1) -> str:
        if depth > 0 and self.chance(0.3):
            a, b = self.pair(scope, BOOL, uniform, depth)
            return f"({'!' * self.chance(0.2)}{a} {self.random.choice(['&&', '&&', '||', '||', '!='])} {b})"
        flags = [flag for flag in scope.parts(type=BOOL, length=0) if flag.uniform == uniform]
        if flags and self.chance(0.3):
            return self.place(scope, self.random.choice(flags), uniform)
        if not uniform and self.chance(0.2) and (axes := scope.parts(name=self.random.choice("xy"))):
            # Neighbours mostly agree on this, so whole vectors of pixels skip a branch.
            return f"({axes[0].name} {self.random.choice(COMPARISONS)} {self.below(scope, 7, True)})"
        if self.chance(0.65):
            # Random words are hardly ever equal, so these are small.
            limit = self.random.randint(2, 5)
            operator = self.random.choice(["<", ">=", "==", "!="])
            small = self.below(scope, limit, uniform, depth)
            return f"({small} {operator} {self.random.randrange(1, limit)}u)"
        type = self.random.choice([INT, self.some_type()])
        a, b = self.pair(scope, type, uniform, depth)
        if type.components > 1:
            return self.compare_vectors(a, self.random.choice(COMPARISONS), b)
        return f"({a} {self.random.choice(COMPARISONS[:4])} {b})"

    def initial(self, scope: Scope, variable: Variable, depth: int = 2) -> str:
        if variable.length:
            members = [replace(variable, length=0)] * variable.length
        elif isinstance(variable.type, Struct):
            members = [replace(field, uniform=variable.uniform) for field in variable.type.fields]
        elif variable.type != BOOL and self.chance(0.15):
            return self.constant(variable.type)
        else:
            # A varying variable often starts as a uniform value.
            return self.value(scope, variable.type, variable.uniform or self.chance(0.25), depth)
        return self.aggregate(variable, [self.initial(scope, member, 0) for member in members])

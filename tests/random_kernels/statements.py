"""Random statements that do not branch: declarations, assignments and calls."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import count

from expressions import Expressions
from model import BOOL, HASH, UINT, Function, Integer, Parameter, Scope, Struct, Variable, braced


class Statements(ABC):
    """Each method returns lines. Where it declares variables for later ones, it adds them to `declared`."""

    # What every function that is not pure takes beside its own parameters, and what callers pass for it.
    context_parameters: list[str] = []
    context_arguments: list[str] = []

    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.random, self.chance = expressions.random, expressions.chance
        self.structs: list[Struct] = []
        self.numbers = count()

    @abstractmethod
    def struct(self, name: str, fields: list[str]) -> list[str]: ...

    @abstractmethod
    def parameter(self, parameter: Parameter) -> tuple[str, str]:
        """Its declaration, and how the function's body names it."""

    @abstractmethod
    def reference(self, place: str, parameter: Variable) -> str:
        """The argument for an out or inout parameter."""

    @abstractmethod
    def special(self, scope: Scope, declared: list[Variable]) -> list[str]:
        """A statement that only this language has."""

    def new_name(self, prefix: str) -> str:
        return f"{prefix}{next(self.numbers)}"

    def declarator(self, variable: Variable) -> str:
        length = f"[{variable.length}]" if variable.length else ""
        return f"{self.expressions.name(variable.type)} {variable.name}{length}"

    def some_variable(self, prefix: str) -> Variable:
        variable = Variable(self.new_name(prefix), self.expressions.some_type(), uniform=self.chance(0.35))
        if self.structs and self.chance(0.15):
            return replace(variable, type=self.random.choice(self.structs), length=2 * self.chance(0.2))
        if self.chance(0.2):
            return replace(variable, length=self.random.choice([2, 3, 4, 5, 9]))
        return replace(variable, type=BOOL) if self.chance(0.15) else variable

    def define(self, scope: Scope, variable: Variable) -> str:
        if variable.length > 5 and variable.local and isinstance(variable.type, Integer):
            index = Variable(self.new_name("i"), UINT, uniform=True)
            value = self.expressions.value(scope.seeing(index), variable.type, variable.uniform)
            return (f"{self.declarator(variable)}; for (uint {index.name} = 0u; {index.name} < "
                    f"{variable.length}u; {index.name}++) {variable.name}[{index.name}] = {value};")
        return f"{self.declarator(variable)} = {self.expressions.initial(scope, variable)};"

    def declaration(self, scope: Scope, declared: list[Variable]) -> list[str]:
        declared.append(self.some_variable("v"))
        return [self.define(scope, declared[-1])]

    def stir(self, scope: Scope, word: str) -> str:
        return f"{scope.hash} = ({scope.hash} ^ {word}) * 16777619u + 1u;"

    def stir_all(self, scope: Scope, variable: Variable) -> list[str]:
        name, type = variable.name, variable.type
        if variable.length:
            i = self.new_name("i")
            return braced(f"for (int {i} = 0; {i} < {variable.length}; {i}++)",
                          self.stir_all(scope, Variable(f"{name}[{i}]", type)))
        if isinstance(type, Struct):
            return [self.stir(scope, f"hash_{type.name}({name})")]
        scalars = [name]
        if type.components > 1:
            scalars = [self.expressions.component(name, i) for i in range(type.components)]
        if type.bits == 64:
            scalars += [f"({scalar} >> 32)" for scalar in scalars]
        words = [self.expressions.construct(UINT, scalar) for scalar in scalars]
        terms = [words[0], *(f"{word} * {2 * i + 3}u" for i, word in enumerate(words[1:]))]
        return [self.stir(scope, f"({' + '.join(terms)})")]

    def observation(self, scope: Scope, declared: list[Variable]) -> list[str]:
        return [self.stir(scope, self.expressions.value(scope, UINT, self.chance(0.3)))]

    def target(self, scope: Scope) -> Variable | None:
        # Most uniform variables must stay so, or no uniform branch would be left to test.
        spare_uniform = scope.diverged and self.chance(0.6)
        variables = [v for v in scope.variables if v.writable and not (v.uniform and spare_uniform)]
        if not variables:
            return None
        return self.random.choice([part for part in self.random.choice(variables).parts() if not part.length])

    def alike(self, scope: Scope, part: Variable, **wanted: bool) -> str:
        """A place whose value `part` can take."""
        parts = [p for p in scope.parts(type=part.type, length=0, **wanted) if p.uniform or not part.uniform]
        return self.expressions.place(scope, self.random.choice(parts), part.uniform)

    def assignment(self, scope: Scope, declared: list[Variable]) -> list[str]:
        part = self.target(scope)
        if not part:
            return self.declaration(scope, declared)
        expressions, type = self.expressions, part.type
        place = expressions.place(scope, part, part.uniform)
        if isinstance(type, Struct):
            value = self.alike(scope, part)
            if self.chance(0.4):
                value = f"{expressions.condition(scope, part.uniform)} ? {value} : {self.alike(scope, part)}"
            return [f"{place} = {value};"]
        if type.components > 1 and self.chance(0.4):
            indices = self.random.sample(range(type.components), self.random.randint(1, 2))
            place, type = expressions.component(place, *indices), replace(type, components=len(indices))
        operator = self.random.choice(["=", "+=", "-=", "^="]) if type.bits >= 32 and not type.signed else "="
        return [f"{place} {operator} {expressions.value(scope, type, part.uniform or self.chance(0.2))};"]

    def swap(self, scope: Scope, declared: list[Variable]) -> list[str]:
        """In a loop, this makes phis that depend on each other."""
        part = self.target(scope)
        if not part:
            return self.declaration(scope, declared)
        places = [self.expressions.place(scope, part, part.uniform)]
        places += [self.alike(scope, part, writable=True, uniform=part.uniform)
                   for _ in range(self.random.randint(1, 2))]
        spare = Variable(self.new_name("t"), part.type)
        moves = zip([self.declarator(spare), *places], [*places, spare.name])
        return [" ".join(f"{to} = {source};" for to, source in moves)]

    def call_of(self, scope: Scope, function: Function, declared: list[Variable], before: list[str]) -> str:
        """The call. Any variable that it lacks is declared in `before`."""
        arguments = [] if function.pure else list(self.context_arguments)
        # GLSL does not say in which order two references to one variable are written back.
        free = [variable for variable in scope.variables if variable.local and variable.writable]
        for parameter in function.parameters:
            wanted = parameter.variable
            if wanted == HASH:
                arguments.append(self.reference(scope.hash, wanted))
                continue
            if parameter.direction == "in" and isinstance(wanted.type, Integer):
                arguments.append(self.expressions.argument(scope, wanted, False))
                continue
            fitting = [(variable, part) for variable in free for part in variable.parts()
                       if (part.type, part.length) == (wanted.type, wanted.length)
                       and (not part.uniform or self.chance(0.3))]
            if fitting:
                variable, part = self.random.choice(fitting)
                free.remove(variable)
            else:
                part = replace(wanted, name=self.new_name("v"))
                declared.append(part)
                before.append(self.define(scope, part))
            place = self.expressions.place(scope, part, False)
            arguments.append(place if parameter.direction == "in" else self.reference(place, wanted))
        return f"{function.name}({', '.join(arguments)})"

    def callees(self, scope: Scope) -> list[Function]:
        return [f for f in self.expressions.functions if f.pure or not scope.function.pure]

    def call(self, scope: Scope, declared: list[Variable], among: list[Function] | None = None) -> list[str]:
        function = self.expressions.callee(scope, among or self.callees(scope))
        if not function:
            return self.assignment(scope, declared)
        lines: list[str] = []
        call = self.call_of(scope, function, declared, lines)
        if not function.result:
            return [*lines, f"{call};"]
        declared.append(Variable(self.new_name("v"), function.result))
        return [*lines, f"{self.declarator(declared[-1])} = {call};"]

    def short_circuit(self, scope: Scope, declared: list[Variable]) -> list[str]:
        """A side effect that only some pixels may have."""
        lines: list[str] = []
        function = self.expressions.callee(scope, [f for f in self.callees(scope) if f.result == UINT])
        words = scope.parts(type=UINT, length=0, writable=True)
        if words and (not function or self.chance(0.5)):
            place = self.expressions.place(scope, self.random.choice(words), False)
            value = self.expressions.value(scope, UINT, self.chance(0.5), 1)
            effect = self.random.choice([f"{place}++", f"--{place}", f"({place} += {value})"])
        elif function:
            effect = self.call_of(scope, function, declared, lines)
        else:
            return self.declaration(scope, declared)
        condition = self.expressions.condition(scope, self.chance(0.3))
        if self.chance(0.35):
            declared.append(Variable(self.new_name("v"), UINT))
            value = f"{condition} ? {effect} : {self.expressions.value(scope, UINT, False, 1)}"
        else:
            declared.append(Variable(self.new_name("v"), BOOL))
            value = f"{condition} {self.random.choice(['&&', '||'])} {effect} % 3u == 1u"
        return [*lines, f"{self.declarator(declared[-1])} = {value};"]

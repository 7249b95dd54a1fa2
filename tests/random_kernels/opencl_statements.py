"""Statements of OpenCL C, which has pointers and global memory."""

from dataclasses import replace

from model import UINT, Integer, Parameter, Scope, Variable, braced
from statements import Statements

INPUT_LENGTH = 320  # enough for every index of OpenclExpressions.load()
OWN_LENGTH = 8  # how many elements of each output a work-item has for each kernel


class OpenclStatements(Statements):
    context_parameters = ["MEMORY_PARAMETERS"]
    context_arguments = ["MEMORY"]

    def struct(self, name: str, fields: list[str]) -> list[str]:
        return braced("typedef struct", fields, f" {name};")

    def parameter(self, parameter: Parameter) -> tuple[str, str]:
        variable = parameter.variable
        if parameter.direction == "in":
            return self.declarator(variable), variable.name
        return (f"{self.expressions.name(variable.type)} *{variable.name}",
                variable.name if variable.length else f"(*{variable.name})")

    def reference(self, place: str, parameter: Variable) -> str:
        return place if parameter.length else f"&{place}"

    def special(self, scope: Scope, declared: list[Variable]) -> list[str]:
        forms = [self.walk, self.guarded_access]
        if not scope.function.pure:
            forms += [self.guarded_access, self.guarded_pointer, self.untaken_load, self.cursor,
                      self.store, self.store, self.vector_store]
        return self.random.choice(forms)(scope, declared)

    def walk(self, scope: Scope, declared: list[Variable]) -> list[str]:
        """A pointer steps through a private array."""
        arrays = [p for p in scope.parts(local=True, uniform=False) if p.length and "#" not in p.name]
        if not arrays:
            return self.declaration(scope, declared)
        array, pointer = self.random.choice(arrays), self.new_name("at")
        element = replace(array, name=f"(*{pointer})", length=0)
        body = self.stir_all(scope, element)
        if isinstance(array.type, Integer):
            value = self.expressions.value(scope.seeing(element), array.type, False, 1)
            body.append(f"*{pointer} = {value};")
        if self.chance(0.5):
            body.append(f"if ({self.expressions.condition(scope.seeing(element), False)}) break;")
        start = self.expressions.below(scope, array.length, self.chance(0.5))
        test = f"{pointer} {self.random.choice(['<', '!='])} {array.name} + {array.length}"
        return [f"{self.expressions.name(array.type)} *{pointer} = {array.name} + {start};",
                *braced(f"for (; {test}; {pointer}++)", body),
                self.stir(scope, f"(uint)({pointer} - {array.name})")]

    def guarded_access(self, scope: Scope, declared: list[Variable]) -> list[str]:
        """The work-items that skip the access have an index far outside any memory."""
        array = self.random.choice([part for part in scope.parts() if part.length and "#" not in part.name])
        index = self.new_name("index")
        wild = self.random.choice(["0x7654321000ul", "0x40000000ul", "-0x10000000000ul"])
        element = replace(array, name=f"{array.name}[{index}]", length=0)
        body = self.stir_all(scope, element)
        if array.writable and not array.uniform and isinstance(array.type, Integer):
            body.append(f"{element.name} = {self.expressions.value(scope, array.type, False, 1)};")
        return [f"ulong {index} = {self.expressions.below(scope, array.length, self.chance(0.3))} + "
                f"{self.expressions.condition(scope, False)} * {wild};",
                *braced(f"if ({index} < {array.length})", body)]

    def guarded_pointer(self, scope: Scope, declared: list[Variable]) -> list[str]:
        pointer = self.new_name("at")
        index = self.expressions.below(scope, INPUT_LENGTH, self.chance(0.3))
        condition = self.expressions.condition(scope, False)
        return [f"global const uint *{pointer} = {condition} ? words + {index} : 0;",
                f"if ({pointer}) {self.stir(scope, '*' + pointer)}"]

    def untaken_load(self, scope: Scope, declared: list[Variable]) -> list[str]:
        """No work-item takes this branch, but the compiler cannot know, and all agree on its wild address."""
        index = f"((ulong)({self.expressions.value(scope, UINT, True, 0)} | 1u) << 36)"
        return [f"if (item > 1000u + bytes[item]) {self.stir(scope, f'words[{index}]')}"]

    def cursor(self, scope: Scope, declared: list[Variable]) -> list[str]:
        """Pointers to global and constant memory, kept in a private struct."""
        name, below = self.new_name("cursor"), self.expressions.below
        declared += [Variable(f"{name}.{field}", type, 4, writable=False, local=False)
                     for field, type in (("word", UINT), ("step", Integer(16, True)))]
        return [f"Cursor {name} = {{words + {below(scope, 99, self.chance(0.5))}, "
                f"steps + {below(scope, 99, self.chance(0.5))}}};",
                f"if ({self.expressions.condition(scope, self.chance(0.3))}) "
                f"{name}.word += {below(scope, 9, False)};"]

    def store(self, scope: Scope, declared: list[Variable]) -> list[str]:
        part = self.random.choice(scope.parts(local=False, writable=True, length=0))
        assert isinstance(part.type, Integer)
        value = self.expressions.value(scope, part.type, self.chance(0.2))
        return [f"if ({self.expressions.condition(scope, self.chance(0.2))}) "
                f"{self.expressions.place(scope, part, False)} = {value};"]

    def vector_store(self, scope: Scope, declared: list[Variable]) -> list[str]:
        arrays = scope.parts(local=False, writable=True, length=OWN_LENGTH)
        if not arrays:
            return self.store(scope, declared)
        array, components = self.random.choice(arrays), self.random.randint(2, 4)
        assert isinstance(array.type, Integer)
        value = self.expressions.value(scope, replace(array.type, components=components), False)
        offset = self.expressions.below(scope, OWN_LENGTH // components, self.chance(0.5))
        return [f"vstore{components}({value}, {offset}, {array.name});"]

"""The structs and functions of a random program. A function calls only earlier ones, so none recurses."""

from dataclasses import replace

from flow import Flow
from model import HASH, UINT, Function, Integer, Parameter, Scope, Struct, Variable, braced

KERNELS = 6
POSITION = (Variable("x", UINT, writable=False), Variable("y", UINT, writable=False))
SETTINGS = tuple(Variable(name, UINT, uniform=True, writable=False) for name in ("first", "second"))


class Functions:
    """Every function sees the `constants`, and those that are not pure see the `memory` too."""

    def __init__(self, flow: Flow, constants: list[Variable], memory: list[Variable]) -> None:
        self.flow, self.statements, self.expressions = flow, flow.statements, flow.expressions
        self.random, self.chance = flow.random, flow.chance
        self.constants, self.memory = constants, memory

    def struct(self) -> list[str]:
        statements = self.statements
        fields = [statements.some_variable("m") for _ in range(self.random.randint(2, 3))]
        fields = [replace(f, length=min(f.length, 3 * isinstance(f.type, Integer))) for f in fields]
        struct = Struct(statements.new_name("S"), tuple(fields))
        statements.structs.append(struct)
        scope = Scope(Function("", UINT, (), True), (), "hash")
        stirs = [line for f in fields for line in statements.stir_all(scope, replace(f, name=f"s.{f.name}"))]
        lines = statements.struct(struct.name, [f"{statements.declarator(field)};" for field in fields])
        head = f"uint hash_{struct.name}({struct.name} s)"
        return lines + braced(head, ["uint hash = 0u;", *stirs, "return hash;"])

    def define(self, function: Function, size: int, must_call: Function | None = None) -> list[str]:
        statements = self.statements
        self.expressions.cost = 1
        self.flow.uniform_share = self.random.choice([0.2, 0.5, 0.5, 0.85])
        heads = [] if function.pure else list(statements.context_parameters)
        scope = Scope(function, tuple(self.constants + ([] if function.pure else self.memory)), HASH.name)
        own, unset = [], []
        for parameter in function.parameters:
            head, name = statements.parameter(parameter)
            heads.append(head)
            variable = replace(parameter.variable, name=name)
            if parameter.variable == HASH:
                scope = replace(scope, hash=name)
            elif parameter.direction == "out":
                unset.append(variable)
            else:
                own.append(variable)
        lines = [] if Parameter(HASH, "inout") in function.parameters else ["uint hash = 1u;"]
        lines += [f"{v.name} = {self.expressions.initial(scope.seeing(*own), v)};" for v in unset]
        own += unset
        if Parameter(POSITION[0]) in function.parameters:
            # Without these, too much of what is meant to vary would come from uniform values.
            for _ in range(2):
                own.append(Variable(statements.new_name("noise"), UINT))
                a, b = (self.random.getrandbits(32) | 1 for _ in "xy")
                lines.append(f"uint {own[-1].name} = (x + 1u) * {a}u ^ ((x + y * 64u) * {b}u >> 13);")
        for _ in range(min(size // 3, 4)):
            lines += statements.declaration(scope.seeing(*own), own)
        declared: list[Variable] = []
        scope = scope.seeing(*own)
        split = self.random.randint(0, size)
        lines += self.flow.sequence(scope, split, declared)
        if must_call:
            lines += statements.call(scope.seeing(*declared), declared, [must_call])
        lines += self.flow.sequence(scope, size - split, declared)
        for variable in own + declared:
            if variable not in POSITION + SETTINGS:
                lines += statements.stir_all(scope, variable)
        lines += self.flow.give_back(scope.seeing(*declared), False)
        result = self.expressions.name(function.result) if function.result else "void"
        return braced(f"{result} {function.name}({', '.join(heads)})", lines)

    def some_parameter(self, pure: bool) -> Parameter:
        variable = self.statements.some_variable("p")
        if pure:
            return Parameter(replace(variable, type=self.expressions.some_type(), length=0))
        if variable.length or self.chance(0.4):
            return Parameter(replace(variable, uniform=False), "inout")
        if isinstance(variable.type, Integer) and self.chance(0.25):
            return Parameter(replace(variable, uniform=False), "out")
        return Parameter(variable)

    def helper(self, size: int, pure: bool) -> list[str]:
        parameters = [Parameter(Variable(self.statements.new_name("p"), UINT, uniform=uniform))
                      for uniform in (False, True)]
        parameters += [self.some_parameter(pure) for _ in range(self.random.randint(0, 3))]
        results: list[Integer | Struct | None] = [UINT, UINT, self.expressions.some_type()]
        result = self.random.choice(results if pure else [*results, None, *self.statements.structs[-1:]])
        if not pure and result != UINT:
            parameters.append(Parameter(HASH, "inout"))
        function = Function(self.statements.new_name("f"), result, tuple(parameters), pure)
        lines = self.define(function, size)
        self.expressions.functions.append(replace(function, cost=self.expressions.cost))
        return lines

    def write(self) -> list[str]:
        """Ends with the functions `uint kernelN(x, y, first, second)`."""
        lines = self.struct() + self.struct()
        for size, pure in (2, True), (5, True), (5, False), (8, False), (22, False):
            lines += self.helper(size, pure)
        # Every kernel calls the largest function, which makes it too costly to inline.
        largest = self.expressions.functions[-1]
        parameters = tuple(Parameter(variable) for variable in POSITION + SETTINGS)
        for number in range(KERNELS):
            kernel = Function(f"kernel{number}", UINT, parameters, False)
            lines += self.define(kernel, self.random.randint(6, 16), largest)
        return lines

    def table(self, qualifier: str) -> str:
        table = Variable(self.statements.new_name("table"), self.expressions.some_type().scalar,
                         self.random.choice([4, 7, 16]), uniform=True, writable=False, local=False)
        assert isinstance(table.type, Integer)
        values = [self.expressions.constant(table.type) for _ in range(table.length)]
        self.constants.append(table)
        initial = self.expressions.aggregate(table, values)
        return f"{qualifier} {self.statements.declarator(table)} = {initial};"

    def pragmas(self, width: int, height: int) -> list[str]:
        """With these, a source that is kept runs by itself."""
        return [f"#pragma runcl size {width}x{height}",
                *(f"#pragma runcl param {v.name}={self.random.randrange(1 << 24)}" for v in SETTINGS)]

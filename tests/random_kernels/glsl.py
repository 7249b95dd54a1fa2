"""Random shaders."""

from dataclasses import replace
from random import Random

from expressions import COMPARISONS, Expressions
from flow import Flow
from functions import KERNELS, Functions
from model import BOOL, UINT, Function, Integer, Parameter, Program, Scope, Struct, Variable, braced
from statements import Statements

RELATIONS = dict(zip(COMPARISONS, ["lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual", "equal",
                                   "notEqual"]))


class GlslExpressions(Expressions):
    def some_type(self) -> Integer:
        return Integer(32, self.chance(0.3), self.random.randint(2, 4) if self.chance(0.2) else 1)

    def name(self, type: Integer | Struct) -> str:
        if isinstance(type, Struct):
            return type.name
        if type.components > 1:
            return f"{'i' if type.signed else 'u'}vec{type.components}"
        return "bool" if type == BOOL else "int" if type.signed else "uint"

    def literal(self, type: Integer, number: int) -> str:
        return f"{number}u" if type == UINT else self.construct(type, f"{number}u")

    def construct(self, type: Integer, *values: str) -> str:
        return f"{self.name(type)}({', '.join(values)})"

    def aggregate(self, variable: Variable, values: list[str]) -> str:
        return f"{self.name(variable.type)}{'[]' if variable.length else ''}({', '.join(values)})"

    def component(self, vector: str, *indices: int) -> str:
        return f"{vector}.{''.join('xyzw'[index] for index in indices)}"

    def operate(self, type: Integer, a: str, operator: str, b: str) -> str:
        if operator == "%" and type.signed:  # which GLSL leaves open for negative numbers
            a = f"({a} & 0x7fffffff)"
        return f"({a} {operator} {b})"

    def special(self, scope: Scope, type: Integer, uniform: bool, depth: int) -> str:
        a, b = self.pair(scope, type, uniform, depth)
        if type.components == 1 and self.chance(0.3):
            vector = replace(type, components=self.random.randint(2, 4))
            index = self.below(scope, vector.components, uniform)
            return f"{self.value(scope, vector, uniform, depth)}[{index}]"
        forms = [f"min({a}, {b})", f"max({a}, {b})", f"(-{a})", f"(~{a})",
                 f"clamp({a}, {self.literal(type, 3)}, {self.literal(type, 100000)})"]
        return self.random.choice(forms + [f"abs({a} >> 1)", f"sign({a})"] * type.signed)

    def compare_vectors(self, a: str, operator: str, b: str) -> str:
        if operator in ("==", "!=") and self.chance(0.5):
            return f"({a} {operator} {b})"
        return f"{self.random.choice(['any', 'all'])}({RELATIONS[operator]}({a}, {b}))"


class GlslStatements(Statements):
    def struct(self, name: str, fields: list[str]) -> list[str]:
        return braced(f"struct {name}", fields, ";")

    def parameter(self, parameter: Parameter) -> tuple[str, str]:
        return f"{parameter.direction} {self.declarator(parameter.variable)}", parameter.variable.name

    def reference(self, place: str, parameter: Variable) -> str:
        return place

    def special(self, scope: Scope, declared: list[Variable]) -> list[str]:
        """Copies a whole array, or assigns to a vector by an index."""
        part = self.random.choice(scope.parts())
        place = self.expressions.place(scope, part, part.uniform)
        if part.length and part.length < 9:
            declared.append(Variable(self.new_name("v"), part.type, part.length, part.uniform))
            return [f"{self.declarator(declared[-1])} = {place};"]
        if part.writable and not part.length and isinstance(part.type, Integer) and part.type.components > 1:
            index = self.expressions.below(scope, part.type.components, part.uniform)
            return [f"{place}[{index}] = {self.expressions.value(scope, part.type.scalar, part.uniform)};"]
        return self.assignment(scope, declared)


def program(seed: int) -> Program:
    random = Random(seed)
    statements = GlslStatements(GlslExpressions(random))
    width, rows = random.choice([(13, 7), (19, 5), (35, 3)])
    # Before there are structs, since these are declared first.
    memory = [replace(statements.some_variable("g"), local=False) for _ in range(3)]
    functions = Functions(Flow(statements, has_goto=False), [], memory)
    lines = [*functions.pragmas(width, rows * KERNELS // 2), "uniform uint first;", "uniform uint second;",
             functions.table("const"), *(f"{statements.declarator(variable)};" for variable in memory)]
    lines += functions.write()

    # Every pixel runs every kernel, so that each starts with all lanes on. A row then shows two results.
    scope = Scope(Function("", None, (), False), (), "hash")
    main = [f"uint x = uint(p.x), y = uint(p.y) % {rows}u, hash, results[{KERNELS}];"]
    for number in range(KERNELS):
        main.append(f"hash = kernel{number}(x, y, first + {number}u, second);")
        main += [line for variable in memory for line in statements.stir_all(scope, variable)]
        main.append(f"results[{number}] = hash;")
    main += [f"int shown = int(p.y) / {rows} * 2;",
             "uvec2 words = uvec2(results[shown], results[shown + 1]);",
             "color = vec4(words >> 16, words & 65535u).xzyw;"]
    lines += braced("void mainImage(out vec4 color, in vec2 p)", main)
    return Program("\n".join(lines) + "\n", {"halves.raw": "f"}, ["--alpha", "halves.raw"])

"""Random blocks, with their branches, loops and jumps."""

from collections.abc import Callable
from dataclasses import replace

from model import INT, UINT, Integer, Scope, Struct, Variable, braced
from statements import Statements

MOST_DEPTH = 4
MOST_TURNS = 5


class Flow:
    """`size` is about how many statements the lines may hold."""

    def __init__(self, statements: Statements, has_goto: bool) -> None:
        self.statements, self.expressions, self.has_goto = statements, statements.expressions, has_goto
        self.random, self.chance = statements.random, statements.chance
        self.uniform_share = 0.5  # of the conditions in the function that is being written

    def is_uniform(self) -> bool:
        return self.chance(self.uniform_share)

    def sequence(self, scope: Scope, size: int, declared: list[Variable]) -> list[str]:
        statements = self.statements
        in_loop = "continue;" in scope.jumps
        simple: dict[Callable[[Scope, list[Variable]], list[str]], float] = {
            statements.assignment: 8, statements.declaration: 2, statements.observation: 2,
            statements.call: 1.5, statements.short_circuit: 1, statements.special: 2,
            statements.swap: 3 if in_loop else 0.5, self.leave: 5 if scope.jumps else 0.7}
        nested = {self.branch: 4, self.loop: 5, self.switch: 1.5, self.skip: 1.5 * self.has_goto}
        lines = []
        while size > 0:
            here = scope.seeing(*declared)
            self.expressions.cost += scope.repeats
            if size > 1 and scope.depth < MOST_DEPTH and self.chance(0.5):
                share = self.random.randint(2, min(size, 12))
                [compound] = self.random.choices(list(nested), list(nested.values()))
                lines += compound(here, share - 1, declared)
                size -= share
            else:
                lines += self.random.choices(list(simple), list(simple.values()))[0](here, declared)
                size -= 1
        return lines

    def block(self, scope: Scope, size: int) -> list[str]:
        declared: list[Variable] = []
        lines = self.sequence(scope, max(size, 1), declared)
        return lines + [line for variable in declared for line in self.statements.stir_all(scope, variable)]

    def give_back(self, scope: Scope, early: bool) -> list[str]:
        result = scope.function.result
        if not result:
            return ["return;"]
        if isinstance(result, Struct):
            variable = Variable(self.statements.new_name("v"), result)
            return [self.statements.define(scope, variable), f"return {variable.name};"]
        # Uniform values that are returned at different times make a varying result.
        value = self.expressions.value(scope, result, early and self.chance(0.5), 1)
        if result == UINT and not (early and scope.function.pure):
            value = f"{scope.hash} + {value}"
        return [f"return {value};"]

    def jump(self, scope: Scope) -> list[str]:
        if scope.jumps and self.chance(0.85):
            return [self.random.choice(scope.jumps)]
        return self.give_back(scope, True)

    def leave(self, scope: Scope, declared: list[Variable]) -> list[str]:
        uniform = self.is_uniform()
        inner = scope.inner(uniform)
        condition, jump = self.expressions.condition(scope, uniform), self.jump(inner)
        if jump[-1].startswith("return"):
            # If most pixels returned, the rest of the function would go untested.
            condition = f"{condition} && {self.expressions.below(scope, 3, uniform, 1)} == 1u"
        return braced(f"if ({condition})", (self.block(inner, 1) if self.chance(0.4) else []) + jump)

    def branch(self, scope: Scope, size: int, declared: list[Variable]) -> list[str]:
        arms = min(size, self.random.choice([1, 2, 2, 3]))
        lines = []
        for arm in range(arms):
            if arm and arm == arms - 1 and self.chance(0.8):
                head, scope = "else", scope.inner(True)
            else:
                uniform = self.is_uniform()
                head = f"{'else ' * bool(arm)}if ({self.expressions.condition(scope, uniform)})"
                scope = scope.inner(uniform)
            jump = self.jump(scope) if scope.jumps and self.chance(0.15) else []
            lines += braced(head, self.block(scope, size // arms) + jump)
            scope = replace(scope, depth=scope.depth - 1)
        return lines

    def loop(self, scope: Scope, size: int, declared: list[Variable]) -> list[str]:
        """Only the loop itself changes its counter, and every turn does, which bounds it."""
        uniform, expressions = self.is_uniform(), self.expressions
        type: Integer = self.random.choice([UINT, INT])
        counter = Variable(self.statements.new_name("i"), type, uniform=True, writable=False)
        i, start = counter.name, expressions.literal(type, 0)
        limit = expressions.construct(type, f"{expressions.below(scope, MOST_TURNS, uniform, 1)} + "
                                            f"{int(self.chance(0.7))}u")
        if uniform and self.chance(0.4):
            limit = expressions.literal(type, self.random.randint(1, MOST_TURNS))
        test = f"{i} < {limit}"
        if self.chance(0.2):
            test += f" && {expressions.condition(scope.seeing(counter), uniform, 0)}"
        form = self.random.choice(["for", "for", "own", "down", "while", "do", "endless"])
        if form == "down":
            counter, start = replace(counter, uniform=uniform), limit
        inner = scope.seeing(counter).inner(uniform, "break;", "continue;", repeats=MOST_TURNS)
        body = self.block(inner, size)
        if self.chance(0.04):
            body.append("break;")
        definition = f"{self.statements.declarator(counter)} = {start};"
        if form == "own":
            return braced(f"for ({definition} {test}; {i}++)", body)
        # The counter outlives the loop, which pixels may have left at different times.
        declared.append(replace(counter, uniform=uniform or self.chance(0.3)))
        return [definition, *{
            "for": braced(f"for (; {test}; {i}++)", body),
            "down": braced(f"for (; {i} > {expressions.literal(type, 0)}; {i}--)", body),
            "while": braced(f"while ({test})", [f"{i}++;", *body]),
            "do": braced("do", [f"{i}++;", *body], f" while ({test});"),
            "endless": braced("for (;;)", [f"if (!({test})) break;", f"{i}++;", *body]),
        }[form]]

    def switch(self, scope: Scope, size: int, declared: list[Variable]) -> list[str]:
        uniform = self.is_uniform()
        inner = scope.inner(uniform, "break;")
        arms = self.random.randint(2, min(size + 1, 4))
        labels = [f"case {number}:" for number in range(-1, arms + 1)]
        self.random.shuffle(labels)
        heads = labels[:arms]
        if self.chance(0.3):
            heads[0] += " " + labels[arms]
        if self.chance(0.6):
            heads[self.random.randrange(arms)] = "default:"
        lines = []
        for head in heads:
            ending = self.jump(inner) if self.chance(0.1) else ["break;"] * self.chance(0.55)
            lines += braced(head, self.block(inner, size // arms) + ending)
        selector = self.expressions.construct(INT, self.expressions.below(scope, arms + 2, uniform, 1))
        return braced(f"switch ({selector} - 1)", lines)

    def skip(self, scope: Scope, size: int, declared: list[Variable]) -> list[str]:
        """A goto only ever leaves blocks, so the flow stays reducible and skips no declaration."""
        label = self.statements.new_name("after")
        return [*braced("", self.block(scope.inner(True, f"goto {label};"), size)), f"{label}:;"]

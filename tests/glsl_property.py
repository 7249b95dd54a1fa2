"""usage: glsl_property.py SEED PROGRAMS

Prints a shader for shaders/cases.glsl, of random integer programs. Each is written twice, in GLSL and in
Python, and the Python's results become the comments that glsl_cases.py checks.
"""
import random
import sys

COLUMNS = 5
LENGTHS = {"small": 3, "large": 67}


def wrap(number):
    return (number + 2 ** 31) % 2 ** 32 - 2 ** 31


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else -1


def remainder(a, b):
    return a % b if b else -1


OPERATORS = {"+": "{} + {}", "-": "{} - {}", "*": "{} * {}", "^": "{} ^ {}", "&": "{} & {}",
             "/": "quotient({}, {})", "%": "remainder({}, {})", "<<": "{} << {} % 32", ">>": "{} >> {} % 32"}


def indented(lines):
    return ["    " + line for line in lines]


class Writer:
    """Each method returns the same code in both languages."""

    def __init__(self, generator, callees):
        self.random, self.callees, self.loops = generator, callees, 0

    def place(self):
        if self.random.random() < 0.6:
            name = self.random.choice(["a", "b", "c", "total"])
            return name, name
        array = self.random.choice(list(LENGTHS))
        index = self.random.choice(["a % 5", "b & 3", "c", "x"])
        python = "remainder(a, 5)" if "%" in index else index
        return f"{array}[{index}]", f"{array}[max(0, min({python}, {LENGTHS[array] - 1}))]"

    def value(self, depth=2):
        if depth == 0:
            number = str(self.random.randrange(1, 40))
            constants = [("ONE", "1"), (number, number)]
            return self.random.choice([self.place(), self.place(), ("x", "x"), *constants])
        operator = self.random.choice([*OPERATORS, "+", "+", "-", "^"])
        left, right = self.value(depth - 1), self.value(0)
        return f"({left[0]} {operator} {right[0]})", f"wrap({OPERATORS[operator].format(left[1], right[1])})"

    def condition(self):
        value, limit = self.value(0), self.random.randrange(1, 4)
        glsl, python = (f"(({text} + x) & 3) < {limit}" for text in value)
        if self.random.random() < 0.7:
            return glsl, python
        other, words = self.condition(), self.random.choice([("&&", "and"), ("||", "or")])
        return f"({glsl} {words[0]} {other[0]})", f"({python} {words[1]} {other[1]})"

    def nested(self, heads, depth, is_in_loop):
        glsl, python = self.block(depth - 1, is_in_loop)
        return [heads[0] + " {", *indented(glsl), "}"], [heads[1] + ":", *indented(python)]

    def loop(self, depth):
        self.loops += 1
        i, (glsl, python) = f"i{self.loops}", self.value(0)
        heads = (f"for (int {i} = ({glsl} + x) & 3; {i} >= 0; {i}--)",
                 f"for {i} in range((({python} + x) & 3) + 1)")
        return self.nested(heads, depth, True)

    def statement(self, depth, is_in_loop):
        kind = self.random.choice(["assign"] * 2 + ["leave", "call"] + ["loop", "loop", "if"] * (depth > 0))
        if kind == "loop":
            return self.loop(depth)
        test, value, place = self.condition(), self.value(), self.place()
        if kind == "if":
            first = self.nested((f"if ({test[0]})", f"if {test[1]}"), depth, is_in_loop)
            second = self.nested(("else", "else"), 1, is_in_loop)
            return first[0] + second[0], first[1] + second[1]
        if kind == "leave" and is_in_loop:
            word = self.random.choice(["break", "continue"] * 2 + ["return"])
            glsl, python = (f" {value[0]}", f" {value[1]}, b") if word == "return" else ("", "")
            return [f"if ({test[0]}) {word}{glsl};"], [f"if {test[1]}: {word}{python}"]
        if kind == "call" and self.callees:
            call = f"{self.random.choice(self.callees)}("
            return [f"a = {call}{value[0]}, c);"], [f"a, c = {call}{value[1]}, c)"]
        return [f"{place[0]} += {value[0]};"], [f"{place[1]} = wrap({place[1]} + {value[1]})"]

    def block(self, depth, is_in_loop):
        statements = [self.statement(depth, is_in_loop) for _ in range(self.random.randint(2, 3))]
        return [sum(lines, []) for lines in zip(*statements)]

    def function(self, name, depth):
        glsl, python = self.block(depth, False)
        result = "a ^ c ^ small[0] ^ small[1] ^ small[2]"
        return ([f"int {name}(int a, inout int b) {{", "    int c, small[3];", *indented(glsl),
                 f"    return {result};", "}"],
                [f"def {name}(a, b):", "    global total", "    c, small = 0, [0] * 3", *indented(python),
                 f"    return {result}, b"])


def main(seed, count):
    generator = random.Random(seed)
    helpers, programs = ["first", "second"], [f"program{i}" for i in range(count)]
    scope = {"wrap": wrap, "quotient": quotient, "remainder": remainder}
    print(f'#include "cases.glsl"\nint total, large[{LENGTHS["large"]}];')
    for name in helpers + programs:
        glsl, python = Writer(generator, helpers * (name in programs)).function(name, 1 + (name in programs))
        print(*glsl, sep="\n")
        exec("\n".join(python), scope)
    print("vec4 report(int result, int b) {\n"
          "    for (int i = 0; i < large.length(); i++) total = total * 31 + large[i];\n"
          "    return vec4(halves(result), halves(total ^ b));\n}\n"
          "void cases() {\n    int b = 7;")
    for name in programs:
        results = []
        for x in range(COLUMNS):
            scope.update(x=x, total=0, large=[0] * LENGTHS["large"])
            result, b = scope[name](x * 5 - 9, 7)
            total = scope["total"]
            for number in scope["large"]:
                total = wrap(total * 31 + number)
            results.append(divmod(result % 2 ** 32, 65536) + divmod((total ^ b) % 2 ** 32, 65536))
        print(f"    SHOW(report({name}(x * 5 - 9, b), b)); // {results}[x]")
    print("}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

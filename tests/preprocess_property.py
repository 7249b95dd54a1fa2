"""Random sources must be read by runcl as clang's preprocessor reads them.

usage: preprocess_property.py FIRST_SEED COUNT

With an even seed runcl knows all macros, and must predict the same tokens and pragmas. With an odd seed clang
is a driver with macros of its own, and runcl must come to the same tokens from clang's answer to its query.
"""
import os
import random
import re
import subprocess
import sys
from pathlib import Path

OBJECTS = ["A", "B", "C", "AB"]
FUNCTIONS = {"f": ["x"], "g": ["x", "y"], "h": [], "v": ["x", "..."]}
NUMBERS = ["N", "M", "K"]
DRIVERS = ["SECRET", "__HIDDEN"]
LITERALS = ["0", "1", "2", "3", "7", "010", "0x1F", "0b11", "1u", "64", "5L", "'a'", "'\\n'", "'\\377'",
            "0xffffffffffffffff", "9223372036854775807"]
BINARY = "+ - * / % << >> < > <= >= == != & | ^ && ||".split()
WORDS = ["a", "b", "1", "2.5e-3f", ".5", "+", "-", "<<=", "->", "++", ";", '"s\\"t"', "'\\''", "/* c */",
         "fl\\\noat"]
TOKEN = re.compile(r'''"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\d(?:[eEpP][-+]|[\w.])*|\w+'''
                   r"|<<=|>>=|\.\.\.|->|\+\+|--|<<|>>|&&|\|\||##|[-+*/%&|^<>=!]=|\S")


def apart(directive):
    """The driver never sees this line, so only for clang could it part a macro's name from a "("."""
    return f";\n{directive}\n;"


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.has_driver = seed % 2 == 1
        self.pragma_count = 0

    def pick(self, *choices):
        return self.random.choice(choices)

    def expression(self, depth):
        names = NUMBERS + DRIVERS * self.has_driver
        kind = self.random.randrange(9 if depth else 3)
        if kind == 0:
            return self.pick(*LITERALS)
        if kind == 1:
            return self.pick(*names)
        if kind == 2:
            return self.pick("defined(%s)", "defined %s") % self.pick(*names, *OBJECTS, *FUNCTIONS)
        a, b, c = (self.expression(depth - 1) for _ in range(3))
        if kind == 3:
            return f"{self.pick('-', '!', '~', '+')} {a}"
        if kind == 4:
            return self.pick(f"({a} ? {b} : {c})", f"{a} ? {b} : {c}", f"LESS({a}, {b})")
        operator = self.pick(*BINARY)
        if operator in ("/", "%"):
            b = f"(({b}) | 1)"
        if operator in ("<<", ">>"):
            return f"(({a}) {operator} (({b}) & 63))"
        return self.pick("(%s %s %s)", "%s %s %s") % (a, operator, b)

    def call(self, depth, parameters):
        name = self.pick(*FUNCTIONS)
        count = self.pick(1, 2, 3) if name == "v" else len(FUNCTIONS[name])
        arguments = ",".join(self.text(depth - 1, parameters) for _ in range(count))
        return f"{name}{self.pick('', ' ')}({arguments})"

    def text(self, depth, parameters=()):
        parts = []
        for _ in range(self.random.randrange(4)):
            kind = self.random.randrange(8)
            if kind < 2 and depth > 0:
                parts.append(self.call(depth, parameters))
            elif kind == 2 and depth > 0:
                parts.append(f"({self.text(depth - 1, parameters)})")
            elif kind < 5 and parameters:
                parts.append(self.pick(*parameters))
            else:
                parts.append(self.pick(self.pick(*WORDS), self.pick(*OBJECTS, *NUMBERS, "f")))
        return " ".join(parts)

    def body(self, parameters):
        parts = [self.text(2, parameters), self.text(1, parameters)]
        kind = self.random.randrange(6)
        if kind == 0:
            operands = [self.pick("A", "B", "f", *parameters) for _ in range(self.pick(2, 2, 3))]
            parts.insert(1, " ## ".join(operands))
        if kind == 1 and parameters:
            parts.insert(1, "#" + self.pick(*parameters))
        if kind == 2 and "__VA_ARGS__" in parameters:
            parts.insert(1, self.pick("(a, ## __VA_ARGS__)", "__VA_OPT__(a (x) b)"))
        return " ".join(parts)

    def definition(self):
        name = self.pick(*OBJECTS, *FUNCTIONS, *NUMBERS, "H")
        if name == "H":
            value = self.pick('"one.h"', "<two.h>", "QUOTE(three.h)")
        elif name in NUMBERS:
            value = self.pick(*LITERALS, *NUMBERS, "(N + 1)", "-1")
        elif name in OBJECTS:
            value = self.body([])
        else:
            value = self.body([word.replace("...", "__VA_ARGS__") for word in FUNCTIONS[name]])
            return f"#undef {name}\n#define {name}({', '.join(FUNCTIONS[name])}) {value}"
        return f"#undef {name}\n#define {name} {value}"

    def condition(self, depth, includes):
        if self.has_driver:  # in a branch that runcl takes for surely dead, H may have only one value
            includes = [name for name in includes if name != "H"]
        name = self.pick(*OBJECTS, *NUMBERS, *DRIVERS * 2 * self.has_driver)
        lines = [self.pick(f"#if {self.expression(3)}", f"# if {self.expression(2)}", f"#ifdef {name}",
                           f"#ifndef {name}", self.pick("#if 0", "#if 1"))]
        for _ in range(self.random.randrange(3)):
            lines += [self.block(depth - 1, includes), f"#elif {self.expression(2)}"]
        if self.pick(True, False):
            lines += [self.block(depth - 1, includes), "#else"]
        return "\n".join(lines + [self.block(depth - 1, includes), "#endif"])

    def line(self, depth, includes):
        kind = self.random.randrange(12)
        if kind < 3:
            return self.definition()
        if kind < 5 and depth > 0:
            return self.condition(depth, includes)
        if kind == 5:
            name = self.pick(*OBJECTS, *NUMBERS)
            if not self.has_driver and self.pick(True, False):
                return self.pick('#pragma push_macro("H")', '#pragma pop_macro("H")')
            return self.pick(f"#undef {name}", f'#pragma push_macro("{name}")',
                             f'#pragma pop_macro("{name}")')
        if kind == 6 and includes:
            include = apart(f"#include {self.pick(*includes)}")
            return self.pick(include, include, "#undef ONE_H")
        if kind == 7 and not self.has_driver:
            self.pragma_count += 1
            return apart(f"#pragma runcl set p{self.pragma_count}=1")
        return self.text(3)

    def block(self, depth, includes, most=4):
        return "\n".join(self.line(depth, includes) for _ in range(self.random.randrange(most // 2, most)))

    def write_files(self):
        """Returns the macros that the source's last line, a pragma, defines from the top."""
        start = ["#define LESS(a, b) ((a) < (b))", "#define QUOTE(x) #x", '#define H "one.h"']
        start += [self.definition() for _ in range(8)]
        main = self.block(2, ['"one.h"', '"two.h"', '"three.h"', "H", "H"], most=20)
        early = self.pick([], [f"K={self.pick(0, 1, 2)}"])
        end = [f"#pragma runcl define {define}" for define in early]
        Path("main.cl").write_text("\n".join([*start, main, *end, ""]))
        Path("one.h").write_text("#ifndef ONE_H\n#define ONE_H\n%s\n#endif\n" % self.block(1, ["<two.h>"]))
        Path("two.h").write_text("#pragma once\n%s\n" % self.block(1, []))
        Path("three.h").write_text(self.block(1, ['"one.h"']) + "\n")
        return early


def clang(path, defines):
    """The preprocessed text, or None if the source has an error."""
    command = ["clang", "-E", "-P", "-x", "c", "-undef", "-w", "-I.", *(f"-D{d}" for d in defines), path]
    result = subprocess.run(command, capture_output=True, text=True)
    return result.stdout if result.returncode == 0 else None


def runcl(mode, mispredicted, defines):
    command = ["livetokens", mode, mispredicted, "main.cl", "out.png", "-I.", *(f"-D{d}" for d in defines)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def reading(text):
    """The pragmas, each once, and the tokens. Spaces within strings are left out: runcl reads none."""
    lines = text.splitlines()
    pragmas = [line for line in lines if line.startswith("#pragma runcl")]
    code = "\n".join(line for line in lines if not line.startswith("#pragma"))
    return list(dict.fromkeys(pragmas)) + [token.replace(" ", "") for token in TOKEN.findall(code)]


def check(seed):
    """Returns whether the source was valid."""
    generator = Generator(seed)
    early = generator.write_files()
    flags = generator.pick([], ["N=2"], ["K=7", "A"], ["f(x)=[x]"])
    drivers = ["SECRET=3", "__HIDDEN"] * generator.has_driver
    overridden = any(flag.startswith("K=") for flag in flags)
    expected = clang("main.cl", drivers + ([] if overridden else early) + flags)
    if expected is None:
        return False
    mispredicted = "-"
    if drivers:
        Path("program.cl").write_text(runcl("program", "-", flags))
        mispredicted = ",".join(re.findall(r"runcl_region_(\d+)", clang("program.cl", drivers))) or "-"
    ours, theirs = reading(runcl("code", mispredicted, flags)), reading(expected)
    if ours != theirs:
        same = len(os.path.commonprefix([ours, theirs]))
        near = slice(max(same - 10, 0), same + 10)
        sys.exit(f"seed {seed}, with {flags}:\n"
                 f"runcl: {' '.join(ours[near])}\nclang: {' '.join(theirs[near])}")
    return True


def main():
    first, count = int(sys.argv[1]), int(sys.argv[2])
    valid = sum(check(seed) for seed in range(first, first + count))
    if valid < count / 2:
        sys.exit(f"only {valid} of {count} sources were valid")
    print(f"{valid} of {count} sources were valid, and all were read alike")


main()

"""Random programs of OpenCL C."""

from random import Random

from flow import Flow
from functions import KERNELS, Functions
from model import UINT, Integer, Program, Variable, braced
from opencl_expressions import OpenclExpressions
from opencl_statements import INPUT_LENGTH, OWN_LENGTH, OpenclStatements

INPUTS = {"bytes": ("global const", Integer(8)), "words": ("global const", UINT),
          "steps": ("constant", Integer(16, True))}
# Each width has a buffer of its own, since C lets no two types share memory.
OUTPUTS = {8: "B", 16: "H", 32: "I", 64: "Q"}


def program(seed: int) -> Program:
    random = Random(seed)
    expressions = OpenclExpressions(random)
    width, height = random.choice([(13, 7), (19, 5), (35, 3)])
    items = width * height
    functions = Functions(Flow(OpenclStatements(expressions), has_goto=True), [], [])
    lines = [*functions.pragmas(width, height), f"#pragma runcl buffer results count={KERNELS * items}"]

    pointers = []
    for name, (space, type) in INPUTS.items():
        lines.append(f"#pragma runcl buffer {name} count={INPUT_LENGTH} fill=random")
        pointers.append(f"{space} {expressions.name(type)} *{name}")
        functions.memory.append(Variable(name, type, INPUT_LENGTH, uniform=True, writable=False, local=False))
    starts = {}
    for bits in OUTPUTS:
        name, type = f"own{bits}", Integer(bits)
        lines.append(f"#pragma runcl buffer {name} count={KERNELS * items * OWN_LENGTH}")
        pointers.append(f"global {expressions.name(type)} *{name}")
        # A work-item's elements lie together, or else each beside that of the next work-item.
        if random.random() < 0.5:
            starts[name] = f"item * {OWN_LENGTH}"
            functions.memory.append(Variable(name, type, OWN_LENGTH, local=False))
        else:
            starts[name] = "item"
            functions.memory.append(Variable(f"{name}[#{OWN_LENGTH} * {items}]", type, local=False))
    lines += [f"#define MEMORY_PARAMETERS uint item, {', '.join(pointers)}",
              f"#define MEMORY item, {', '.join([*INPUTS, *starts])}",
              "typedef struct { global const uint *word; constant short *step; } Cursor;",
              functions.table("constant"), functions.table("constant"), *functions.write()]

    main = [random.choice(["uint item = get_global_id(0), x = item % width, y = item / width;",
                           "uint x = get_global_id(0), y = get_global_id(1), item = y * width + x;"])]
    for number in range(KERNELS):
        if number == KERNELS - 1:
            main.append(f"if (item % 11 == {random.randrange(11)}) return;")
        own = [f"{name} + {number * items * OWN_LENGTH} + {start}" for name, start in starts.items()]
        main.append(f"results[{number * items} + item] = "
                    f"kernel{number}(item, {', '.join([*INPUTS, *own])}, x, y, first + {number}, second);")
    lines += braced(f"kernel void render(int width, uint first, uint second, global uint *results, "
                    f"{', '.join(pointers)})", main)
    outputs = {"results": "I"} | {f"own{bits}": code for bits, code in OUTPUTS.items()}
    return Program("\n".join(lines) + "\n", {f"{name}.raw": code for name, code in outputs.items()},
                   [f"--save={name}={name}.raw" for name in outputs])

"""usage: drawings.py PATHS WIDTH HEIGHT REACH. Prints a random drawing for examples/contours.cl."""

import json
import random
import sys


def random_drawing(paths: int, width: int, height: int, reach: int) -> str:
    """Tangles of 3 to 8 lines and curves, up to `reach` from their middles, under both fill rules."""
    chance = random.Random(paths)
    steps: list[object] = []
    for _ in range(paths):
        middle = chance.uniform(0, width), chance.uniform(0, height)
        size = reach * chance.uniform(0.1, 1)
        for op in ["M", *chance.choices("LC", k=chance.randint(3, 8))]:
            steps.append([op, *(round(axis + chance.uniform(-size, size), 2)
                                for axis in middle * (3 if op == "C" else 1))])
        color = f"#{chance.getrandbits(24):06x}{chance.choice((96, 176, 255)):02x}"
        steps.append({"op": chance.choice(("NONZERO", "EVENODD")), "color": color})
    return json.dumps(steps)


if __name__ == "__main__":
    print(random_drawing(*map(int, sys.argv[1:])))

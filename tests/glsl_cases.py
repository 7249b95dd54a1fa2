"""usage: glsl_cases.py SHADER PICTURE.npy

Compares each SHOW line of a shader with the Python in its comment; see shaders/cases.glsl. Integers must
match exactly, and floats about as closely as a GPU's own sine does.
"""
import math
import re
import sys

import numpy as np

MATRIX = np.array([[2, 7, 1, 8], [3, 1, 4, 1], [5, 9, 2, 6], [0, 3, 5, 8]]).T


def names(x):
    f = x / 4 - 0.4
    return {
        **vars(math), "x": x, "f": f,
        "v": np.array([f, 2, -1]), "n": np.array([0.6, 0, 0.8]), "w": np.array([1, x, -2, 3]),
        "sign": np.sign, "clip": np.clip, "cross": np.cross, "outer": np.outer,
        "det": np.linalg.det, "inv": np.linalg.inv,
        "m": lambda columns, rows: MATRIX[:rows, :columns],
        "column": lambda matrix: matrix[:, min(x, matrix.shape[1] - 1)],
        "smooth": lambda t: np.clip(t, 0, 1) ** 2 * (3 - 2 * np.clip(t, 0, 1)),
        "halves": lambda word: divmod(word % 2 ** 32, 65536),
    }


def agrees(actual, expected):
    tolerance = 5e-5 if isinstance(expected, float) else 0
    return np.isclose(float(actual), expected, rtol=tolerance, atol=tolerance, equal_nan=True)


def expected_values(comment, x):
    values = eval(f"[{comment}]", names(x))
    values = list(values[0]) if np.ndim(values[0]) else values
    return values + [0] * (4 - len(values))


def main(shader, picture):
    rows = np.load(picture)[::-1]
    with open(shader) as file:
        cases = [(number, line) for number, line in enumerate(file, 1) if re.match(r"\s*SHOW\(", line)]
    faults = 0
    for (number, line), row in zip(cases, rows, strict=True):
        for x, actual in enumerate(row):
            expected = expected_values(line.split("; // ")[1].strip(), x)
            if not all(map(agrees, actual, expected)):
                print(f"{shader}:{number}: at x = {x} got {actual}, expected {expected}")
                faults += 1
    print(f"{len(cases)} cases, {faults} faults")
    return faults > 0 or not cases


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

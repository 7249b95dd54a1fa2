"""Prints a trefoil knot of three twisted strands as an OBJ file: knot.py [FINENESS] >OUT.obj"""

import sys

import numpy as np

fineness = int(sys.argv[1]) if len(sys.argv) > 1 else 1
rings, sides = 200 * fineness, 36 * fineness

along = np.linspace(0, 2 * np.pi, rings, endpoint=False)[:, None, None]
around = np.linspace(0, 2 * np.pi, sides, endpoint=False)[None, :, None]
centre = np.concatenate([np.sin(along) + 2 * np.sin(2 * along), 2 * np.cos(2 * along) - np.cos(along),
                         -1.2 * np.sin(3 * along)], axis=2) * [1, -1, 1]
ahead = np.roll(centre, -1, axis=0) - np.roll(centre, 1, axis=0)
right = np.cross(ahead, [0, 0, 1])
up = np.cross(ahead, right)
right, up = (each / np.linalg.norm(each, axis=2, keepdims=True) for each in (right, up))
angle = around + 4 * along
off_strand = (around + np.pi / 3) % (2 * np.pi / 3) - np.pi / 3
radius = 0.32 * np.cos(off_strand) + np.sqrt(0.3**2 - (0.32 * np.sin(off_strand)) ** 2)
points = centre + radius * (np.cos(angle) * right + np.sin(angle) * up)

index = 1 + np.arange(rings * sides).reshape(rings, sides)
quads = np.stack([np.roll(index, shift, axis=(0, 1)) for shift in ((0, 0), (0, 1), (1, 1), (1, 0))], axis=2)
sys.stdout.write("v %.0f %.0f %.0f\n" * index.size % tuple(1000 * fineness * points.ravel()))
sys.stdout.write("f %d %d %d %d\n" * index.size % tuple(quads.ravel()))

"""Writes a cumulus cloud, made of puffs that sprout smaller puffs, as a volume: cloud.py OUT.npy"""

import random
import sys

import numpy as np

WIDTH, HEIGHT, DEPTH = 96, 66, 56
BASE = 7  # the flat underside, in voxels
TOWERS = [(44, 16, 28, 14), (46, 32, 27, 13), (41, 44, 27, 9), (26, 14, 30, 10), (64, 16, 28, 12),
          (66, 28, 26, 8), (79, 11, 29, 7), (14, 10, 28, 6), (52, 11, 39, 7)]

depth_inside = np.full((DEPTH, HEIGHT, WIDTH), -9.0)
zs, ys, xs = np.ogrid[:DEPTH, :HEIGHT, :WIDTH]
dice = random.Random(7)


def puff(x: float, y: float, z: float, radius: float) -> None:
    distance = np.sqrt((xs - x) ** 2 + (ys - y) ** 2 + (zs - z) ** 2)
    np.maximum(depth_inside, radius - distance, out=depth_inside)
    for _ in range(12 if radius > 3 else 0):
        way = np.array([dice.gauss(0, 1), dice.gauss(0.3, 1), dice.gauss(0, 1)])
        dx, dy, dz = way * 0.95 * radius / np.linalg.norm(way)
        puff(x + dx, y + dy, z + dz, radius * dice.uniform(0.3, 0.48))


for tower in TOWERS:
    puff(*tower)
density = np.clip(depth_inside + 0.2, 0, 1) * np.clip((ys - BASE + 3) / 6, 0, 1) ** 2
np.save(sys.argv[1], np.round(255 * density).astype(np.uint8))

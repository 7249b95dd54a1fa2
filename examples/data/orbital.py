"""Writes a hydrogen atom's 5f orbital as a volume: orbital.py OUT.npy [SIDE [REACH]]"""

import sys

import numpy as np

side = int(sys.argv[2]) if len(sys.argv) > 2 else 54
reach = float(sys.argv[3]) if len(sys.argv) > 3 else 58  # Bohr radii from the centre to a face

axis = np.linspace(-reach, reach, side, dtype=np.float32)
z, y, x = np.meshgrid(axis, axis, axis, indexing="ij", sparse=True)
radius = np.sqrt(x * x + y * y + z * z)
height = 0.75 * x + 0.6 * y + 0.28 * z  # along a tilted axis
wave = np.abs(radius * (20 - radius) * np.exp(-radius / 5) * height * (5 * height**2 - 3 * radius**2))
np.save(sys.argv[1], np.round(wave / wave.max() * 65535).astype(np.uint16))

"""OpenGL ES 3.0's rules for reading textures, and a way to put the same questions to ask.cl.

A texture is an array of layers x rows x columns x 4, with the row of v = 0 first.
"""
import itertools
import os
import subprocess

import numpy as np
from PIL import Image

NONE, FLAT, CUBE, VOLUME, BUFFER, CUBE_BUFFER, BARE_BUFFER = range(7)
READ, READ_CUBE, READ_VOLUME, FETCH, SIZE, LEVEL = range(6)

# For each face: the directions of its rows, of its columns and of its centre.
AXES = np.array([
    [[0, 0, -1], [0, -1, 0], [1, 0, 0]], [[0, 0, 1], [0, -1, 0], [-1, 0, 0]],
    [[1, 0, 0], [0, 0, 1], [0, 1, 0]], [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
    [[1, 0, 0], [0, -1, 0], [0, 0, 1]], [[-1, 0, 0], [0, -1, 0], [0, 0, -1]]])

random = np.random.default_rng(1)
flat = random.integers(0, 256, (1, 7, 13, 4), 'u1')
cube = random.integers(0, 256, (6, 6, 6, 4), 'u1')
volume = random.random((5, 3, 6, 4), 'f4')
pixels = random.random((150, 4), 'f4')


def ask(questions, *options, words=''):
    """A question is (source, call, lod, place[, dx[, dy]])."""
    Image.fromarray(flat[0]).save('flat.png')
    for face in range(6):
        Image.fromarray(cube[face]).save(f'cube_{face}.png' if face else 'cube.png')
    np.save('volume', volume)
    np.save('pixels', pixels)
    rows = np.zeros((len(questions), 4, 4), 'f4')
    for row, question in zip(rows, questions):
        for i, part in enumerate([question[:3], *question[3:]]):
            row[i, :len(part)] = part
    rows.tofile('questions.bin')
    subprocess.run(
        ['runcl', '-q', os.path.dirname(__file__) + '/ask.cl', '--size', f'{len(rows)}x1', '--alpha',
         '-s', 'questions=questions.bin', '-s', 'pixels=pixels.npy', '--input', f'flat=flat.png {words}',
         '--input', f'cube=cube.png {words}', '--input', f'volume=volume.npy {words}', *options, 'out.npy'],
        check=True)
    return np.load('out.npy')[0]


def read(texture, place, offset=(0, 0, 0), nearest=False, repeat=True):
    size = np.array(texture.shape[2::-1])
    point = np.array(place) * size + offset
    low = np.floor(point if nearest else point - 0.5).astype(int)
    part = np.zeros(3) if nearest else point - 0.5 - low
    total = 0
    for corner in itertools.product((0, 1), repeat=3):
        x, y, z = (low + corner) % size if repeat else np.clip(low + corner, 0, size - 1)
        total += np.prod(np.where(corner, part, 1 - part)) * texture[z, y, x]
    return total


def levels(texture, is_cube=False):
    if is_cube:
        return [np.concatenate(faces) for faces in zip(*(levels(face[None]) for face in texture))]
    result = [texture]
    while max(result[-1].shape[:3]) > 1:
        shape = np.maximum(np.array(result[-1].shape[:3]) // 2, 1)
        centres = [((np.array(index) + 0.5) / shape)[::-1] for index in np.ndindex(*shape)]
        result.append(np.reshape([read(result[-1], at, repeat=False) for at in centres], (*shape, 4)))
    return result


def between(chain, lod, reader, *arguments, **options):
    lod = np.clip(lod, 0, len(chain) - 1)
    low, high = (reader(chain[int(level)], *arguments, **options) for level in (lod, np.ceil(lod)))
    return low + (high - low) * (lod % 1)


def on_face(direction):
    face = np.argmax(AXES[:, 2] @ direction)
    s, t, out = AXES[face] @ direction
    return face, (np.array([s, t]) / out + 1) / 2


def read_cube(texture, direction, nearest=False):
    side = texture.shape[1]
    face, uv = on_face(direction)
    if nearest:
        return texture[face, int(uv[1] * side), int(uv[0] * side)]
    low = np.floor(uv * side - 0.5)
    part = uv * side - 0.5 - low
    weights, texels = [], []
    for corner in itertools.product((0, 1), repeat=2):
        centre = (low + corner + 0.5) / side * 2 - 1
        other, at = on_face(np.array([*centre, 1]) @ AXES[face])
        weights.append(np.prod(np.where(corner, part, 1 - part)))
        texels.append(None if min(abs(centre)) > 1 else texture[other, int(at[1] * side), int(at[0] * side)])
    mean = np.mean([texel for texel in texels if texel is not None], 0)
    return sum(weight * (mean if texel is None else texel) for weight, texel in zip(weights, texels))

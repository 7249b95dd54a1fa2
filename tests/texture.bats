# <runcl/texture.h>, against the formulas of OpenGL ES 3.0 in tests/kernels/texture/model.py.
load formats

with_model() {
    { echo 'from model import *' && cat; } |
        PYTHONPATH=$ROOT/tests/kernels/texture PYTHONDONTWRITEBYTECODE=1 python_with_numpy
}

@test "pictures and volumes follow filter=, wrap= and vflip=, at sizes that are no power of two" {
    with_model <<'END'
cases = [(random.uniform(-2, 3, 3), random.uniform(-1, 5), random.integers(-8, 8, 3)) for _ in range(40)]
questions = [(FLAT, READ, lod, at, step) for at, lod, step in cases]
questions += [(VOLUME, READ_VOLUME, lod, at, step) for at, lod, step in cases]
for words in ['', 'wrap=clamp vflip=no', 'filter=linear vflip=yes', 'filter=nearest', 'filter=nearest wrap=clamp']:
    got = np.split(ask(questions, words=words), 2)
    textures = flat[:, ::1 if 'vflip=no' in words else -1] / 255, volume[:, ::-1 if 'yes' in words else 1]
    for answers, texture, tolerance in zip(got, textures, (1 / 255, 1e-5)):
        chain = [texture] if 'filter' in words else levels(texture)
        expected = [between(chain, lod, read, at, step, 'nearest' in words, 'clamp' not in words)
                    for at, lod, step in cases]
        assert_allclose(answers, expected, atol=tolerance, err_msg=words)
END
}

@test "cube maps have OpenGL's faces, and no seams at edges or corners" {
    with_model <<'END'
directions = [*random.normal(size=(40, 3)), *(random.choice([-1, 1], (40, 3)) + random.normal(0, 0.1, (40, 3)))]
cases = [(at, random.uniform(-2, 3)) for at in directions]
questions = [(CUBE, READ_CUBE, lod, at) for at, lod in cases]
chain = levels(cube / 255, is_cube=True)
assert_allclose(ask(questions), [between(chain, lod, read_cube, at) for at, lod in cases], atol=1 / 255)
assert_allclose(ask(questions, words='filter=nearest vflip=yes'),
                [read_cube(chain[0], at * (1, -1, 1), nearest=True) for at in directions], atol=1e-6)
END
}

@test "buffers are read from the bottom, and get their levels on the device" {
    with_model <<'END'
cases = [(random.normal(size=3), random.uniform(-1, 4)) for _ in range(40)]
calls = (BUFFER, READ), (CUBE_BUFFER, READ_CUBE), (BARE_BUFFER, READ)
centres = [(BUFFER, READ, 0, ((x + 0.499) / 15, 9.501 / 10)) for x in range(15)]
got = ask([(*call, lod, at) for call in calls for at, lod in cases] + centres)
chain = levels(pixels.reshape(1, 10, 15, 4)[:, ::-1])
cubes = levels(pixels.reshape(6, 5, 5, 4), is_cube=True)
assert_allclose(got[:40], [between(chain, lod, read, at, repeat=False) for at, lod in cases], atol=1 / 255)
assert_allclose(got[40:80], [between(cubes, lod, read_cube, at) for at, lod in cases], atol=1e-5)
assert_allclose(got[80:120], [read(chain[0], at) for at, _ in cases], atol=1 / 255)
assert_array_equal(got[120:], pixels[:15])
END
}

@test "sizes, single texels and levels of detail" {
    with_model <<'END'
at, dx, dy = np.array([[0.3, -0.9, 0.5], [0.002, 0.001, -0.003], [-0.001, 0.002, 0.001]])
step = max(np.linalg.norm(on_face(at + d / 100)[1] - on_face(at)[1]) for d in (dx, dy)) * 100
def level(size): return np.log2(max(np.linalg.norm(d * size) for d in (dx, dy)))
cases = [
    ((FLAT, SIZE, 0), (13, 7, 1, 0)), ((FLAT, SIZE, 3), (1, 1, 1, 0)), ((FLAT, SIZE, 4), (0, 0, 0, 0)),
    ((VOLUME, SIZE, 1), (3, 1, 2, 0)), ((CUBE, SIZE, 1), (3, 3, 1, 0)), ((NONE, SIZE, 0), (0, 0, 0, 0)),
    ((FLAT, FETCH, 0, (12, 0, 0)), flat[0, 6, 12] / 255), ((CUBE, FETCH, 0, (1, 2, 5)), cube[5, 2, 1] / 255),
    ((VOLUME, FETCH, 1, (2, 0, 1)), levels(volume)[1][1, 0, 2]), ((BUFFER, FETCH, 0, (3, 9, 0)), pixels[3]),
    *(((FLAT, FETCH, 0, place), (0, 0, 0, 0)) for place in [(13, 0, 0), (0, -1, 0), (0, 0, 1)]),
    *(((FLAT, FETCH, lod), (0, 0, 0, 0)) for lod in (-1, 4)),
    *(((NONE, call, 0), (0, 0, 0, 1)) for call in (READ, READ_CUBE, READ_VOLUME, FETCH))]
got = ask([question for question, _ in cases] + [(s, LEVEL, 0, at, dx, dy) for s in (FLAT, CUBE, VOLUME)])
assert_allclose(got[:-3], [answer for _, answer in cases], atol=1e-6)
assert_allclose(got[-3:].diagonal(), [level((13, 7, 0)), np.log2(6 * step), level((6, 3, 5))], atol=1e-3)
END
}

@test "no coordinate, level or offset reads out of bounds" {
    require oclgrind
    with_model <<'END'
wild = [np.nan, np.inf, -np.inf, 3e38, -3e38, 2**31, -2**31, 1e9, -1e-9, 0, 1, -1, 0.5, 31, 32]
questions = [(source, call, random.choice(wild), random.choice(wild, 3), random.choice(wild, 3))
             for source in range(7) for call in range(5) for _ in range(7)]
got = ask(questions)
assert 0 <= got.min() and got.max() <= 15
ask(questions, '--check')
ask(questions, '--check', '--fast-math', words='filter=nearest wrap=clamp')
END
}

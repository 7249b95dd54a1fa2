#!/usr/bin/env bats
# The headers for path tracers, against brute force, furnaces and chi-square tests.
load helpers
load scenes

@test "mesh.h: hits equal brute force, for any number of uneven, doubled and empty triangles, near or far" {
    python_with_meshes <<'END'
random = np.random.default_rng(1)
for count, scale, shift in (1, 1, 0), (2, 1, 0), (3, 1e-4, 0), (64, 1, 0), (257, 1000, -7000), (3000, 1, 0):
    sizes = np.where(np.arange(count) < 3, 1, 0.3 * 10 ** random.uniform(-2, 0, count))[:, None, None]
    triangles = random.uniform(-1, 1, (count, 1, 3)) + sizes * random.uniform(-1, 1, (count, 3, 3))
    triangles[5::7, 1] = triangles[5::7, 0]
    triangles[4::5] = triangles[3::5][:len(triangles[4::5])]
    triangles = (shift + scale * triangles).astype("f4").astype("f8")
    origins = (shift + scale * random.uniform(-2, 2, (400, 3))).astype("f4").astype("f8")
    directions = triangles[random.integers(0, count, 400)].mean(1) + scale * random.normal(0, 0.1, (400, 3)) - origins
    directions[:30] = np.eye(3)[random.integers(0, 3, 30)]
    directions /= np.linalg.norm(directions, axis=1)[:, None]
    got = compute("rays.cl", "hits", 400, mesh=write_stl("a.stl", triangles), origins=origins, directions=directions, limit=3 * scale)

    a, ab, ac = triangles[:, 0], triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    away, way = origins[:, None] - a, directions[:, None]
    with np.errstate(all="ignore"):
        u, v, t = np.array([np.sum(away * np.cross(way, ac), 2), np.sum(way * np.cross(away, ab), 2),
                            np.sum(ac * np.cross(away, ab), 2)]) / np.sum(ab * np.cross(way, ac), 2)
        t = np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0) & (t < 3 * scale), t, np.inf)
    is_hit = np.isfinite(t.min(1))
    assert is_hit.sum() > 40
    for kind in "nearest", "any":
        assert_array_equal(got[kind]["triangle"] >= 0, is_hit)
        own = is_hit, got[kind]["triangle"][is_hit]
        assert_allclose(got[kind]["distance"][is_hit], t[own], atol=2e-4 * scale)
        assert_allclose(got[kind]["weights"][is_hit], np.transpose([u[own], v[own]]), atol=5e-3)
    assert_allclose(got["nearest"]["distance"][is_hit], t.min(1)[is_hit], atol=2e-4 * scale)
    assert_allclose(got["point"][is_hit], origins[is_hit] + directions[is_hit] * t.min(1)[is_hit, None], atol=2e-4 * scale)
    assert np.all((got["onward"] != got["nearest"]["triangle"])[is_hit])
END
}

@test "mesh.h: no ray leaves a closed ball by an edge or a corner, and a pile of equal triangles is found" {
    python_with_meshes <<'END'
random = np.random.default_rng(1)
for shift in 0, 1000:
    ball = (globe(40) * np.float32(0.37) + np.float32(shift)).astype("f8")
    chosen = ball[random.integers(0, len(ball), 200000)]
    along = random.random((200000, 1)) * (random.random((200000, 1)) < 0.7)
    origins = (shift + random.uniform(-0.2, 0.2, (200000, 3))).astype("f4")
    directions = chosen[:, 0] + along * (chosen[:, 1] - chosen[:, 0]) - origins
    directions /= np.linalg.norm(directions, axis=1)[:, None]
    for options in [], ["--fast-math"]:
        got = compute("rays.cl", "hits", 200000, *options, mesh=write_stl("a.stl", ball), origins=origins, directions=directions, limit=9)
        assert got["nearest"]["triangle"].min() >= 0 and got["any"]["triangle"].min() >= 0
        assert np.sum(got["normal"] * directions, 1).min() > 0
got = compute("rays.cl", "hits", 1, mesh=write_stl("a.stl", [TRIANGLE] * 300), origins=np.array([[0.25, 0.5, 2]]),
              directions=np.array([[0, 0, -1]]), limit=9)["nearest"]
assert_allclose([got["distance"][0], *got["weights"][0]], [2, 0.25, 0.5], atol=1e-6)
END
}

MATERIALS='
def ways(numbers, draws, cosine, metalness, roughness, transmission, ior, color=1):
    bsdf = dict(color=[color] * 3, metalness=metalness, roughness=roughness, transmission=transmission, ior=ior)
    got = compute("scatter.cl", "ways", len(numbers), numbers=numbers, draws=draws, bsdf=json.dumps(bsdf),
                  eye=f"{(1 - cosine ** 2) ** 0.5},{cosine},0")
    return got["light"], got["scattering"]["value"][:, 0].astype("f8"), got["scattering"]["density"].astype("f8")
uniform = np.random.default_rng(1).random((100000, 3), "f4")
'

@test "material.h: directions are drawn with the density that it gives, for paint, metal and glass" {
    python_with_meshes <<END
$MATERIALS
for case in [(0.8, 0, 1, 0, 1), (0.3, 0, 0.5, 0, 1.5), (0.7, 1, 0.6, 0, 1.5), (0.15, 1, 0.8, 0, 1.5), (0.6, 0, 0.8, 1, 1.5),
             (-0.8, 0, 0.7, 1, 1.5), (0.5, 0.3, 0.8, 0.5, 1.7)]:
    lights = ways(uniform, 1, *case, 0.6)[0]
    is_lost = ~lights.any(1)
    shares = shares_on_sphere(ways(sphere_grid(480), 0, *case, 0.6)[2], 12)
    assert_fits(np.append(count_on_sphere(lights[~is_lost], 12), is_lost.sum()), np.append(shares, 1 - shares.sum()))
END
}

@test "material.h: metal follows the formula of GGX, and in a furnace nothing gains light and smooth things lose none" {
    python_with_meshes <<END
$MATERIALS
lights, eye, alpha = sphere_grid(20)[:400], np.array([0.8, 0.6, 0]), 0.25
halves = (lights + eye) / np.linalg.norm(lights + eye, axis=1)[:, None]
spread = alpha ** 2 / (np.pi * (halves[:, 1] ** 2 * (alpha ** 2 - 1) + 1) ** 2)
def visible(cosine): return 2 / (1 + np.sqrt(1 + alpha ** 2 * (1 / cosine ** 2 - 1)))
fresnel = 0.3 + 0.7 * (1 - halves @ eye) ** 5
assert_allclose(ways(lights, 0, 0.6, 1, 0.5, 0, 1.5, 0.3)[1], fresnel * spread * visible(0.6) * visible(lights[:, 1]) / 2.4, rtol=1e-4)

for cosine in 0.95, 0.4, -0.6:
    for case, least in [((0, 1, 0, 1), 0.999), ((0, 0.05, 0, 1.5), 0.99), ((1, 0.05, 0, 1.5), 0.99), ((0, 0.05, 1, 1.5), 0.99),
                        ((0, 0.6, 0, 1.5), 0.9), ((1, 0.5, 0, 1.5), 0.8), ((0, 0.5, 1, 1.5), 0.7)]:
        lights, values, densities = ways(uniform, 1, cosine, *case)
        kept = lights.any(1) & (densities > 0)
        assert least < np.sum(values[kept] / densities[kept]) / len(uniform) < 1.015, (cosine, case, np.sum(values[kept] / densities[kept]))
END
}

@test "sky.h: directions are drawn by brightness with the density that it gives, and their mean is the sky's" {
    python_with_meshes <<'END'
random = np.random.default_rng(1)
sky = random.random((8, 16, 3)) * (random.random((8, 16, 1)) < 0.5)
sky[2, 5] = 200
def views(numbers, draws, turn=0.25): return compute("sky.cl", "views", len(numbers), sky=sky, turn=turn, draws=draws, numbers=numbers)
drawn, grid = views(random.random((200000, 3), "f4"), 1), views(sphere_grid(512), 0)
assert_fits(count_on_sphere(drawn["direction"], 16), (lambda shares: shares / shares.sum())(shares_on_sphere(grid["density"], 16)))
assert_allclose(grid["density"].mean(dtype="f8") * 4 * np.pi, 1, rtol=1e-4)
assert np.mean(np.isclose(drawn["density"], drawn["drawn_density"])) > 0.999
estimates = drawn["light"][:, 0] / drawn["drawn_density"]
assert_allclose(estimates.mean(), grid["light"][:, 0].mean() * 4 * np.pi, rtol=0.005)
assert estimates.std() < 0.2 * grid["light"][:, 0].std() * 4 * np.pi  # that of directions drawn evenly
down, around = 2.5 * np.pi / 8, 2 * np.pi * (5.5 / 16 - 0.5)
to_sun = np.array([[np.sin(down) * np.sin(around), np.cos(down), -np.sin(down) * np.cos(around)]])
assert_allclose(views(to_sun, 0, 0)["light"], 200, rtol=1e-3)
END
}

@test "lamps.h: places are even on each triangle, triangles come by their power, and the density gives the solid angle" {
    python_with_meshes <<'END'
gltf = Gltf()
for glow, scale in ([1, 1, 1], 1), (None, 5), ([3, 3, 3], 1), ([0.5, 0.5, 0.5], 2):
    gltf.root(mesh=gltf.mesh(np.eye(3) * scale, gltf.material(glow=glow)))
got = compute("rays.cl", "lamp_places", 100000, mesh=gltf.save("a.glb"), numbers=np.random.default_rng(1).random((100000, 3), "f4"))
triangles, weights = got["place"]["triangle"], got["place"]["weights"]
assert 1 not in triangles
counts = np.histogramdd([triangles, weights.sum(1) ** 2, weights[:, 0] / weights.sum(1)], (4, 4, 4), [(0, 4), (0, 1), (0, 1)])[0]
assert_fits(counts, np.repeat([1, 0, 3, 2], 16) / 96)
assert_allclose(np.mean(1 / got["density"]), 3 * np.pi / 2, rtol=0.01)  # each covers an eighth of all directions
END
}

@test "sobol.h: a pair's samples fall one into each cell of every grid, and pairs, pixels and seeds are unrelated" {
    python_with_meshes <<'END'
numbers = compute("scatter.cl", "pairs", 256 * 400).reshape(400, 256, 4)
assert 0 <= numbers.min() and numbers.max() < 1
for bits in 2, 5, 8:
    for across in range(bits + 1):
        for pair in numbers[:, :1 << bits, :2], numbers[:, :1 << bits, 2:]:
            cells = (pair[..., 0] * (1 << across)).astype(int) << bits - across | (pair[..., 1] * (1 << bits - across)).astype(int)
            assert np.all(np.sort(cells) == np.arange(1 << bits))
reseeded = compute("scatter.cl", "pairs", 256 * 400, "--seed", "1").reshape(400, 256, 4)
for first, second in (numbers[..., 0], numbers[..., 2]), (numbers[::2, :, 0], numbers[1::2, :, 0]), (numbers[..., 1], reseeded[..., 1]):
    # One sample of each pixel, since those of one pixel are meant to depend on each other.
    for sample in 0, 77:
        assert_fits(np.histogram2d(first[:, sample], second[:, sample], 4, [(0, 1), (0, 1)])[0], np.full(16, 1 / 16))
END
}

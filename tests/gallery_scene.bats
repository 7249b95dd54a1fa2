#!/usr/bin/env bats
# examples/scene.cl, against furnaces, formulas and Cycles.
load helpers
load scenes

RENDER='
def render(gltf, *options, sky=1, size="24x24", samples=64):
    np.save("sky.npy", np.full((1, 1, 3), sky, "f4"))
    subprocess.run(["runcl", "-q", os.environ["EXAMPLES"] + "/scene.cl", "-s", "mesh=" + gltf.save("a.glb"), "-s", "sky=sky.npy",
                    "-s", "glints=0", "-s", "bounces=200", "-s", "ground=0", "--denoise=no", "--size", size, "--samples", str(samples),
                    *options, "out.npy"], check=True)
    return np.load("out.npy")
def square(side): return np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, -1, 0], [1, 1, 0], [-1, 1, 0]]) * side / 2
def look_from(gltf, z, fov=0.001):
    gltf.root(camera=gltf.add("cameras", type="perspective", perspective={"yfov": fov, "znear": 0.01}), translation=[0, 0, z])
'

@test "white paint, metal and glass vanish in a furnace, and a glowing room has the sum of its bounces" {
    python_with_meshes <<END
$RENDER
for finish in {}, {"metalness": 1, "roughness": 0}, {"transmission": 1, "roughness": 0, "ior": 1.5}:
    gltf = Gltf()
    gltf.root(mesh=gltf.mesh(globe(8).reshape(-1, 3), gltf.material(**finish)))
    assert_allclose(render(gltf).mean(), 1, rtol=0.01, err_msg=str(finish))
gltf = Gltf()
gltf.root(mesh=gltf.mesh(globe(4).reshape(-1, 3), gltf.material([0.5, 0.75, 0, 1], glow=[1, 1, 1])))
look_from(gltf, 0, 1)
assert_allclose(render(gltf, sky=0).mean((0, 1)), [2, 4, 1], rtol=0.01)
END
}

@test "a square lamp lights a floor by its form factor, also through a veil" {
    python_with_meshes <<END
$RENDER
factor = 4 / np.pi * np.arctan(1 / 5 ** 0.5) / 5 ** 0.5  # of a square of side 2, at a height of 2
for opacity in 0, 0.25:
    gltf = Gltf()
    gltf.root(mesh=gltf.mesh(square(0.01), gltf.material([0.5, 0.5, 0.5, 1])))
    gltf.root(mesh=gltf.mesh(square(2), gltf.material([0, 0, 0, 1], glow=[10, 10, 10])), translation=[0, 0, 2])
    gltf.root(mesh=gltf.mesh(square(9), gltf.material([0, 0, 0, opacity], alphaMode="BLEND")), translation=[0, 0, 1.5])
    look_from(gltf, 1)
    assert_allclose(render(gltf, sky=0).mean(), 0.5 * 10 * factor * (1 - opacity), rtol=0.01)
END
}

@test "the file's camera sees a texture upright, at the size that its lens gives" {
    python_with_meshes <<END
$RENDER
gltf = Gltf()
texels = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]])
screen = gltf.material([0, 0, 0, 1], glow=[1, 1, 1], emissiveTexture=gltf.texture(texels, magFilter=9728))
gltf.root(mesh=gltf.mesh(square(2), screen, TEXCOORD_0=square(1)[:, :2] * [1, -1] + 0.5))
look_from(gltf, 2, np.pi / 2)
assert_allclose(render(gltf, sky=0, size="6x4"), np.pad(texels / 255, [(1, 1), (2, 2), (0, 0)]), atol=1e-3)
END
}

@test "a normal map turns a mirror towards the texture's right and its top" {
    python_with_meshes <<END
$RENDER
for texel, place in ([218, 128, 218], [3, 0, 0.5]), ([128, 218, 218], [0, 3, 0.5]):
    gltf = Gltf()
    tilt = gltf.texture([[texel]]) | {"scale": 0.8}
    mirror = gltf.material(metalness=1, roughness=0, normalTexture=tilt)
    gltf.root(mesh=gltf.mesh(square(0.1), mirror, TEXCOORD_0=square(1)[:, :2] * [1, -1] + 0.5))
    gltf.root(mesh=gltf.mesh(globe(4).reshape(-1, 3), gltf.material([0, 0, 0, 1], glow=[2, 2, 2])), translation=place)
    look_from(gltf, 1)
    assert_allclose(render(gltf, sky=0, size="4x4").mean(), 2, rtol=0.02)
END
}

@test "with z_up, a mesh whose z axis points up looks as it would with y up" {
    python_with_meshes <<END
$RENDER
pictures = []
for z_up in 0, 1:
    gltf = Gltf()
    ball = globe(6).reshape(-1, 3)
    gltf.root(mesh=gltf.mesh(ball[:, [0, 2, 1]] * [1, -1, 1] if z_up else ball, gltf.material([0.8, 0.2, 0.2, 1])))
    options = "-s", f"z_up={z_up}", "-s", "ground=1", "-s", "turn=30", "-s", f"sky={os.environ['EXAMPLES']}/data/sky.exr"
    pictures.append(render(gltf, *options, samples=256).reshape(4, 6, 4, 6, 3).mean((1, 3)))
assert_allclose(*pictures, rtol=0.05)
END
}

@test "the room's regions are as bright as Cycles makes them" {
    runcl -q "$EXAMPLES/scene.cl" --size 32x24 --samples 1024 --denoise=no -s glints=0 -s bounces=64 out.npy
    # From tests/bench/peers/cycles_room.py in Blender 3.4, at 128x96 with 1,024 samples.
    python_with_numpy <<'END'
cycles = [[[0.1840, 0.0482, 0.0306], [0.1824, 0.1097, 0.1146], [0.3535, 0.2036, 0.1347], [0.6543, 0.4530, 0.3366]],
          [[0.1187, 0.0339, 0.0266], [0.1346, 0.0866, 0.0759], [0.3108, 0.1951, 0.1477], [2.4968, 1.9401, 1.3384]],
          [[0.1197, 0.0742, 0.0951], [0.1601, 0.1097, 0.1243], [0.5100, 0.3627, 0.2820], [0.7889, 0.5702, 0.4140]]]
assert_allclose(np.load("out.npy").reshape(3, 8, 4, 8, 3).mean((1, 3)), cycles, rtol=0.06)
END
}

@test "scene.cl passes --check" {
    require oclgrind
    python_with_meshes <<'END'
gltf = Gltf()
veil = gltf.material(glow=[1, 1, 1], alphaMode="BLEND", surface={"baseColorTexture": gltf.texture([[[9, 99, 9, 99]]])})
gltf.root(mesh=gltf.mesh(globe(2).reshape(-1, 3), veil, TEXCOORD_0=globe(2).reshape(-1, 3)[:, :2]))
gltf.save("a.glb")
END
    printf 'P3 2 1 9  9 5 1  1 2 3\n' >sky.ppm
    runcl --check --size 6x4 --samples 2 -s mesh=a.glb -s sky=sky.ppm "$EXAMPLES/scene.cl"
}

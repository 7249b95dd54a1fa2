#!/usr/bin/env bats
# What OBJ, glTF, PLY and STL files give a kernel: corners, materials, textures and the camera.
load helpers
load scenes

@test "every format gives the same triangles in the same order" {
    python_with_meshes <<'END'
triangles = np.random.default_rng(1).integers(-99, 99, (7, 3, 3)) / 8
points = triangles.reshape(-1, 3)
rows = ["%g %g %g\n" % tuple(point) for point in points]
faces = np.arange(21).reshape(7, 3)
header = ("ply\nformat %s 1.0\nelement vertex 21\nproperty float x\nproperty float y\nproperty float z\n"
          "element face 7\nproperty list uchar int vertex_indices\nend_header\n")
files = {
    "a.obj": "".join("v " + row for row in rows) + "".join("f %d %d %d\n" % tuple(face + 1) for face in faces),
    "text.ply": header % "ascii" + "".join(rows) + "".join("3 %d %d %d\n" % tuple(face) for face in faces),
    "TEXT.STL": "solid a\n" + "".join("facet normal 0 0 0\nouter loop\n" + "".join("vertex " + rows[i] for i in face)
                                      + "endloop\nendfacet\n" for face in faces) + "endsolid a\n"}
files["windows.ply"] = files["text.ply"].replace("\n", "\r\n")
for name, text in files.items(): open(name, "w", newline="").write(text)
for order, name in ("<", "little"), (">", "big"):
    files[name + ".ply"] = open(name + ".ply", "wb").write(
        (header % f"binary_{name}_endian").encode() + points.astype(order + "f4").tobytes()
        + b"".join(struct.pack(order + "B3i", 3, *face) for face in faces))
gltf = Gltf()
gltf.root(mesh=gltf.mesh(points))
flat = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
for name in [*files, write_stl("b.stl", triangles), gltf.save("c.glb"), gltf.save("d.gltf"),
             gltf.save("e.gltf", "its data.bin")]:
    corners = corners_of(name, 21)
    assert_array_equal(corners["position"], points, name)
    assert_allclose(corners["normal"], (flat / np.linalg.norm(flat, axis=1)[:, None]).repeat(3, 0), atol=1e-6)
    assert_array_equal(corners["color"], 1, name)
END
}

@test "normals, texture coordinates and colours reach their corners" {
    printf '%s\n' 'v 0 0 0 1 0 0' 'v 1 0 0 0 0.5 0' 'v 0 1 0 0 0 1' 'vt 0.25 0.75' 'vt 1 0' 'vn 0 0 2' 'vn 3 4 0' \
        'f 1/2/2 2/1/1 3/-1/-1' >a.obj
    printf '%s\n' ply 'format ascii 1.0' 'element vertex 3' 'property float '{x,y,z,nx,ny,nz,s,t} \
        'property uchar '{red,green,blue} 'element face 1' 'property list uchar int vertex_indices' end_header \
        '0 0 0 0.6 0.8 0 1 0 255 0 0' '1 0 0 0 0 1 0.25 0.75 0 128 0' '0 1 0 0.6 0.8 0 1 0 0 0 255' '3 0 1 2' >a.ply
    python_with_meshes <<'END'
normals, uvs = [[0.6, 0.8, 0], [0, 0, 1], [0.6, 0.8, 0]], np.array([[1, 0], [0.25, 0.75], [1, 0]])
colors = [[1, 0, 0, 1], [0, 0.215, 0, 1], [0, 0, 1, 1]]
gltf = Gltf()
gltf.root(mesh=gltf.mesh(NORMAL=normals, TEXCOORD_0=uvs * [1, -1] + [0, 1], COLOR_0=colors))
for name in "a.obj", "a.ply", gltf.save("a.glb"):
    corners = corners_of(name, 3)
    for field, expected in ("normal", normals), ("uv", uvs), ("color", colors):
        assert_allclose(corners[field], expected, atol=1e-3, err_msg=name + field)
END
}

@test "nodes move their meshes and normals, in each instance and in a mirror" {
    python_with_meshes <<'END'
gltf = Gltf()
mesh = gltf.mesh(NORMAL=[[0.6, 0, 0.8]] * 3)
child = gltf.add("nodes", mesh=mesh, scale=[2, 3, 1], translation=[1, 0, 0])
gltf.root(children=[child], rotation=[0, 0, 0.5 ** 0.5, 0.5 ** 0.5], translation=[0, 0, 5])
gltf.root(mesh=mesh, matrix=[-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1])
gltf.add("nodes", mesh=mesh)  # which is in no scene
corners = corners_of(gltf.save("a.glb"), 6)
assert_allclose(corners["position"], [[0, 1, 5], [0, 3, 5], [-3, 1, 5], [7, 0, 0], [7, 1, 0], [6, 0, 0]], atol=1e-6)
assert_allclose(corners["normal"][::3], [np.array([0, 0.3, 0.8]) / np.hypot(0.3, 0.8), [-0.6, 0, 0.8]], atol=1e-6)
END
}

@test "a struct takes the fields that it names, for a corner or for a triangle" {
    printf '%s\n' 'v 1 2 3' 'v 4 5 6' 'v 7 8 0' 'vt 0.5 1' 'vt 0 0.25' 'usemtl a' 'f 1 2 3' 'usemtl b' 'f 3/1 2/2 1/1' >a.obj
    echo 'typedef struct { FIELDS } Part;
        kernel void render(global const Part *mesh, int mesh_count, global float3 *out) { *out = (float3)(SHOWN); }' >part.cl
    part() { runcl --size 1x1 --strict -s mesh=a.obj -D "FIELDS=$1" -D "SHOWN=$2" part.cl out.raw; }
    part 'ushort material; float uv[2]; float4 position;' 'mesh_count, mesh[4].uv[1], mesh[4].position.y'
    assert_floats out.raw '6 0.25 5'
    part 'float3 v0, v1, v2; float2 uv[3]; int material;' 'mesh_count + mesh[1].material, mesh[1].uv[1].y, mesh[1].v2.z'
    assert_floats out.raw '3 0.25 3'
    run -1 part 'float3 position, normal, tangent;' 0
    assert_output a.obj "nothing for 'tangent'"
    run -2 part 'float3 position; float2 normal;' 0
    assert_output "the field 'normal' has 2 numbers"
}

@test "materials are numbered as they are first used, and have the file's values" {
    printf '%s\n' 'mtllib my things.mtl' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' 'usemtl lamp' 'f 1 2 3' 'usemtl wet glass' 'f 1 2 3' \
        'usemtl lamp' 'f 1 2 3' >a.obj
    printf '%s\r\n' 'newmtl unused' 'newmtl wet glass' 'Kd 1 1 1' 'Ni 1.33' 'illum 7' 'Pr 0.125' 'newmtl lamp' \
        'Kd 0.5 0.25 0' 'Ke 10 5 0' 'Pm 0.75' 'Pr 0.5' 'Ni 1.5' >'my things.mtl'
    python_with_meshes <<'END'
gltf = Gltf()
gltf.material()
glass = gltf.material(roughness=0.125, ior=1.33, transmission=1)
lamp = gltf.material([0.5, 0.25, 0, 1], metalness=0.75, roughness=0.5, glow=[10, 5, 0], ior=1.5)
for each in lamp, glass, lamp: gltf.root(mesh=gltf.mesh(material=each))
for name in "a.obj", gltf.save("a.glb"):
    assert_array_equal(corners_of(name, 9)["material"], [0, 0, 0, 1, 1, 1, 0, 0, 0])
    materials = materials_of(name, 2)
    for field, expected in dict(color=[[0.5, 0.25, 0], [1, 1, 1]], emission=[[10, 5, 0], [0, 0, 0]], metalness=[0.75, 0],
                                roughness=[0.5, 0.125], transmission=[0, 1], ior=[1.5, 1.33], color_texture=-1).items():
        assert_allclose(materials[field], expected, atol=1e-6, err_msg=name + field)
END
}

@test "Blender's own meanings of Ka and map_Bump count only in its MTL files" {
    printf '%s\n' 'mtllib a.mtl' 'v 0 0 0' 'usemtl metal' 'f 1 1 1' 'usemtl paint' 'f 1 1 1' >a.obj
    printf '%s\n' '# Blender 3.4.1 MTL File' 'newmtl metal' 'Ns 490' 'Ka 0.8 0.8 0.8' 'illum 3' \
        'newmtl paint' 'Ns 250' 'Ka 1 1 1' 'illum 2' 'map_Bump -bm 0.5 a.ppm' >a.mtl
    echo 'P3 1 1 1  0 0 1' >a.ppm
    python_with_meshes <<'END'
materials = materials_of("a.obj", 2)
for field, expected in dict(metalness=[0.8, 0], roughness=[0.3, 0.5], normal_texture=[-1, 0], normal_scale=[1, 0.5]).items():
    assert_allclose(materials[field], expected, atol=1e-6, err_msg=field)
END
    sed -i 1d a.mtl
    run -0 show_part paint a.obj --size 1x1 out.png
    assert_output 'map_Bump is left out' norm
}

@test "an MTL file's textures are found as it is really written, and take its options" {
    mkdir first second
    printf '%s\n' 'mtllib first\a.mtl empty.mtl second/B.MTL' 'v 0 0 0' 'usemtl b' 'f 1 1 1' >a.obj
    : >empty.mtl
    printf '%s\n' 'newmtl a' 'Kd red' >first/a.mtl
    echo 'P3 2 1 1  1 0 0  1 0 0' >'first/my map.ppm'
    echo 'P3 2 1 1  0 1 0  0 0 1' >'second/my map.ppm'
    local line
    for line in 'Kd 0.2:51,51,51' 'map_Kd -s 0 0 -o 0.25 My Map.PPM  :0,255,0' 'map_kd -s 0 0 0 -o 1.75 0 0 "my map.ppm":0,0,255' \
        $'map_Kd -clamp on -s 0 0 \\\r\n -o -0.25 my map.ppm:0,255,0'; do
        printf '%s\r\n' 'newmtl b' "	${line%:*}" >second/b.mtl
        show_part paint a.obj --strict -q --size 1x1 out.png
        assert_solid out.png "${line##*:}"
    done
    sed -i 's/usemtl b/usemtl a/' a.obj
    run -2 show_part paint a.obj --size 1x1 out.png
    assert_output 'first/a.mtl:2: Kd takes three numbers'
}

@test "a scan keeps colours up to 255, its faces' own texture coordinates, and a first byte of 10" {
    printf '%s\n' 'v 0 0 0 255 0 0' 'v 1 0 0' 'v 0 1 0 0 0 255' 'f 1 2 3' >a.obj
    python_with_meshes <<'END'
assert_allclose(corners_of("a.obj", 3)["color"][:, :3], [[1, 0, 0], [1, 1, 1], [0, 0, 1]], atol=1e-6)
points = np.array([[1 + 10 / 2 ** 23, 0, 0], [0, 1, 0], [0, 0, 1], [2, 2, 2]])
faces, uvs = [[0, 1, 2], [1, 3, 2]], np.arange(12).reshape(2, 6) / 16
for order, name in ("<", "little"), (">", "big"):
    with open("a.ply", "wb") as file:
        file.write(f"ply\nformat binary_{name}_endian 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
                   "element face 2\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n".encode())
        file.write(points.astype(order + "f4").tobytes())
        for face, uv in zip(faces, uvs): file.write(struct.pack(order + "B3iB6f", 3, *face, 6, *uv))
    corners = corners_of("a.ply", 6)
    assert_array_equal(corners["position"][:, :3], points[faces].reshape(6, 3))
    assert_array_equal(corners["uv"], uvs.reshape(6, 2))
END
}

@test "textures lie the right way up, inside the file or beside it, and are decoded as their channel says" {
    printf '%s\n' 'mtllib a.mtl' 'v 0 0 0' 'usemtl a' 'f 1 1 1' >a.obj
    printf '%s\n' 'newmtl a' 'map_Kd C:\Users\me\my map.png' >a.mtl
    python_with_meshes <<'END'
texels = np.random.default_rng(1).integers(0, 256, (2, 4, 4))
Image.fromarray(np.uint8(texels)).save("my map.png")
uvs = np.array([[(x + 0.5) / 4, 1 - (y + 0.5) / 2] for y in range(2) for x in range(4)])
stored = texels.reshape(8, 4) / 255
linear = np.where(stored < 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)[:, :3]
assert_allclose(compute("parts.cl", "looks", 8, mesh="a.obj", uvs=uvs)["color"], linear, atol=1e-5)
for picture in texels, "my%20map.png":
    gltf = Gltf()
    texture = gltf.texture(picture)
    surface = {"baseColorTexture": texture, "metallicRoughnessTexture": texture}
    material = gltf.material([1, 0.5, 1, 0.5], 1, 0.5, [2, 2, 2], surface=surface, emissiveTexture=texture, alphaMode="BLEND")
    gltf.root(mesh=gltf.mesh(material=material, TEXCOORD_0=[[0, 0]] * 3))
    looks = compute("parts.cl", "looks", 8, mesh=gltf.save("a.glb"), uvs=uvs)
    for field, expected in dict(color=linear * [1, 0.5, 1], emission=2 * linear, opacity=stored[:, 3] / 2,
                                metalness=stored[:, 2], roughness=stored[:, 1] / 2).items():
        assert_allclose(looks[field], expected, atol=1e-5, err_msg=field)
END
}

@test "a texture's edges, filter and transform follow glTF's formulas" {
    python_with_meshes <<'END'
random = np.random.default_rng(1)
texels, uvs = random.integers(0, 256, (5, 7, 3)), random.uniform(-2, 3, (300, 2))
edges = {10497: lambda i, size: i % size, 33071: lambda i, size: i.clip(0, size - 1),
         33648: lambda i, size: np.minimum(i % (2 * size), 2 * size - 1 - i % (2 * size))}
for across, down, turn in (10497, 33648, 0), (33071, 10497, 0.4):
    gltf = Gltf()
    texture = gltf.texture(texels, wrapS=across, wrapT=down, magFilter=9728)
    texture["extensions"] = {"KHR_texture_transform": {"offset": [0.2, 0.3], "rotation": turn, "scale": [1.5, 0.5]}}
    gltf.json["extensionsUsed"] = ["KHR_texture_transform"]
    gltf.root(mesh=gltf.mesh(material=gltf.material(surface={"metallicRoughnessTexture": texture}), TEXCOORD_0=[[0, 0]] * 3))
    u, v = 1.5 * uvs[:, 0], 0.5 * (1 - uvs[:, 1])
    u, v = np.cos(turn) * u + np.sin(turn) * v + 0.2, np.cos(turn) * v - np.sin(turn) * u + 0.3
    expected = texels[edges[down](np.floor(5 * v).astype(int), 5), edges[across](np.floor(7 * u).astype(int), 7), 1]
    assert_allclose(compute("parts.cl", "looks", 300, mesh=gltf.save("a.gltf"), uvs=uvs)["roughness"], expected / 255, atol=1e-6)
END
}

@test "the camera is the file's first, and without one it frames the mesh" {
    python_with_meshes <<'END'
lenses = [({"type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 2, "znear": 0.1}}, np.degrees(0.5), 0),
          ({"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2, "znear": 0, "zfar": 9}}, 0, 4)]
for lens, fov, height in lenses:
    gltf = Gltf()
    gltf.root(mesh=gltf.mesh())
    second = gltf.add("nodes", camera=gltf.add("cameras", **lenses[0][0]))
    first = gltf.add("nodes", camera=gltf.add("cameras", **lens), translation=[0, 0, 2])
    gltf.root(children=[first, second], rotation=[0, 0.5 ** 0.5, 0, 0.5 ** 0.5], translation=[1, 2, 3])
    [camera] = compute("parts.cl", "camera", 1, mesh=gltf.save("a.glb"))
    assert_allclose([camera[name] for name in ("position", "forward", "right", "up", "low", "high")],
                    [[3, 2, 3], [-1, 0, 0], [0, 0, -1], [0, 1, 0], [0, 0, 0], [1, 1, 0]], atol=1e-6)
    assert_allclose([camera["fov"], camera["view_height"], camera["is_given"]], [fov, height, 1], atol=1e-4)

points = np.random.default_rng(1).normal(500, 20, (30, 3))
[camera] = compute("parts.cl", "camera", 1, mesh=write_stl("a.stl", points.reshape(10, 3, 3)))
seen = (points - camera["position"]) @ np.array([camera["right"], camera["up"], camera["forward"]]).T
reach = abs(seen[:, :2] / seen[:, 2:]).max() / np.tan(np.radians(camera["fov"] / 2))
assert camera["is_given"] == 0 and seen[:, 2].min() > 0 and 0.85 < reach < 1, reach
END
}

#!/usr/bin/env bats
# Mesh files that are broken, too large or incomplete, and the other files that a mesh names.
# shellcheck disable=SC2154 # start sets pid, out and err
load helpers
load scenes
load processes
load live

# A triangle whose texture has this colour, in three files.
textured_obj() {
    printf '%s\n' 'mtllib a.mtl' 'v 0 0 0' 'v 1 0 0' 'v 0 1 0' 'usemtl a' 'f 1 2 3' >a.obj
    printf '%s\n' 'newmtl a' 'Kd 0 0 1' 'map_Kd a.ppm' >a.mtl
    echo "P3 1 1 1  $1" >a.ppm
}

paint_mesh() {
    show_part paint "$@" --size 2x2
}

# assert_refused MESH TEXT...: and the older picture stays.
assert_refused() {
    echo old >out.png
    run -2 paint_mesh "$1" out.png
    assert_output "$@"
    assert_equal "$(cat out.png)" old
}

@test "a missing texture or MTL file is an error, unless plain colour may stand in" {
    textured_obj '1 0 0'
    rm a.ppm
    assert_refused a.obj 'texture a.ppm is missing' stand-in
    run -0 paint_mesh 'a.obj stand-in' out.png
    assert_output warning 'a.ppm is missing'
    assert_solid out.png 0,0,255
    rm a.mtl
    assert_refused a.obj 'a.mtl is missing'
    # A kernel that takes no materials does not need them.
    show_part corners a.obj --strict --buffer 'results count=3' --over results --save results=out.npy
}

@test "a broken file is refused with its cause" {
    python_with_meshes <<'END'
def fresh():
    gltf = Gltf()
    gltf.root(mesh=gltf.mesh())
    return gltf
whole = open(fresh().save("whole.glb"), "rb").read()
open("cut.glb", "wb").write(whole[:-9])
open("cut.gltf", "wb").write(whole[20:60])
open("cut.stl", "wb").write(open(write_stl("whole.stl", globe(2)), "rb").read()[:-20])
open("wide.gltf", "w", encoding="utf-16").write(open(fresh().save("whole.gltf")).read())
os.remove(fresh().save("lonely.gltf", "gone.bin") and "gone.bin")
changes = dict(old=lambda json: json["asset"].update(version="1.0"),
               packed=lambda json: json.update(extensionsRequired=["EXT_meshopt_compression"]),
               circle=lambda json: json["nodes"][0].update(children=[0]),
               overrun=lambda json: json["accessors"][0].update(count=3000),
               bare=lambda json: json["nodes"][0].pop("mesh"),
               far=lambda json: json["nodes"][0].update(scale=[3e38] * 3, translation=[3e38] * 3))
for name, change in changes.items():
    gltf = fresh()
    change(gltf.json)
    gltf.save(name + ".gltf")
gltf = Gltf()
open("bad.png", "w").write("no picture")
gltf.root(mesh=gltf.mesh(material=gltf.material(surface={"baseColorTexture": gltf.texture("bad.png")}), TEXCOORD_0=[[0, 0]] * 3))
gltf.save("smudged.gltf")
END
    : >empty.ply
    local header='ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n'
    printf '%b' "${header}end_header\n0 0 0\n1 0 0\n0 1 0\n" >cloud.ply
    header+='element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n'
    printf '%b' "$header" >cut.ply
    printf '%b' "${header}0 1 0\n3 0 1 7\n" >stray.ply
    printf '%b' "${header}0 1\n3 0 1 2\n" >short.ply
    printf '%b' "${header}0 1 0\n0\n" >hollow.ply
    printf 'solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n' >text.stl
    assert_refused short.ply 'too few numbers'
    assert_refused hollow.ply 'a face is empty'
    assert_refused text.stl 'ends early'
    assert_refused a.fbx 'a.fbx is no mesh' .glb
    assert_refused cut.glb 'ends early' 'export it again'
    assert_refused cut.gltf 'line 1'
    assert_refused cut.stl 'cannot be read as STL'
    assert_refused cut.ply 'ends early'
    assert_refused stray.ply 'cannot be read as PLY'
    assert_refused cloud.ply 'only points'
    assert_refused empty.ply empty
    assert_refused wide.gltf UTF-16
    assert_refused lonely.gltf gone.bin missing
    assert_refused old.gltf 'not glTF 2'
    assert_refused packed.gltf EXT_meshopt_compression
    assert_refused circle.gltf circle
    assert_refused overrun.gltf 'cannot be read as GLTF'
    assert_refused bare.gltf 'no triangles'
    assert_refused far.gltf 'no finite place'
    assert_refused smudged.gltf bad.png
}

@test "a file past the limits is refused before it is expanded" {
    python_with_meshes <<'END'
gltf = Gltf()
mesh = gltf.mesh(globe(100).reshape(-1, 3))
for _ in range(2501): gltf.root(mesh=mesh)
gltf.save("forest.glb")
gltf = Gltf()
for child in range(500): gltf.add("nodes", **({"children": [child - 1]} if child else {"mesh": gltf.mesh()}))
gltf.root(children=[499])
gltf.save("deep.glb")
END
    printf 'ply\nformat binary_little_endian 1.0\nelement face 2000000000\nend_header\n' >huge.ply
    assert_refused forest.glb '100040000 triangles' 100000000 simplify
    assert_refused deep.glb 'over 500 deep'
    assert_refused huge.ply 100000000 simplify
}

@test "what runcl leaves out of a glTF file gets a warning" {
    python_with_meshes <<'END'
gltf = Gltf()
gltf.root(mesh=gltf.mesh())
gltf.root(mesh=gltf.mesh(), extensions={"KHR_lights_punctual": {"light": 0}})
gltf.json["meshes"][1]["primitives"][0]["mode"] = 0
gltf.json["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 0}]
gltf.json["meshes"][0]["weights"] = [0.5]
gltf.json |= {"extensionsUsed": ["KHR_lights_punctual", "KHR_materials_sheen", "EXT_mesh_gpu_instancing"],
              "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}}
gltf.save("a.gltf")
END
    run -0 paint_mesh a.gltf out.png
    assert_output 'lights are left out' 'points and lines are left out' 'KHR_materials_sheen is left out' \
        EXT_mesh_gpu_instancing 'morph targets'
}

@test "--watch follows the files that a mesh names, even a missing one" {
    textured_obj '1 0 0'
    start --watch "$SCENES/parts.cl" --kernel paint -s mesh=a.obj --size 2x2 out.png
    await_colour 255,0,0
    echo 'P3 1 1 1  0 1 0' >a.ppm
    await_colour 0,255,0
    sed -i s/a.ppm/b.ppm/ a.mtl
    await_error 'b.ppm is missing'
    echo 'P3 1 1 1  1 1 0' >b.ppm
    await_colour 255,255,0
    stop
}

@test "--each takes a folder's meshes, and not their materials and textures" {
    mkdir models
    (cd models && textured_obj '0 1 0')
    runcl --strict "$SCENES/parts.cl" --kernel paint --size 2x2 --each mesh=models '{name}.png'
    assert_solid a.png 0,255,0
}

@test "the files that a mesh names count for a checkpoint and for --embed, and no output replaces them" {
    textured_obj '1 0 0'
    paint_mesh a.obj --embed made.png
    paint_mesh a.obj --samples 2 --checkpoint saved out.png
    runcl --replay made.png again.png
    assert_solid again.png 255,0,0
    echo 'P3 1 1 1  0 1 0' >a.ppm
    run -2 runcl --replay made.png again.png
    assert_output 'a.obj or a file that it names has changed'
    run -2 paint_mesh a.obj --samples 4 --checkpoint saved out.png
    assert_output saved mesh
    run -2 paint_mesh a.obj a.ppm
    assert_equal "$(cat a.ppm)" 'P3 1 1 1  0 1 0'
}

@test "Assimp is loaded only for a file that needs it" {
    printf '%s\n' 'v 0 0 0' 'f 1 1 1' >a.obj
    LD_DEBUG=files LD_DEBUG_OUTPUT=for-obj paint_mesh a.obj out.png
    LD_DEBUG=files LD_DEBUG_OUTPUT=for-glb paint_mesh "$EXAMPLES/data/room.glb" out.png
    grep -q libassimp for-glb.*
    run -1 grep -q libassimp for-obj.*
}

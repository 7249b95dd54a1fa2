# Structs and enums, filled from JSON and laid out by the device's compiler.
load helpers
load arguments

export SOURCE=structs.cl

@test "an array of structs gets the padding of float3" {
    echo '[{}, {"colour": "#ff3300", "kind": 4, "centre": [1, 2, 3], "radius": 0.5}]' >list.json
    shows '2 0.5 1 3 4 1 0.2' spheres -s list=list.json
}

@test "one object is an array of one, and a JSON array fills fields in order" {
    shows '1 9 0 0 0 0 0' spheres -s 'list={"radius": 9}'
    shows '2 2 3 5 6 7 7' spheres -s 'list=[[1], [2, [3, 4, 5], 6, 7]]'
}

@test "a struct by value holds structs, arrays, enums, unions and built-ins" {
    cat >scene.json <<'JSON'
{"id": -3, "camera": {"at": ["width", "height"], "scale": 1.5, "length": 2.5},
 "lights": [{}, {"centre": [7, 8, 9]}], "grid": [[1, 2, 3], [4, 5, 6]], "corner": {"y": -7},
 "material": "GLASS", "bits": 1065353216, "on": true}
JSON
    shows '-3 2 1.5 2.5 8 6 -7 6 1 1' nested -s scene=scene.json
    echo "{\"scene\": $(cat scene.json)}" >preset.json
    shows '-3 2 1.5 2.5 8 6 -7 6 1 1' nested --preset preset.json
}

@test "packed and aligned attributes are honoured" {
    shows '1 2.5 3 1 5' attributes -s 'tight=[{}, {"tag": 1, "value": 2.5, "tail": 3}]' \
        -s 'loose=[{}, {"first": true, "far": 5}]'
}

@test "a struct needs no typedef, and an enum takes a name or a number" {
    local points=(-s 'points=[[1, 2], [3, 4]]' -s 'origin={"x": 5, "y": 6}')
    shows '3 4 5 6 -1' tags "${points[@]}" -s material=HOLE
    shows '3 4 5 6 2' tags "${points[@]}" -s material=2
    refuses "did you mean 'MIRROR'?" tags "${points[@]}" -s material=MIROR
}

@test "a field can be set by itself, over the whole struct's value" {
    local rest=(-s 'points=[[1, 2], [3, 4]]' -s material=2)
    shows '3 4 0 7 2' tags "${rest[@]}" -s origin.y=7
    shows '3 4 9 6 2' tags "${rest[@]}" -s 'origin={"x": "height", "y": 6}' -s origin.x=width --size 9x2
    refuses "outside its range" tags "${rest[@]}" --param 'origin.x=5 range=0:1'
    refuses "origin.z" tags "${rest[@]}" -s origin.x=1 -s origin.z=1
}

@test "fields and typedefs follow #ifdef" {
    shows '200 3 8' variant -s 'items=[{}, {"index": 200, "last": 3}]'
    refuses "no field 'extra'" variant -s 'items=[{"extra": 1}]'
    shows '70000 3 16' variant -D WIDE -s 'items=[{}, {"index": 70000, "extra": 1, "last": 3}]'
}

@test "a later macro may have a field's name" {
    shows '2 3' shadowed -s 'grid={"spacing": 1, "gap": 2}'
}

@test "a mistake is named by its file and its place" {
    echo '[{}, {"raduis": 1}]' >list.json
    refuses "list.json: element 1: the struct has no field 'raduis'; did you mean 'radius'?" spheres -s list=list.json
    refuses 'field lights: item 1: field kind: 300 does not fit uchar' nested -s 'scene={"lights": [{}, {"kind": 300}]}'
    refuses '3 values are given, but the array holds 2' nested -s 'scene={"lights": [{}, {}, {}]}'
    refuses 'a struct is due here' nested -s scene=1
    refuses 'double quotes' nested -s 'scene={id: 1}'
    refuses "--set 'scene={\"id\": ...}'" nested
    printf '[{},\n{"radius": 1,}]' >list.json
    refuses 'list.json:2:' spheres -s list=list.json
}

@test "a mesh fills triangles, and no other struct" {
    printf 'v 1 0 0\nv 2 0 0\nv 2 3 0\nv 1 3 0\nv 0 0 4\nf 1 2 3\nf 1 2 5\nf 1 4 5\nf 2 3 5\n' >mesh.obj
    shows '4 1 2 3 4' triangles -s mesh=mesh.obj
    refuses "a mesh has nothing for the field 'colour' of Sphere*" spheres -s list=mesh.obj
}

@test "rows of a .npy file fill the fields in order, and a .bin file is taken as it is" {
    write_npy rows.npy '|u1' '2, 8' '\0\0\0\0\0\0\0\0\x01\x02\x03\x04\x05\x06\x07\x08'
    shows '2 1 2 4 5 6 7' spheres -s list=rows.npy
    printf '\0\0\0\0\x03\0\x04\0' >points.bin
    shows '3 4' tags -s points=points.bin -s 'origin={}' -s material=0
}

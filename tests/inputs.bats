# Pointers, images and samplers that are given lists and files. input_formats.bats tests the decoders.
load helpers
load arguments

export SOURCE=inputs.cl

setup() {
    common_setup
    printf 'P3 2 2 255  0 51 102  255 204 153  51 0 0  102 0 255\n' >photo.ppm
}

@test "a pointer takes a list, or JSON whose nesting gives its extent" {
    shows '3 3 1 1 0.5 -2' numbers -s data=0.5,-2,3
    shows '2 2 1 1 16 1' numbers -s 'data=0x10, 1.0f'
    shows '6 3 2 1 1 2' numbers -s 'data=[[1, 2, 3], [4, 5, 6]]'
    shows '4 2 1 2 1 2' numbers -s 'data=[[[1, 2]], [[3, 4]]]'
    shows '0 0 1 1 -1 -1' numbers -s 'data=[]'
    refuses 'rows differ in length' numbers -s 'data=[[1, 2], [3]]'
    refuses 'element 1: 256 does not fit uchar' bytes -s data=1,256
}

@test "vectors come from rows, a flat list or colours" {
    shows '2 1 3 4 5' points -s 'data=[[1, 2, 3], [4, 5, 6]]'
    shows '2 1 3 4 5' points -s data=1,2,3,4,5,6
    shows '2 1 0 0 0.2' points -s 'data=#f00,#030'
    refuses 'float3 takes 3 numbers, not 4' points -s data=1,2,3,4
}

@test "a preset feeds parallel arrays, and names files beside itself" {
    mkdir scene
    echo '[1, 2.5, 3]' >scene/radius.json
    echo '{"radius": "radius.json", "colour": ["#000", [0.1, 0.2, 0.3, 0.4]]}' >scene/preset.json
    shows '3 2.5 0.1 0.3 0.4' parallel --preset scene/preset.json
}

@test "a .npy file is converted to the declared type" {
    write_npy rows.npy '<i2' '2, 3' '\xff\xff\x02\0\x03\0\x04\0\x05\0\x06\0'
    shows '6 3 2 1 -1 2' numbers -s data=rows.npy
    shows '2 -1 3 4 5' points -s data=rows.npy
    refuses 'element 0 holds -1, which does not fit uchar' bytes -s data=rows.npy
    write_npy fives.npy '|u1' '3, 5' 'abcdefghijklmno'
    refuses 'in rows of 5, do not fill elements of float3*' points -s data=fives.npy
}

@test "a .npy picture in a pointer to colours is opaque and gives the size, and a list of triangles is no picture" {
    runcl -q --size 7x3 "$EXAMPLES/gradient.cl" photo.npy
    runcl -q "$EXAMPLES/grayscale.cl" -s photo=photo.npy -s amount=0 --alpha out.png
    assert_size out.png 7x3
    assert_pixel out.png 0,0 18,43,237,255 1
    runcl -q --size 3x9 "$EXAMPLES/gradient.cl" triangles.npy
    runcl -q "$KERNELS/inputs.cl" out.png --kernel points -s data=triangles.npy
    assert_size out.png 640x480
}

@test "a raw file is the elements themselves, or numbers of its type=" {
    printf '\0\0\x80\x3f\0\0\0\x40' >two.bin
    shows '2 2 1 1 1 2' numbers -s data=two.bin
    shows '4 2 2 1 0 16256' numbers --input 'data=two.bin type=u16 size=2x2'
    refuses 'two.bin: its 8 bytes are no whole number of 16' points -s data=two.bin
}

@test "a mesh is three vertices a triangle" {
    printf 'v 1 0 2\nv 2 0 0\nv 3 4 0\nf 1 2 3\n' >mesh.obj
    shows '3 1 2 3 4' points -s data=mesh.obj
    shows '9 3 3 1 1 0' numbers -s data=mesh.obj
}

@test "a picture in a pointer is laid out as an output of that type" {
    shows '4 2 2 1 0 0.2' numbers -s data=photo.ppm
    shows '4 0 0.4 0.4 0' points -s data=photo.ppm
    shows '4 0 51 102 255' bytes -s data=photo.ppm
    shows '4 102 51 0 255' bytes --input 'data=photo.ppm layout=bgra'
    printf 'P2 4 1 255  9 8 7 6\n' >gray.pgm
    shows '4 9 8 7 6' bytes -s 'data=gray.pgm layout=gray' --size 8x2
}

@test "a picture passes unchanged through a pointer or an image of integers" {
    local kernel
    for kernel in copy copy_image; do
        runcl -q "$KERNELS/inputs.cl" out.png --kernel "$kernel" -s photo=photo.ppm
        assert_near "$(pngprobe pixels out.png | cut -d, -f3-)" "$(cut -d' ' -f5- photo.ppm)"
    done
    printf 'P3 2 1 65535  1 2 3  65534 257 40000\n' >deep.ppm
    runcl -q "$KERNELS/inputs.cl" out.png --kernel copy_image -s photo=deep.ppm --depth 16
    assert_pixel out.png 1,0 65534,257,40000
}

@test "the first picture gives the size, or its proportions" {
    runcl -q "$KERNELS/inputs.cl" out.png --kernel copy_image -s photo=photo.ppm -w 10
    assert_size out.png 10x10
}

@test "a kernel may work in place" {
    runcl -q "$KERNELS/inputs.cl" out.png --kernel invert -s photo=photo.ppm
    assert_pixel out.png 0,0 255,204,153
    assert_pixel out.png 1,1 153,255,0
    refuses "'photo' is the picture too" invert -s photo=photo.ppm --size 3x3
}

@test "an image is read as floats, as integers, or as linear light" {
    shows '1 0.8 0.6 1' texel -s photo=photo.ppm -s at=1,0
    shows '255 204 153 102' integer_texel -s photo=photo.ppm
    WITHIN=0.0001 shows '1 0.60383 0.31855 1' texel --input 'photo=photo.ppm linear' -s at=1,0
    shows '1 0.8 0.6 1' texel --input 'photo=photo.ppm linear' -s 'photo=photo.ppm linear=no' -s at=1,0
    write_npy signed.npy '<i2' '1, 2' '\0\0\xfe\xff'
    shows -2 signed_texel -s photo=signed.npy --size 4x4
}

@test "a sampler is nearest, clamped and in pixels, unless its words say otherwise" {
    local photo=(texel -s photo=photo.ppm)
    shows '1 0.8' "${photo[@]}" -s at=7.9,-3
    WITHIN=0.004 shows '0.5 0.5' "${photo[@]}" -s at=1,0.5 -s sampler=linear
    shows '0 0 0 0' "${photo[@]}" -s at=7,0 -s sampler=border
    shows '0.4 0 1' "${photo[@]}" -s at=0.6,0.6 -s sampler=normalized
    shows '0 0.2' "${photo[@]}" -s at=1.2,0.2 -s sampler=repeat,normalized
    shows '1 0.8' "${photo[@]}" -s at=1.2,0.2 -s sampler=mirror,normalized
    refuses "add ',normalized'" "${photo[@]}" -s at=0 -s sampler=repeat
    refuses "unknown word 'cubic'" "${photo[@]}" -s at=0 -s sampler=cubic
}

@test "a volume comes from .npy, or from a raw file with size= and type=" {
    local voxels='\0\0\0\0\0\0\0\0\0\0\0\x33'
    printf '%b' "$voxels" >fog.raw
    write_npy fog.npy '|u1' '2, 2, 3' "$voxels"
    shows '3 2 2 0.2' voxel -s fog=fog.npy
    shows '3 2 2 0.2' voxel --input 'fog=fog.raw size=3x2x2 type=u8'
    refuses 'size=64x64x64 type=u8' voxel -s fog=fog.raw
    refuses 'it has 12 bytes, where size= and type= call for 16' voxel --input 'fog=fog.raw size=2x2x2 type=u16'
    refuses 'an image3d_t takes a .npy file' voxel -s fog=photo.ppm
}

@test "a missing, wrong or oversized input is refused by name" {
    refuses 'add --set data=FILE' numbers
    refuses 'cannot read nothing.npy' numbers -s data=nothing.npy
    echo hello >notes.txt
    refuses 'a pointer also takes .npy' numbers -s data=notes.txt
    write_npy huge.npy '<f4' '100000, 100000' abcd
    refuses huge.npy numbers -s data=huge.npy
    truncate -s 512M large.bin
    refuses "declare it 'global const'" points -s data=large.bin
}

@test "a mesh fills no other fields with its corners" {
    printf 'v 1 2 3\nv 4 5 6\nv 7 8 0\nvn 0 0 1\nf 1//1 2//1 3//1\n' >one.obj
    echo 'typedef struct { float3 FIELDS; } Part;
        kernel void render(global const Part *mesh, global float3 *out) { out[0] = ((global const float3 *)mesh)[1]; }' >part.cl
    run -2 runcl --size 1x1 -s mesh=one.obj <(sed s/FIELDS/place,nrm,albedo/ part.cl) out.raw
    assert_output "nothing for the field 'nrm'"
    run -1 runcl --strict --size 1x1 -s mesh=one.obj <(sed s/FIELDS/origin,e1,e2/ part.cl) out.raw
    assert_output "get the three corners"
    run -0 runcl --strict --size 1x1 -s mesh=one.obj <(sed s/FIELDS/v0,v1,v2/ part.cl) out.raw
    assert_floats out.raw "4 5 6"
}

@test "linear is refused where it could do nothing" {
    echo 'kernel void render(global const uchar *data, global float3 *out) { out[0] = data[0]; }' >first.cl
    printf '\x80' >levels.bin
    for value in levels.bin 128,0; do
        run -2 runcl --size 1x1 first.cl -s "data=$value linear" out.raw
        assert_output "'linear'" linear=no
    done
}

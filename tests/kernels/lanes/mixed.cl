// One pass that lanes cannot take, between two that they can.
#pragma runcl layout gray
#pragma runcl size 16x8
#pragma runcl buffer squares count=128
#pragma runcl buffer mirrored count=128
#pragma runcl pass square over=squares
#pragma runcl pass mirror over=mirrored local=32

kernel void square(global int *squares) {
    int i = get_global_id(0);
    squares[i] = i * i;
}

kernel void mirror(global const int *squares, global int *mirrored) {
    local int shared[32];
    shared[get_local_id(0)] = squares[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    mirrored[get_global_id(0)] = shared[31 - get_local_id(0)];
}

kernel void render(global const int *mirrored, global float *out) {
    out[get_global_id(0)] = mirrored[get_global_id(0)];
}

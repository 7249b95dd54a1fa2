// Entry kernels that take a photo in each of the usual ways.
kernel void floats(global const float4 *photo, global float4 *out) {
    size_t i = get_global_id(0);
    out[i] = (float4)(1 - photo[i].xyz, photo[i].w);
}

kernel void triples(global const float *photo, global float *out) {
    size_t i = get_global_id(0);
    vstore3(vload3(i, photo), i, out);
}

kernel void bytes(global const uchar4 *photo, global uchar4 *out) {
    out[get_global_id(0)] = photo[get_global_id(0)];
}

kernel void texels(read_only image2d_t photo, write_only image2d_t out) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, p, read_imagef(photo, p));
}

kernel void in_place(global float3 *photo) {
    photo[get_global_id(0)] *= 0.5f;
}

// Red counts this file's frames so far.
kernel void counts(global const float3 *photo, global float *tally, global float3 *out) {
    size_t i = get_global_id(0);
    out[i] = (float3)(++tally[i] / 255, photo[i].yz);
}

kernel void divides(global const float3 *photo, global float3 *out) {
    out[get_global_id(0)] = photo[get_global_id(0)] / photo[get_global_id(0)];
}

typedef struct {
    float level;
} Scene;

kernel void flat(Scene scene, global float3 *out) {
    out[get_global_id(0)] = scene.level;
}

// Never ends for a photo whose first pixel has no blue.
kernel void sticks(global volatile uchar4 *photo, global float3 *out) {
    while (photo[0].z == 0) out[get_global_id(0)] += 1;
}

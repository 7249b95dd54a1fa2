// Green, until `trouble` makes it hang, give a NaN, or crash at frame 3.
#pragma runcl size 8x6
#pragma runcl param trouble=0 range=0:3
#pragma runcl param gain=1
kernel void render(volatile global float *out, int trouble, float gain, int frame) {
    size_t i = get_global_id(0);
    while (trouble == 1) out[3 * i] += 1;
    out[3 * i] = trouble == 2 && i == 10 ? NAN : 0;
    out[3 * i + 1] = gain;
    out[trouble == 3 && frame == 3 ? (i + 1) * 100000000000ul : 3 * i + 2] = 0;
}

// One row: the count of the numbers, then the numbers.
#pragma runcl layout gray
#pragma runcl size 200x1
kernel void render(global const float *numbers, int numbers_count, global float *out) {
    int i = get_global_id(0);
    if (i <= numbers_count) out[i] = i ? numbers[i - 1] : numbers_count;
}

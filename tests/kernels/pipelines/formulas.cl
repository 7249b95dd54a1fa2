kernel void keep(int whole, float real, global float *kept) {
    kept[0] = whole;
    kept[1] = real;
}

kernel void append(int value, int iteration, global int *list) {
    list[iteration] = value;
}

kernel void extremes(global const float *data, int data_count, global float2 *range) {
    *range = data[0];
    for (int i = 1; i < data_count; i++) *range = (float2)(fmin(range->x, data[i]), fmax(range->y, data[i]));
}

kernel void stretch(global const float *data, float least, float span, global float *kept) {
    kept[get_global_id(0)] = (data[get_global_id(0)] - least) / span;
}

kernel void mark(global float *kept, int kept_width) {
    kept[get_global_id(1) * kept_width + get_global_id(0)] += 1 + get_global_offset(0);
}

kernel void measure(global const float *src, int src_count, global float *kept) {
    kept[0] = src_count;
}

kernel void tiles(global float *kept) {
    kept[get_group_id(0) * 4 + get_local_id(0)] = 1;
}

kernel void reverse(global const float *data_prev, global float *data) {
    data[get_global_id(0)] = data_prev[3 - get_global_id(0)];
}

kernel void take(global const float *data_prev, global float *kept) {
    kept[get_global_id(0)] = data_prev[get_global_id(0)];
}

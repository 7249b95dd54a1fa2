// The mean of each of a picture's 4x3 regions.
#pragma runcl size 4x3

kernel void render(int width, int height, global float3 *out, global const float3 *picture, int picture_width,
                   int picture_height) {
    int column = get_global_id(0), row = get_global_id(1), across = picture_width / width,
        down = picture_height / height;
    float3 sum = 0;
    for (int y = row * down; y < (row + 1) * down; y++)
        for (int x = column * across; x < (column + 1) * across; x++) sum += picture[y * picture_width + x];
    out[row * width + column] = sum / (across * down);
}

// FUNCTION of each number of an input.
kernel void render(global const float *numbers, global float *results) {
    float x = numbers[get_global_id(0)];
    results[get_global_id(0)] = FUNCTION;
}

#pragma runcl buffer results count=numbers_count
#pragma runcl over results

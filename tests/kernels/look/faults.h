static float fetch(global const float *from, int index) {
    return from[index];
}

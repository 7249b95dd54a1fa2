// Adds one sample to the mean of a buffer, number by number. The host defines SUM, which is float or double.
kernel void follow(global const FROM *restrict sample, global SUM *restrict sums, global SUM *restrict means,
                   ulong count, int samples) {
    size_t i = get_global_id(0);
    if (i >= count) return;
#ifdef FROM_HALF
    SUM term = vload_half(i, (global const half *)sample);
#else
    SUM term = sample[i];
#endif

    // Kahan's sum. An infinity, such as the depth of the sky, has no low part.
    SUM high = samples > 1 ? sums[2 * i] : 0;
    SUM step = term + (samples > 1 ? sums[2 * i + 1] : 0);
    SUM sum = high + step;
    sums[2 * i] = sum;
    sums[2 * i + 1] = isfinite(sum) ? step - (sum - high) : 0;
    means[i] = sum / samples;
}

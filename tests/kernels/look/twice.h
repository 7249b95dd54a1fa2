static float3 twice(float3 value) {
    return TRACE(2 * value);
}

kernel void count(global uint *numbers) {
    uint i = get_global_id(0);
    numbers[i] = i * 2654435761u;
}

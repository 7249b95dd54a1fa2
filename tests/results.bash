# Shared by the tests of --save and --expect NAME=FILE.
load formats

export RESULTS=$ROOT/tests/kernels/results

# numbers OPTION...: fills buffers of many types by formulas.
numbers() {
    runcl -q "$RESULTS/numbers.cl" "$@"
}

# bodies OPTION...: fills buffers of structs.
bodies() {
    runcl -q "$RESULTS/bodies.cl" "$@"
}

# scene OPTION...: draws a picture and some buffers beside it.
scene() {
    runcl -q "$RESULTS/scene.cl" "$@"
}

# The same Python as python_with_numpy runs, in which `bodies` is what bodies.cl makes, with NumPy's default
# types and the fields in another order.
python_with_bodies() {
    {
        cat <<'END'
bodies = np.zeros(5, [('id', int), ('tail', [('y', int), ('x', int)], 2), ('mass', float), ('kind', int),
                      ('position', float, 3), ('shape', int, (2, 3)), ('path', float, (2, 3)), ('bits', int)])
for i, body in enumerate(bodies):
    body['id'], body['mass'], body['kind'], body['bits'] = 2**60 + i, i / 2, 5, 0x3f800000
    body['position'] = i, i + 1, i + 2
    body['path'] = [1, 2, i], [4, 5, -i]
    body['shape'] = np.arange(6).reshape(2, 3) * i
    body['tail'] = [(i, 7), (-i, 8)]
END
        cat
    } | python_with_numpy
}

#!/usr/bin/env bats
# --expect NAME=FILE.npy: buffers against references that NumPy made.
load results

@test "integers must match in all 64 bits, whatever the tolerance" {
    python_with_numpy <<'END'
longs = np.uint64(2**64 - 1) - np.arange(6, dtype='u8')
np.save('good', longs)
longs[[2, 4]] -= np.uint64(1)
np.save('bad', longs)
END
    run -0 numbers --expect longs=good.npy
    assert_output "good.npy: matches 'longs': 0 of 6 values differ"
    run -1 numbers --expect longs=bad.npy --tolerance 5
    assert_output "2 of 6 values differ; first longs[2] is 18446744073709551613, expected 18446744073709551612"
}

@test "references of other types are compared by value" {
    python_with_numpy <<'END'
i = np.arange(6)
np.save('words', i * 2654435761 % 2**32)
np.save('bytes', np.asfortranarray([i, -i], '>f8'))
np.save('halves', i / 4)
np.save('points', np.stack([i, i + 0.5, -i], 1))
np.save('pairs', np.stack([i * 0.1, 1000 * i], 1))
np.save('triangles', [[[k, corner, -1] for corner in range(3)] for k in i])
np.save('wrapped', (i * 2654435761).astype('i4'))
END
    for name in words bytes halves points pairs triangles; do expectations+=(--expect "$name=$name.npy"); done
    run -0 numbers "${expectations[@]}"
    assert_equal "$(grep -c matches <<<"$output")" 6
    run -1 numbers --expect words=wrapped.npy
    assert_output "words[1] is 2654435761, expected -1640531535"
}

@test "the tolerance is absolute up to 1, and relative above" {
    numbers --save pairs=exact.npy
    python_with_numpy <<'END'
for name, place, change in [('small-in', 0, 0.9e-5), ('small-out', 0, 1.1e-5), ('large-in', 1, 0.019),
                            ('large-out', 1, 0.021)]:
    pairs = np.load('exact.npy').astype(float)
    pairs[2, place] += change
    np.save(name, pairs)
END
    numbers --expect pairs=small-in.npy --expect pairs=large-in.npy
    run -1 numbers --expect pairs=small-out.npy --expect pairs=large-out.npy
    assert_output "pairs[2, 0] is 0.2, expected 0.200011" "pairs[2, 1] is 2000, expected 2000.021" \
        "largest difference 0.021, tolerance 1e-05"
    numbers --expect pairs=large-out.npy --tolerance 2e-5
    numbers --expect pairs=exact.npy --tolerance 0
    run -1 numbers --expect pairs=small-in.npy --tolerance 0
}

@test "NaN matches only NaN, and an infinity only itself" {
    python_with_numpy <<'END'
np.save('good', [np.nan, np.inf, -np.inf, 0])
np.save('bad', [0, -np.inf, -1e300, np.nan])
np.save('infinite', [np.nan, np.inf, -np.inf, np.inf])
END
    numbers --expect odd=good.npy --tolerance 0
    run -1 numbers --expect odd=bad.npy --expect odd=infinite.npy --tolerance 1e9
    assert_output "4 of 4 values differ; first odd[0] is nan, expected 0" "odd[3] is -0, expected inf"
}

@test "records are compared field by field, without their padding" {
    bodies --save bodies=saved.npy
    python_with_bodies <<'END'
np.save('good', bodies)
saved = np.load('saved.npy')
saved['path'][..., 3] = 123
saved.view('u1').reshape(5, -1)[:, 4:16] = 0
np.save('padding', saved)
bodies['path'][4, 1, 2] = 9
np.save('path', bodies)
bodies['tail']['x'][3, 1] = 9
np.save('tail', bodies)
np.save('fewer', bodies[['id', 'mass']].astype([('id', int), ('mass', float)]))
np.save('plain', np.zeros(5))
END
    bodies --expect bodies=good.npy --expect bodies=saved.npy --expect bodies=padding.npy --tolerance 0
    run -1 bodies --expect bodies=path.npy --expect bodies=tail.npy --expect bodies=fewer.npy \
        --expect bodies=plain.npy
    assert_output "1 of 115 values differ; first bodies[4].path[1][2] is -4, expected 9" \
        "2 of 115 values differ; first bodies[3].tail[1].x is 8, expected 9" \
        "lack the struct's field 'position'" "it holds plain numbers"
}

@test "joined axes pass, and a transposed shape or another count fails" {
    numbers --save volume=volume.npy
    python_with_numpy <<'END'
volume = np.load('volume.npy')
np.save('flat', volume.ravel())
np.save('rows', volume.reshape(6, 6))
np.save('split', volume.reshape(3, 2, 2, 3, 1))
np.save('turned', volume.reshape(2, 3, 6))
np.save('short', volume[:2])
END
    numbers --expect volume=flat.npy --expect volume=rows.npy --expect volume=split.npy
    run -1 numbers --expect volume=turned.npy
    assert_output "the shape (2, 3, 6), and the buffer has (3, 2, 6); transpose"
    run -1 numbers --expect volume=short.npy
    assert_output "the shape (2, 2, 6)" "the same count"
}

@test "a difference is found in any piece of a large buffer, mapped or copied" {
    python_with_numpy <<'END'
words = (np.arange(3000001) * 2654435761).astype('u4')
words[[1500000, -1]] += 1
np.save('words', words)
END
    for transfer in '' copy; do
        RUNCL_TRANSFER=$transfer run -1 numbers -s n=3000001 --expect words=words.npy
        assert_output "2 of 3000001 values differ; first words[1500000] is"
    done
}

@test "each frame has its numbered reference, or all have the same" {
    numbers --frames 3 --save 'words=w%d.npy'
    run -0 numbers --frames 3 --expect 'words=w%d.npy'
    assert_output "w0.npy: matches" "w2.npy: matches"
    run -1 numbers --frames 3 --expect words=w0.npy --save 'words=got%d.npy'
    assert_output "differs from 'words' in frame 2" "2 of 3 frames differ"
    cmp got2.npy w2.npy
}

@test "a mean is compared, beside a picture, and a failure still writes the outputs" {
    scene --samples 4 reference.png
    python_with_numpy <<<"np.save('mean', np.full((8, 16), 1.5))"
    run -0 scene --samples 4 --expect 'hits=mean.npy mean' --expect reference.png
    assert_output "mean.npy: matches" "reference.png: matches"
    run -1 scene --samples 4 --expect hits=mean.npy --expect reference.png --save hits=got.npy out.png
    assert_output "hits[0, 0] is 3, expected 1.5" "reference.png: matches"
    assert_same_picture out.png reference.png
    [ -s got.npy ]
    run -1 scene --expect hits=mean.npy --expect reference.png
    assert_output "reference.png: the picture differs" "mean.npy: the buffer 'hits' differs"
}

@test "--json gives each comparison" {
    numbers --save points=good.npy
    python_with_numpy <<'END'
points = np.load('good.npy')
points[5, 1] = 6
np.save('bad', points)
END
    run -1 --separate-stderr numbers --json --expect points=good.npy --expect points=bad.npy \
        --expect words=good.npy
    echo "$output" >report.json
    python_with_numpy <<'END'
import json
report = json.load(open('report.json'))
good, bad, misfit = report['comparisons']
assert report['status'] == 1 and good['passed'] and good['first'] is None
assert bad == dict(buffer='points', reference='bad.npy', passed=False, frame=0, differing_frames=1, values=18,
                   differing_values=1, tolerance=1e-5, largest_difference=0.5,
                   first=dict(index=[5, 1], field=None, value='5.5', expected='6')), bad
assert not misfit['passed'] and 'shape (6, 3)' in misfit['error']
END
}

@test "a reference that cannot be used is found before any frame is rendered" {
    numbers --frames 2 --save 'words=w%d.npy'
    run -2 numbers --expect words=missing.npy --save words=got.npy
    assert_output "cannot read missing.npy"
    head -c 140 w1.npy >w2.npy
    run -2 numbers --frames 3 --expect 'words=w%d.npy' --save 'words=got%d.npy'
    assert_output "w2.npy" "cut short"
    assert_empty "$(find . -name 'got*')"
    run -2 numbers --expect words=w0.npy --save words=w0.npy
    assert_output "would destroy it"
    run -2 numbers --expect word=w0.npy
    assert_output "'word'"
    for reference in words=w.bin 'words=w.bin mean' 'words=w%d.bin'; do
        run -2 numbers --expect "$reference"
        assert_output "references for buffers are .npy"
    done
}

@test "the manual's test of a prefix sum passes, and fails for a wrong kernel" {
    require_python
    awk '/^```c/ { file = "scan.cl"; next } /^```bash/ { file = "scan.sh"; next } /^```/ { file = "" }
        file { print > file }' "$ROOT/docs/results.md"
    sed -i "s/^@test .*/example() {/; s|python3|$PYTHON|" scan.sh
    run -0 bash -ec '. ./scan.sh; example'
    assert_output "matches 'sums'"
    sed -i 's/i >= step/i > step/' scan.cl
    run -1 bash -ec '. ./scan.sh; example'
    assert_output "first sums[1] is"
}

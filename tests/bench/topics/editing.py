"""What a new value costs in a long source, and what an edit costs with struct arguments."""

import time
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Entrant, Trial, Word, benchmark
from table import Figure, Row, faster, within
from topics.live import serving

FIVE_LINES = """#pragma runcl param gain=1 range=0:2
kernel void render(int width, int height, global float4 *out, float gain) {
    int i = get_global_id(0);
    out[i] = gain * (float4)((float)(i % width) / width, (float)(i / width) / height, 0.5f, 1);
}
"""
HELPER = """#define SCALE_{0} {0}.5f
static float helper_{0}(float x, float y) {{
    float distance = sqrt(x * x + y * y) * SCALE_{0};
    return distance > 1 ? sin(distance) : mix(x, y, distance);
}}
"""
WITH_STRUCT = """#pragma runcl set light={{"gain": 1, "tint": [1, 0.5, 0.2]}}
typedef struct {{ float gain; float3 tint; }} Light;
kernel void render(global float4 *out, Light light) {{
    out[get_global_id(0)] = (float4)(light.gain * light.tint, {code});
}}
"""
WITH_NUMBERS = """#pragma runcl set gain=1
#pragma runcl set tint=1,0.5,0.2
kernel void render(global float4 *out, float gain, float3 tint) {{
    out[get_global_id(0)] = (float4)(gain * tint, {code});
}}
"""
SAME = 1.1  # what counts as the same cost


def short_and_long(bench: Bench) -> tuple[Path, Path]:
    helpers = "".join(HELPER.format(number) for number in range(599))
    return bench.write("short.cl", FIVE_LINES), bench.write("long.cl", helpers + FIVE_LINES)


def sweep_cell(bench: Bench, program: Word, source: Path, warm: list[Word]) -> Trial:
    """What a cell adds, so without reading the source and loading its program, which happen once."""
    few, many = 4, 404

    def sweep(cells: int) -> float:
        return bench.run(program, *warm, "--size", "32x32", "--sweep", f"gain=0:2:{cells}", source,
                         "sheet.png").milliseconds
    return lambda: (sweep(many) - sweep(few)) / (many - few)


@benchmark("cpu", "gpu")
def source_length(bench: Bench) -> Iterator[Row]:
    short, long = short_and_long(bench)
    with bench.warm_worker() as (warm, option):
        ours, theirs = warm.compare(Entrant("", sweep_cell(warm, "runcl", long, option)),
                                    Entrant("runcl, 5 lines", sweep_cell(warm, "runcl", short, option)),
                                    runs=15)
        work = "a sweep's cell, 32x32, source of 3,000 lines"
        yield within(work, ours, theirs, SAME)
        if bench.baseline:
            earlier = Entrant("the earlier runcl", sweep_cell(warm, bench.baseline, long, option))
            yield faster(work, ours, warm.compare(earlier, runs=3)[0])

    work = "a slider's step, 64x64, source of 3,000 lines, beyond the kernel"
    with serving(bench, "64x64", source=long) as page, serving(bench, "64x64", source=short) as short_page:
        ours, theirs = bench.compare(Entrant("", page.slide), Entrant("runcl, 5 lines", short_page.slide),
                                     runs=201)
        yield within(work, ours, theirs, SAME)
    if bench.baseline:
        with serving(bench, "64x64", bench.baseline, long) as page:
            yield faster(work, ours, Figure(bench.race(page.slide, runs=51)[0], who="the earlier runcl"))


def edited(bench: Bench, program: Word, source: str) -> Trial:
    """A run of code that no cache has seen."""
    def trial() -> float:
        kernel = bench.write("edited.cl", source.format(code=time.time_ns() % 10**7))
        return bench.run(program, "--size", "64x64", kernel, "out.png").milliseconds
    return trial


@benchmark("cpu", "gpu")
def struct_edit(bench: Bench) -> Iterator[Row]:
    work = "an edit of a kernel with a struct argument, cold"
    entrants = [Entrant("", edited(bench, "runcl", WITH_STRUCT)),
                Entrant("runcl, with numbers in its place", edited(bench, "runcl", WITH_NUMBERS))]
    if bench.baseline:
        entrants.append(Entrant("the earlier runcl", edited(bench, bench.baseline, WITH_STRUCT)))
    ours, with_numbers, *earlier = bench.compare(*entrants, runs=15)
    yield within(work, ours, with_numbers, SAME)
    for theirs in earlier:
        yield faster(work, ours, theirs)

"""One ray marcher in OpenCL C and in GLSL, beside Mesa's llvmpipe."""

from collections.abc import Iterator

from harness import CORES, YARDSTICK, Bench, CommandFailed, Entrant, Missing, Word, benchmark
from peers.hosts import still
from table import Row, faster

NO_SUCH_RENDERER = 3
LEAST_PSNR = 40  # a few rays at edges round the other way


@benchmark("cpu")
def llvmpipe(bench: Bench) -> Iterator[Row]:
    """llvmpipe always has lanes; runcl is also shown without."""
    size, kernel = "1920x1080", YARDSTICK / "march.cl"
    glref: list[Word] = [bench.program("glref"), "llvmpipe", *size.split("x"), YARDSTICK / "march.glsl",
                         "gl.png"]
    try:
        bench.run(*glref)
    except CommandFailed as error:
        raise Missing("llvmpipe") if error.status == NO_SUCH_RENDERER else error

    def drawing(*options: str) -> Entrant:
        return Entrant("", bench.device_time(None, "--size", size, *options, kernel, "out.png"))

    peer = f"llvmpipe on march.glsl, {CORES} cores"
    warm_peer = Entrant(f"{peer}, warm", bench.self_timed(*glref, 5))
    plain, with_lanes, theirs = bench.compare(drawing(), drawing("--lanes"), warm_peer, runs=3)
    if bench.psnr("out.png", "gl.png") < LEAST_PSNR:
        raise CommandFailed("llvmpipe draws another picture")
    yield faster(f"march, {size}, drawing alone", plain, theirs)
    yield faster(f"march, {size}, drawing alone, `--lanes`", with_lanes, theirs, 1)

    cold = Entrant(f"{peer}, cold, libpng level 1 on one thread", bench.until_written(*glref), "gl.png")
    ours, theirs = bench.compare(still(bench, kernel, size, "--lanes"), cold, runs=3)
    yield faster(f"march, {size}, cold, `--lanes`", ours, theirs, 1)

"""--each: a folder of photos."""

from collections.abc import Iterator
from contextlib import ExitStack

from harness import CORES, EXAMPLES, PEERS, Bench, CommandFailed, Entrant, Word, benchmark, clock
from table import Row, faster, within

PILLOW = PEERS / "pillow_photos.py"
SAME_PICTURE_DB = 35


def make_photos(bench: Bench, count: int, *output_folders: str) -> list[str]:
    bench.run(bench.python("numpy", "PIL"), PILLOW, "make", EXAMPLES / "data/balloons.jpg", count, "photos")
    for name in output_folders:
        (bench.folder / name).mkdir()
    return [f"photos/{index:04}.jpg" for index in range(count)]


def each(example: str, pattern: str) -> list[Word]:
    return ["runcl", EXAMPLES / example, "--each", f"photo={pattern}", "ours/{name}.jpg"]


def require_same_photo(bench: Bench) -> None:
    for side in ("ours", "theirs"):
        bench.run("runcl", EXAMPLES / "resize.cl", "-s", f"photo={side}/0001.jpg", f"{side}.png")
    if bench.psnr("ours.png", "theirs.png") < SAME_PICTURE_DB:
        raise CommandFailed("the peer has made another picture")


@benchmark("gpu")
def folder_resize(bench: Bench) -> Iterator[Row]:
    photos = make_photos(bench, 200, "ours", "theirs")
    resize = each("resize.cl", "photos")
    pillow = [bench.python("PIL"), PILLOW, "resize", 960, "photos", "theirs"]
    with bench.warm_worker() as (warm, keep_warm):
        ours, theirs, decoding = warm.compare(
            Entrant("", warm.timed(*resize, *keep_warm), "ours/*"),
            Entrant(f"Pillow, {CORES} processes, warm", warm.self_timed(*map(str, pillow)), "theirs/*"),
            Entrant(f"only decoding, {CORES} threads", warm.self_timed(bench.program("decodeall"), *photos)),
            runs=3)
    cold, = bench.compare(Entrant("", bench.timed(*resize), "ours/*"), runs=3)
    require_same_photo(bench)
    work = "`--each`, 200 JPEGs of 12 megapixels through `resize.cl`"
    for figure, state in ((ours, "warm"), (cold, "cold")):
        yield faster(f"{work}, {state}", figure, theirs, 2)
        yield within("", figure, decoding, 1.3)


@benchmark("cpu")
def folder_grayscale(bench: Bench) -> Iterator[Row]:
    photos = make_photos(bench, 50, "ours", "theirs")
    mogrify: list[Word] = [bench.program("mogrify"), "-path", "theirs", "-grayscale", "Rec709Luma",
                           "-quality", 95]

    def in_processes() -> float:
        started = clock()
        with ExitStack() as running:
            for first in range(CORES):
                running.enter_context(bench.running(*mogrify, "-limit", "thread", 1, *photos[first::CORES]))
        return clock() - started

    ours, threads, processes = bench.compare(
        Entrant("", bench.timed(*each("grayscale.cl", "photos")), "ours/*"),
        Entrant(f"`mogrify`, {CORES} threads", bench.timed(*mogrify, *photos), "theirs/*"),
        Entrant(f"`mogrify`, {CORES} processes", in_processes, "theirs/*"), runs=3)
    require_same_photo(bench)
    yield faster("`--each`, 50 JPEGs of 12 megapixels through `grayscale.cl`, cold", ours, threads, 1)
    yield faster("", ours, processes, 1)


@benchmark("cpu", "gpu")
def folder_memory(bench: Bench) -> Iterator[Row]:
    tens = 4 if bench.device == "gpu" else 1
    make_photos(bench, 100 * tens, "ours")
    example = "resize.cl" if bench.device == "gpu" else "grayscale.cl"
    bench.run(*each(example, "photos/0000.jpg"))
    many, few = bench.compare(
        Entrant("", bench.peak_memory(*each(example, "photos")), unit="MB"),
        Entrant(f"runcl, {10 * tens} files", bench.peak_memory(*each(example, "photos/*0.jpg")), unit="MB"),
        runs=1, warm_up=False)
    yield within(f"`--each`, {100 * tens} such JPEGs through `{example}`, peak memory", many, few, 1.1)

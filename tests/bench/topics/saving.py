"""What --save costs."""

import filecmp
from collections.abc import Iterator

from harness import KERNELS, Bench, CommandFailed, Entrant, Word, benchmark
from table import Row, within

GIGABYTE_OF_WORDS = 1 << 28


def saving(count: int) -> list[Word]:
    return [KERNELS / "count.cl", "--buffer", f"numbers count={count}", "--over", "numbers",
            "--save", "numbers=ours.bin"]


@benchmark("cpu", "gpu")
def save(bench: Bench) -> Iterator[Row]:
    """No file is replaced, since freeing the old one's pages takes about as long as writing the new one."""
    def remove_files() -> None:
        for file in bench.folder.glob("*.bin"):
            file.unlink()

    ours = saving(GIGABYTE_OF_WORDS)
    theirs: list[Word] = [bench.program("dump"), GIGABYTE_OF_WORDS, KERNELS / "count.cl", "theirs.bin"]
    bench.run("runcl", *ours)
    bench.run(*theirs)
    if not filecmp.cmp(bench.folder / "ours.bin", bench.folder / "theirs.bin", shallow=False):
        raise CommandFailed("dump.c wrote other bytes than runcl")

    whole = bench.compare(Entrant("", bench.timed("runcl", *ours)).after(remove_files),
                          Entrant("dump.c, cold", bench.until_written(*theirs)).after(remove_files), runs=5)
    yield within("`--save` of 1 GB, cold", whole[0], whole[1], 1.3)

    writing = Entrant("", lambda: float(bench.report(*ours)["ms"]["write"]))
    loop = Entrant("dump.c, its loop alone", bench.self_timed("env", "LOOP_ALONE=1", *theirs))
    alone = bench.compare(writing.after(remove_files), loop.after(remove_files), runs=5, warm_up=False)
    yield within("`--save` of 1 GB, reading and writing alone", alone[0], alone[1], 1.3)

    if bench.device == "gpu":
        tenth = bench.peak_memory("runcl", *saving(GIGABYTE_OF_WORDS // 10))
        peaks = bench.compare(Entrant("", bench.peak_memory("runcl", *ours), unit="MB"),
                              Entrant("runcl, a tenth of the buffer", tenth, unit="MB"),
                              runs=3, warm_up=False)
        yield within("`--save` of 1 GB, peak memory", peaks[0], peaks[1], 1.1)
    remove_files()

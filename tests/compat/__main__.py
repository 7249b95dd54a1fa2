"""Judges runcl on a folder of Shadertoy exports, against WebGL 2. `make compat NAME=VALUE` sets --name."""

import argparse
import math
import signal
import sys
import time
from pathlib import Path

import references
import renders
import report
import sample
from browser import DRIVERS
from work import Settings, Work

STAGES = ["sample", "webgl", "runcl", "report"]


def size(text: str) -> list[int]:
    width, height = map(int, text.split("x"))
    return [width, height]


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="compat", description=__doc__)
    add = parser.add_argument
    add("stages", nargs="*", metavar="STAGE", help=f"some of {', '.join(STAGES)}; all")
    add("--work", type=Path, default=Path("build/compat"), help="the folder that keeps each stage's results")
    add("--first", type=int, help="work on only this many of the sample")
    add("--ids", help="work on only these of the sample, between commas")
    add("--compare", type=int, help="compare only this many, the first, with WebGL")
    add("--total", type=float, default=math.inf, help="stop after these seconds; the next run goes on")
    add = parser.add_argument_group("sample").add_argument
    add("--shaders", type=Path, help="the folder of exports; without it, the work folder's sample is used")
    add("--sample", type=int, help="how many to draw; all")
    add("--seed", type=int, default=1)
    add("--apart-from", type=Path, help="draw none that this other work folder has")
    add("--media", type=Path, help="a folder of the exports' media; what it lacks is generated")
    add("--size", type=size, default="160x90")
    add("--time", type=float, default=2.0, help="of frame 0")
    add("--fps", type=float, default=30.0)
    add("--frame", type=int, default=2, help="the one to compare")
    add = parser.add_argument_group("webgl").add_argument
    add("--webgl", choices=DRIVERS, default="mesa", help="Chromium's driver; each has its own references")
    add("--webgl-limit", type=float, default=30, help="seconds of processor time for a shader")
    add = parser.add_argument_group("runcl").add_argument
    add("--runcl", default="runcl", help="the program")
    add("--device", help="runcl's --device; each has its own results")
    add("--jobs", type=int, default=1, help="how many run at once")
    add("--limit", type=float, default=60, help="seconds on the clock for a shader, its build included")
    add("--videos", choices=["clips", "stills"], help="what runcl gets for a video; stills without ffmpeg")
    add("--redo", choices=["stale", "failed", "all"], default="stale",
        help="beside the missing, what to render again: another build's, failures and mismatches, or all")
    options = parser.parse_intermixed_args()
    if unknown := set(options.stages) - set(STAGES):
        parser.error(f"no stage is called {min(unknown)}")
    return options


def main() -> None:
    options = parse()
    stages = options.stages or STAGES
    deadline = time.monotonic() + options.total
    # Unwinding ends the browser and the renders, which are in sessions of their own.
    for number in signal.SIGTERM, signal.SIGINT:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    if "sample" in stages and options.shaders:
        settings = Settings(options.size, options.time, options.fps, options.frame)
        sample.prepare(options.work, options.shaders, options.sample, options.seed, options.apart_from,
                       settings, options.media)
    work = Work(options.work, options.webgl)
    names = options.ids.split(",") if options.ids else work.names[:options.first]
    if unknown := set(names) - set(work.names):
        raise SystemExit(f"compat: {min(unknown)} is not in the sample")
    compared = names[:options.compare]
    if "webgl" in stages:
        references.render(work, compared, options.webgl_limit, deadline)
    if "runcl" in stages:
        runner = renders.Runner(work, options.runcl, options.device, options.videos, options.limit, deadline)
        runner.render(names, options.redo, options.jobs)
    if "report" in stages:
        print(report.write(work, work.runcl(options.device), names, set(compared)))


main()

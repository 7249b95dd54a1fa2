"""Checks that random kernels compute the same integers with --lanes as with --lanes=no."""

import argparse
import os
import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import glsl
import opencl
from functions import KERNELS
from runs import Failure, compare

LANGUAGES = {"cl": opencl.program, "glsl": glsl.program}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="random_kernels", description=__doc__)
    add = parser.add_argument
    add("--runcl", default="runcl", help="the program")
    add("--language", choices=LANGUAGES, required=True)
    add("--seed", type=int, default=1, help="of the first program; the others count on from it")
    add("--count", type=int, default=10, help=f"how many programs, of {KERNELS} kernels each")
    add("--jobs", type=int, default=1, help="how many run at once")
    add("--keep", type=Path, default=Path("build/random_kernels"), help="the folder for sources that fail")
    add("--limit", type=float, default=120, help="seconds for a run, its build included")
    add("--print", action="store_true", help="print the source of --seed, and run nothing")
    options = parser.parse_args()
    if min(options.count, options.jobs) < 1:
        parser.error("--count and --jobs must be at least 1")
    if not options.print:
        # Each run has a folder of its own.
        options.runcl = os.path.abspath(shutil.which(options.runcl) or parser.error(f"no {options.runcl}"))
    return options


def check(options: argparse.Namespace, seed: int) -> str | None:
    """What is wrong with this seed's program, if anything."""
    program = LANGUAGES[options.language](seed)
    try:
        compare(options.runcl, program, options.language, options.limit)
    except Failure as failure:
        kept = options.keep / f"seed{seed}.{options.language}"
        options.keep.mkdir(parents=True, exist_ok=True)
        kept.write_text(program.source)
        again = shlex.join([options.runcl, "--device", "cpu", "--lanes", str(kept), *program.options])
        return f"seed {seed}: {failure}\n    {again}"
    return None


def main() -> int:
    options = parse()
    if options.print:
        print(LANGUAGES[options.language](options.seed).source, end="")
        return 0
    failed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        seeds = range(options.seed, options.seed + options.count)
        for problem in pool.map(lambda seed: check(options, seed), seeds):
            if problem:
                failed += 1
                print(problem, flush=True)
    print(f"{options.language}: {options.count} programs, {options.count * KERNELS} random kernels, "
          f"{failed} programs failed")
    return int(failed > 0)


sys.exit(main())

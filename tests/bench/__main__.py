"""Times runcl beside its peers and prints Markdown tables. Needs runcl and the test tools on PATH."""

import argparse
import importlib
import pkgutil
import sys
import tempfile
import time
from pathlib import Path

import topics
from devices import find_devices
from harness import BENCHMARKS, COMMAND_LIMIT_SECONDS, Bench, Benchmark, Missing
from leftovers import adopt_leftovers, await_leftovers
from table import HEADER, Row


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 tests/bench", description=__doc__)
    parser.add_argument("names", nargs="*", help="only the benchmarks whose name contains one of these")
    parser.add_argument("--device", choices=["cpu", "gpu"], help="only this kind of device")
    parser.add_argument("--runs", type=int, help="timed runs of each command, in place of its own number")
    parser.add_argument("--baseline", type=Path, help="an earlier runcl to compare with")
    parser.add_argument("--list", action="store_true", help="list the benchmarks")
    return parser.parse_args()


def print_rows(benchmark: Benchmark, bench: Bench) -> bool:
    """Returns whether the benchmark ran without an error. A missed target is only reported."""
    try:
        for row in benchmark.measure(bench):
            print(row, flush=True)
    except Missing as missing:
        print(Row(benchmark.name, f"skipped: needs {missing}"), flush=True)
    except Exception as error:
        print(Row(benchmark.name, f"failed: {error!r}"), flush=True)
        return False
    return True


def main() -> int:
    arguments = parse_arguments()
    for module in pkgutil.iter_modules(topics.__path__):
        importlib.import_module(f"topics.{module.name}")
    chosen = [each for each in BENCHMARKS if any(name in each.name for name in arguments.names or [""])]
    if arguments.list:
        print("\n".join(f"{each.name:20} {' '.join(each.devices)}" for each in chosen))
        return 0

    adopt_leftovers()
    outcomes = []
    durations = []
    baseline = arguments.baseline and arguments.baseline.resolve()
    with tempfile.TemporaryDirectory(prefix="runcl-bench-") as scratch:
        for device in find_devices(Path(scratch)):
            benchmarks = [each for each in chosen if device.kind in each.devices]
            if not benchmarks or arguments.device not in (None, device.kind):
                continue
            print(f"\n### {device.title}\n\n{HEADER}", flush=True)
            for benchmark in benchmarks:
                start = time.monotonic()
                with tempfile.TemporaryDirectory(dir=scratch) as folder:
                    bench = Bench(Path(folder), device.environment, device.kind, arguments.runs, baseline)
                    outcomes.append(print_rows(benchmark, bench))
                durations.append(f"{benchmark.name} {time.monotonic() - start:.0f} s")
        await_leftovers(COMMAND_LIMIT_SECONDS)  # they may still be writing to the caches
    if durations:
        print(f"\nbench: {', '.join(durations)}", file=sys.stderr)
    if not outcomes:
        print("bench: no benchmark fits these names and devices; see --list", file=sys.stderr)
    return 0 if outcomes and all(outcomes) else 1


sys.exit(main())

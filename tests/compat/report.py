"""Compares the two renderers, and writes results.json, report.txt and the sheets."""

import re
import shutil
import statistics
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass

import compare
import exports
import hashes
from work import Outcome, Renders, Work, write_json

EXAMPLES = 6


@dataclass
class Result:
    id: str
    features: list[str]
    sine_hash: bool
    runcl: Outcome
    webgl: Outcome | None  # None if it is not among those compared, or has not run yet
    flat: bool = False  # the reference has one colour, so a match says little
    percent_off: float | None = None
    drivers_agree: bool | None = None  # None without a second driver's reference

    def has_reference(self) -> bool:
        return self.webgl is not None and self.webgl.status == "rendered"

    def renders(self) -> bool:
        return self.runcl.status == "rendered"

    def matches(self) -> bool:
        return self.percent_off is not None and self.percent_off <= compare.PERCENT


def result_of(work: Work, runcl: Renders, name: str, outcome: Outcome, is_compared: bool) -> Result:
    export = exports.read(work.export(name))
    assert export, "the sample holds only exports"
    result = Result(name, exports.features(export), hashes.has_sine_hash(export.code), outcome,
                    work.webgl.outcome(name) if is_compared else None)
    if result.has_reference():
        result.flat = compare.is_flat(work.webgl.picture(name))
        if work.other_webgl and (other := work.other_webgl.picture(name)).exists():
            result.drivers_agree = compare.percent_off(work.webgl.picture(name), other) <= compare.PERCENT
        if result.renders():
            result.percent_off = compare.percent_off(work.webgl.picture(name), runcl.picture(name))
    return result


def kind_of(outcome: Outcome) -> str:
    """Without the place, the names and the numbers, which differ between failures of one kind."""
    text = re.sub(r"^.*?\berror: |^runcl: (\S+\.json\S*:? )?", "", outcome.message, flags=re.IGNORECASE)
    text = re.sub(r"""(?<!\w)'[^']*'|"[^"]*"|\S+\.json\S*""", "_", text)
    text = re.sub(r"\b\w*\d\w*\b", "N", text)
    return f"{outcome.status}: {text[:140]}".rstrip(": ")


def share(label: str, results: list[Result], passes: Callable[[Result], bool]) -> str:
    count = sum(map(passes, results))
    percent = f" ({100 * count / len(results):.1f}%)" if results else ""
    return f"{label}: {count} of {len(results)}{percent}"


def by_kind(title: str, pairs: Iterable[tuple[str, str]]) -> list[str]:
    kinds: dict[str, list[str]] = {}
    for kind, name in pairs:
        kinds.setdefault(kind, []).append(name)
    lines = [f"{len(names):5}  {kind}\n       {' '.join(names[:EXAMPLES])}"
             for kind, names in sorted(kinds.items(), key=lambda item: -len(item[1]))]
    return ["", title, *lines] if lines else []


def control(results: list[Result]) -> list[str]:
    """Rounding alone changes a chaotic picture, so even two drivers of WebGL differ on some."""
    both = [each for each in results if each.drivers_agree is not None]
    if not both:
        return []
    return [share("  of those, where WebGL's two drivers match each other, which they do for "
                  f"{sum(bool(each.drivers_agree) for each in both)} of {len(both)}",
                  [each for each in both if each.drivers_agree], Result.matches)]


def figures(results: list[Result]) -> list[str]:
    judged = [each for each in results if each.has_reference()]
    plain = [each for each in judged if not each.sine_hash]
    lines = [
        share("renders", results, Result.renders),
        share("renders, of those that WebGL renders", judged, Result.renders),
        share("matches, without a sine hash", plain, Result.matches),
        *control(plain),
        share("  of those, where the reference is not of one colour",
              [each for each in plain if not each.flat], Result.matches),
        *(share(f"  of those, with {feature}", [each for each in plain if feature in each.features],
                Result.matches) for feature in sorted({name for each in plain for name in each.features})),
        share("matches, with a sine hash", [each for each in judged if each.sine_hash], Result.matches),
        share("no picture from WebGL, so not compared", [each for each in results if each.webgl],
              lambda each: not each.has_reference())]
    if seconds := [each.runcl.seconds for each in results if each.renders()]:
        lines.append(f"seconds a render, build included: median {statistics.median(seconds):.2f}, "
                     f"most {max(seconds):.2f}")
    return [*lines, "",
            f"A match has at most {compare.PERCENT}% of its pixels off by over {compare.LEVELS} levels in "
            "any channel. A failure of runcl is no match.", f"A sine hash is {hashes.RULE}."]


def mismatches(work: Work, runcl: Renders, results: list[Result]) -> list[str]:
    sheets = runcl.folder / "sheets"
    shutil.rmtree(sheets, ignore_errors=True)
    sheets.mkdir()
    lines = []
    for word, sine_hash in ("without", False), ("with", True):
        group = [each for each in results if each.sine_hash == sine_hash and each.has_reference()
                 and each.renders() and not each.matches()]
        group.sort(key=lambda each: -(each.percent_off or 0))
        lines += by_kind(f"Mismatches {word} a sine hash, the worst first",
                         ((", ".join(each.features) or "plain", f"{each.id}({each.percent_off:.0f}%)")
                          for each in group))
        labels = {each.id: f"{each.id} {each.percent_off:.1f}% {' '.join(each.features)}" for each in group}
        compare.write_sheets(sheets / f"{word}-hash", labels, work.webgl, runcl, work.settings.size)
    return lines


def write(work: Work, runcl: Renders, names: list[str], compared: set[str]) -> str:
    results = [result_of(work, runcl, name, outcome, name in compared)
               for name in names if (outcome := runcl.outcome(name))]
    write_json(runcl.folder / "results.json",
               [{**asdict(each), "matches": each.matches()} for each in results])
    builds = sorted({each.runcl.build for each in results})
    references = sum(work.webgl.outcome(name) is not None for name in compared)
    text = "\n".join([
        f"Of {len(names)} shaders, runcl has run {len(results)} and WebGL on {work.driver} {references}. "
        f"Builds of runcl: {', '.join(builds) or 'none'}.", "",
        *figures(results),
        *by_kind("Failures of runcl; * marks those of which WebGL has no picture either",
                 ((kind_of(each.runcl), each.id + "*" * bool(each.webgl and not each.has_reference()))
                  for each in results if not each.renders())),
        *mismatches(work, runcl, results),
        *by_kind("No picture from WebGL", ((kind_of(each.webgl), each.id) for each in results
                                           if each.webgl and not each.has_reference()))])
    (runcl.folder / "report.txt").write_text(text + "\n")
    return f"{text}\n\nresults.json, the logs and sheets/ (WebGL, runcl, pixels off) are in {runcl.folder}"

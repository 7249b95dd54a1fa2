"""Rows of the Markdown table, and the kinds of target that they check."""

from dataclasses import astuple, dataclass

HEADER = "| work | runcl | peer | ratio | target |\n" + "| --- " * 5 + "|"


@dataclass(frozen=True)
class Row:
    work: str
    runcl: str = ""
    peer: str = ""
    ratio: str = ""
    target: str = ""

    def __str__(self) -> str:
        cells = (" ".join(cell.replace("|", "\\|").split()) for cell in astuple(self))
        return "| " + " | ".join(cells) + " |"


def amount(value: float, unit: str) -> str:
    return f"{value:,.{0 if value >= 100 or isinstance(value, int) else 1 if value >= 1 else 2}f} {unit}"


def size_of_files(count: int) -> str:
    return amount(count / 1e6, "MB") if count >= 1e6 else amount(count / 1e3, "kB")


@dataclass(frozen=True)
class Figure:
    """One side's measure. `who` names a peer and says how it ran."""

    value: float
    unit: str = "ms"
    who: str = ""
    file_bytes: int = 0
    frames: int = 0

    @property
    def frames_a_second(self) -> float:
        return 1000 * self.frames / self.value

    def __str__(self) -> str:
        text = amount(self.frames_a_second, "frames/s") if self.frames else amount(self.value, self.unit)
        if self.file_bytes:
            text += f" ({size_of_files(self.file_bytes)}{' in all' if self.frames else ''})"
        return f"{self.who}: {text}" if self.who else text


def target(text: str, met: bool) -> str:
    return text if met else f"**missed:** {text}"


def times(factor: float) -> str:
    return f"{factor:,.{0 if factor >= 100 else 1 if factor >= 10 else 2}f}x"


def faster(work: str, ours: Figure, theirs: Figure, factor: float | None = None) -> Row:
    """The target, if there is one, is to be `factor` times as fast as the peer."""
    gain = theirs.value / ours.value
    ratio = f"{times(gain)} as fast" if gain >= 1 else f"{times(1 / gain)} slower"
    goal = target(f"at least {factor:.3g}x as fast", gain >= factor) if factor else ""
    return Row(work, str(ours), str(theirs), ratio, goal)


def within(work: str, ours: Figure, theirs: Figure, factor: float) -> Row:
    """The target is to take at most `factor` times the peer's time or space."""
    cost = ours.value / theirs.value
    ratio = f"{times(cost)} {'the time' if ours.unit == 'ms' else 'the size'}"
    return Row(work, str(ours), str(theirs), ratio, target(f"at most {factor:g}x", cost <= factor))


def at_most(work: str, ours: Figure, limit: float) -> Row:
    return Row(work, str(ours), target=target(f"at most {limit:g} {ours.unit}", ours.value <= limit))


def at_least(work: str, ours: Figure, frames_a_second: float) -> Row:
    goal = target(f"at least {frames_a_second:g} frames/s", ours.frames_a_second >= frames_a_second)
    return Row(work, str(ours), target=goal)


def beyond(work: str, ours: Figure, floor: Figure, limit: float | None = None) -> Row:
    more = ours.value - floor.value
    goal = target(f"at most {limit:g} ms more", more <= limit) if limit else ""
    return Row(work, str(ours), str(floor), f"{abs(more):.0f} ms {'more' if more >= 0 else 'less'}", goal)

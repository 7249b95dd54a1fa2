"""Rows of the Markdown table, and the kinds of target that they check."""

from dataclasses import astuple, dataclass

HEADER = "| work | runcl | peer | ratio | target | met |\n" + "| --- " * 6 + "|"


@dataclass(frozen=True)
class Row:
    work: str
    runcl: str = ""
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: str = ""

    def __str__(self) -> str:
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in astuple(self)) + " |"


def verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def amount(value: float, unit: str = "ms") -> str:
    return f"{value:,.{0 if value >= 100 else 1}f} {unit}"


def faster(work: str, ours: float, peer: str, theirs: float, factor: float, unit: str = "ms") -> Row:
    """The target is to take at most 1 / factor of the peer's time."""
    return Row(work, amount(ours, unit), f"{peer}: {amount(theirs, unit)}", f"{theirs / ours:.2f}x as fast",
               f"at least {factor:g}x", verdict(theirs >= factor * ours))


def within(work: str, ours: float, peer: str, theirs: float, factor: float, unit: str = "ms") -> Row:
    """The target is to cost at most factor times what the peer costs."""
    return Row(work, amount(ours, unit), f"{peer}: {amount(theirs, unit)}", f"{ours / theirs:.2f} of it",
               f"at most {factor:g}", verdict(ours <= factor * theirs))


def at_most(work: str, ours: float, limit: float, unit: str = "ms") -> Row:
    return Row(work, amount(ours, unit), target=f"at most {limit:g} {unit}", met=verdict(ours <= limit))


def at_least(work: str, ours: float, limit: float, unit: str) -> Row:
    return Row(work, amount(ours, unit), target=f"at least {limit:g} {unit}", met=verdict(ours >= limit))

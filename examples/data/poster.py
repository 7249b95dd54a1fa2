"""Draws poster.json for contours.cl: python3 poster.py >poster.json"""

import json
import math
import random

Point = tuple[float, float]
Steps = list[list[str | float]]

WIDTH, HEIGHT, SHORE = 960, 640, 452
SUN = (590, 262)
chance = random.Random(11)
lines = [json.dumps(["PAGE", WIDTH, HEIGHT])]


def step(op: str, *points: Point) -> list[str | float]:
    return [op, *(float(round(value, 1)) if value % 1 else int(value) for point in points for value in point)]


def fill(steps: Steps, color: str, rule: str = "NONZERO", **style: bool) -> None:
    paint: dict[str, object] = {"op": rule, "color": color, **style}
    lines.append(",".join(json.dumps(item, separators=(",", ":")) for item in [*steps, paint]))


def polygon(points: list[Point]) -> Steps:
    return [step("L" if i else "M", point) for i, point in enumerate(points)]


def around(center: Point, radius: float, turns: float) -> Point:
    return center[0] + radius * math.sin(math.tau * turns), center[1] - radius * math.cos(math.tau * turns)


def circle(center: Point, radius: float) -> Steps:
    # A quarter circle's control points lie this far out, 0.0803 turns from its ends.
    handle = radius * 1.14237
    return [step("M", around(center, radius, 0))] + [
        step("C", around(center, handle, turns - 0.1697), around(center, handle, turns - 0.0803),
             around(center, radius, turns)) for turns in (0.25, 0.5, 0.75, 1)]


def lens(x: float, y: float, reach: float, bulge: float) -> Steps:
    return [step("M", (x - reach, y)), step("Q", (x, y - 2 * bulge), (x + reach, y)),
            step("Q", (x, y + bulge), (x - reach, y))]


def band(y: float, swing: float) -> Steps:
    """All that lies below a wave."""
    return [step("M", (-200, y)), step("C", (250, y - swing), (600, y + swing), (WIDTH + 200, y - swing / 2)),
            step("L", (WIDTH + 200, 900)), step("L", (-200, 900))]


def blend(stops: list[str], t: float) -> str:
    place = min(t * (len(stops) - 1), len(stops) - 1.001)
    low, high = (bytes.fromhex(stops[int(place) + i]) for i in (0, 1))
    return "#" + bytes(round(a + (b - a) * (place % 1)) for a, b in zip(low, high)).hex()


def ridge(peaks: list[Point], depth: int = 2) -> list[Point]:
    """A line through the peaks, broken again and again at random."""
    for _ in range(depth):
        halves = [((x + u) / 2, (y + v) / 2 + chance.uniform(-0.16, 0.16) * math.hypot(u - x, v - y))
                  for (x, y), (u, v) in zip(peaks, peaks[1:])]
        peaks = [point for pair in zip(peaks, halves) for point in pair] + peaks[-1:]
    return [(round(x), round(y)) for x, y in peaks]


def pine(x: float, y: float, size: float, tiers: int) -> Steps:
    side = [(size * (0.03 + 0.2 * tier / tiers) * out, size * (0.9 * tier / tiers - 1 - 0.02 * (out < 1)))
            for tier in range(1, tiers + 1) for out in (1, 0.42)] + [(size * 0.015, -size * 0.1), (1, 9)]
    return polygon([(x, y - size)] + [(round(x + u), round(y + v)) for u, v in side]
                   + [(round(x - u), round(y + v + size * 0.02)) for u, v in reversed(side)])


def sky() -> None:
    dusk = ["1d1b4f", "5b2a78", "c4427a", "fb7f5c", "ffd08a"]
    for i in range(12):
        fill(band(-70 + 41 * i, 60 - 3 * i), blend(dusk, i / 11))
    for _ in range(34):
        star, size = (chance.uniform(30, 930), 30 + 150 * chance.random() ** 2), chance.uniform(2, 7)
        fill(polygon([around(star, size, 0.4 * i) for i in range(5)]), "#ffeedddd")
    fill(polygon([point for i in range(18) for point in
                  (SUN, around(SUN, 1500, i / 18), around(SUN, 1500, (i + 0.45) / 18))]), "#ffd9a014")
    for radius in (215, 180):
        fill(circle(SUN, radius), "#ffc27a26")
    fill(polygon([around(SUN, 168, 11 * i / 40) for i in range(40)]), "#ffe2a0b0", "EVENODD")
    fill(circle(SUN, 100), "#fff3cf")
    for x, y, reach in ((170, 190, 150), (250, 208, 120), (800, 236, 140), (730, 254, 110), (400, 290, 100)):
        fill(lens(x, y, reach, 9), "#ffc9a890")


def land() -> None:
    ranges: dict[str, list[Point]] = {
        "d9648a": [(-40, 330), (90, 280), (330, 360), (460, 318), (590, 372), (760, 300), (1000, 350)],
        "96407f": [(-40, 370), (110, 322), (235, 232), (390, 372), (590, 424), (850, 306), (1000, 372)],
        "552a6c": [(-40, 340), (130, 384), (280, 380), (520, 448), (680, 444), (860, 388), (1000, 398)]}
    skylines = {color: ridge(peaks) for color, peaks in ranges.items()}
    for color, skyline in skylines.items():
        fill(polygon([(-40, SHORE + 9), *skyline, (1000, SHORE + 9)]), "#" + color)
    for i in range(7):
        fill(band(SHORE + 28 * i, 5 * i), blend(["ffb884", "e8667a", "7a3480", "33205e"], i / 6))
    for color, skyline in skylines.items():
        mirrored = [(x, round(SHORE + 0.6 * (SHORE - y))) for x, y in skyline]
        fill(polygon([(-40, SHORE), *mirrored, (1000, SHORE)]), f"#{color}70")
    for i in range(16):
        fill(lens(SUN[0] + chance.uniform(-3, 3) * i, SHORE + 7 + 6 * i + 0.25 * i * i,
                  chance.uniform(40, 95) - 2 * i, 1.4 + 0.1 * i), f"#fff0c4{240 - 11 * i:02x}")
    fill([step("M", (-50, 490)), step("C", (120, 500), (200, 600), (460, 660)), step("L", (690, 660)),
          step("Q", (850, 560), (1010, 548)), step("L", (1010, 700)), step("L", (-50, 700))], "#150f33")
    trees = [(48, 520, 310), (116, 540, 230), (176, 565, 170), (232, 590, 110),
             (850, 590, 135), (908, 570, 215)]
    for x, y, size in trees:
        fill(pine(x, y, size, 9), "#150f33")


def bird(x: float, y: float, size: float) -> Steps:
    def at(u: float, v: float) -> Point:
        return x + size * u, y + size * (v - 0.2 * u)
    return [step("M", at(-1, -0.3)), step("Q", at(-0.35, -0.6), at(0, 0)),
            step("Q", at(0.35, -0.6), at(1, -0.3)), step("Q", at(0.4, -0.35), at(0, 0.25)),
            step("Q", at(-0.4, -0.35), at(-1, -0.3))]


def frame(inset: float, radius: float) -> Steps:
    left, top, right, bottom = inset, inset, WIDTH - inset, HEIGHT - inset
    corners = [((left, top + radius), (left, top), (left + radius, top)),
               ((right - radius, top), (right, top), (right, top + radius)),
               ((right, bottom - radius), (right, bottom), (right - radius, bottom)),
               ((left + radius, bottom), (left, bottom), (left, bottom - radius))]
    return [each for i, (start, *turn) in enumerate(corners)
            for each in (step("L" if i else "M", start), step("Q", *turn))]


sky()
land()
for place in ((556, 236, 20), (604, 262, 15), (630, 222, 11), (570, 288, 9)):
    fill(bird(*place), "#3a1d55")
fill(frame(16, 36), "#fbf0dc", inverted=True)
print("[" + ",\n".join(lines) + "]")

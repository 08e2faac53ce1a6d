#!/usr/bin/env python3
"""Prints a long list of edits for a site: strokes of every kind and size, and roads. Half lie around its six views."""

import argparse
import json
import math
import random
from collections.abc import Iterator
from pathlib import Path

from browser import Json
from sites import farfield, views_of


def edits_for(site: Path, strokes: int, road_metres: float) -> Iterator[Json]:
    info = json.loads(farfield("info", site, "--json"))
    eyes = [view["eye"] for view in views_of(site)["views"].values()]
    reach = [0.49 * side for side in info["size_m"]]
    lots = random.Random(1)

    def inside(x: float, z: float) -> list[float]:
        return [round(max(-half, min(half, value)), 2) for value, half in zip((x, z), reach)]

    def wander(points: int, step: float) -> list[list[float]]:
        x, _, z = lots.choice(eyes)
        near = lots.random() < 0.5
        x, z = (lots.gauss(x, 800), lots.gauss(z, 800)) if near else (lots.uniform(-half, half) for half in reach)
        heading, path = lots.uniform(0, math.tau), []
        for _ in range(points):
            path.append(inside(x, z))
            heading += lots.gauss(0, 0.3)
            x, z = x + step * math.cos(heading), z + step * math.sin(heading)
        return path

    for _ in range(int(road_metres / 10_000)):
        yield {"type": "road", "path": wander(51, 200), "width": lots.choice([3, 4, 7])}
    for _ in range(strokes):
        radius = round(100 ** lots.random(), 2)
        kinds: list[Json] = [
            {"type": "raise", "amount": round(lots.uniform(-0.1, 0.15) * radius, 2)},
            *({"type": kind} for kind in ("flatten", "smooth", "ramp", "roughen", "erode", "clear")),
            {"type": "paint", "material": lots.choice(info["materials"])},
            {"type": "scatter", "species": lots.choice(info["species"])},
        ]
        yield lots.choice(kinds) | {"path": wander(lots.randint(2, 12), radius / 2), "radius": radius}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--strokes", type=int, default=10_000)
    parser.add_argument("--road-km", type=float, default=1000)
    args = parser.parse_args()
    for edit in edits_for(args.site, args.strokes, 1000 * args.road_km):
        print(json.dumps(edit, separators=(",", ":")))


if __name__ == "__main__":
    main()

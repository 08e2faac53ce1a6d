#!/usr/bin/env python3
"""Times the kit that this file lies in. It needs Python and a Chromium, and nothing else."""

import argparse
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from baseline.run import ADAPTERS
from browser import BenchError, Json, Link, open_browser

# The baseline's rows that stand for the classic method. Where there are two, their mean does.
CLASSIC = {"clipmap": ["rings"], "forest": ["forward", "reversed"], "parallax": ["march"]}
PATH_FRAMES = {"gpu": 240, "software": 8}
LINK_MEGABITS = 50
SITE_TASKS = ["loading", "views", "paths", "editing", "settings"]
GESTURE_COLUMNS = ["cpu", "worst", "gpu", "worst", "move", "undo", "compiles"]
ERROR_COLUMNS = ["color_rmse", "reference_noise", "ssim", "luminance_ratio", "contrast_ratio"]


def add_speedups(rows: list[Json]) -> None:
    for row in rows:
        peers = [other for other in rows if (other["scene"], other["view"]) == (row["scene"], row["view"])]
        if classic := [other["ms"] for other in peers if other["variant"] in CLASSIC.get(row["scene"], [])]:
            row["speedup"] = statistics.mean(classic) / row["ms"]


def time_kit(kit: Path, args: argparse.Namespace) -> Json:
    plan = json.loads((kit / "plan.json").read_text())
    balanced = args.adapter == "gpu" and not args.unbalanced
    config = plan["config"] | plan["config"]["adapters"][args.adapter] | {"balanced": balanced}
    results: Json = {"adapter": "", "size": config["size"], "balanced": balanced, "unbalanced": [], "rows": [], "sites": {}}
    args.out.mkdir(parents=True, exist_ok=True)
    with open_browser(args.browser, args.adapter, kit, args.out) as visit:

        def run(page: str, extra: Json, link: Link | None = None) -> Json:
            print("Timing", page, extra.get("site", ""), extra.get("task", ""), file=sys.stderr)
            timed = visit(page, config | extra, link)
            results["adapter"] = timed.pop("adapter")
            results["unbalanced"] = sorted({*results["unbalanced"], *timed.pop("unbalanced", [])})
            return timed

        # Loading comes first, while the browser has compiled nothing. balanced.js would compile each kernel twice.
        for task in args.task or SITE_TASKS:
            for site in plan["sites"] if task != "views" else []:
                extra = {"site": site, "task": task, "pathFrames": PATH_FRAMES[args.adapter], "settings": plan["settings"]}
                timed = run("stress", extra | {"balanced": balanced and task in ("paths", "editing")}, Link(LINK_MEGABITS))
                results["sites"].setdefault(site, {}).update(timed)
                save(results, args.out)
            for page in plan["pages"] if task == "views" else []:
                results["rows"] += run(page, {})["rows"]
                add_speedups(results["rows"])
                save(results, args.out)
    return results


def save(results: Json, out: Path) -> None:
    (out / "results.json").write_text(json.dumps(results, indent=1))


def print_rows(rows: list[Json]) -> None:
    columns = {"ms": ".2f", "speedup": ".2f", "gpu_mb": ".0f"}
    columns |= {key: ".3f" for key in ERROR_COLUMNS if any(key in row for row in rows)}
    print(f"{'scene':12} {'view':9} {'variant':16}", *(f"{key:>9}" for key in columns), " longest passes")
    for row in rows:
        cells = {key: "-" if row.get(key) is None else format(row[key], form) for key, form in columns.items()}
        passes = sorted(row.get("passes", {}).items(), key=lambda timed: -timed[1])[:4]
        label = f"{row['scene']:12} {row['view']:9} {row['variant']:16}"
        print(label, *(text.rjust(max(len(key), 9)) for key, text in cells.items()), end="  ")
        print(", ".join(f"{name} {ms:.1f}" for name, ms in passes))


def print_gestures(gestures: list[Json]) -> None:
    print(f"{'ms beyond a frame at rest':26}", *(f"{key:>9}" for key in GESTURE_COLUMNS))
    for gesture in gestures:
        costs = [gesture[kind][part] for part in ("cpu", "gpu") for kind in ("extra_ms", "worst_extra_ms")]
        cells = [f"{ms:9.1f}" for ms in [*costs, gesture["worst_move_ms"], gesture["undo_ms"]]]
        print(f"{gesture['name']:26}", *cells, f"{gesture['compiles']:9}")


def print_results(results: Json) -> None:
    print(results["adapter"], "x".join(map(str, results["size"])), "balanced" if results["balanced"] else "unbalanced")
    if results["rows"]:
        print_rows(sorted(results["rows"], key=lambda row: (row["scene"], row["view"])))
    for site, timed in results["sites"].items():
        print(f"\n{site}")
        for stage, cost in timed.get("loading", {}).items():
            print(f"{stage} at {LINK_MEGABITS} Mbit/s: {cost['ms']} ms, {cost['site_bytes']:,} bytes of the site")
        print(timed.get("table", ""), end="")
        if "gestures" in timed:
            print_gestures(timed["gestures"])
        for change in timed.get("setting_changes", [])[:5]:
            print(f"longest frame after {change['setting']}: {change['worst_ms']} ms")
    if results["balanced"]:
        print("Kernels that could not be moved:", ", ".join(results["unbalanced"]) or "none")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--adapter", choices=ADAPTERS, default="gpu")
    parser.add_argument("--unbalanced", action="store_true", help="leave a GPU's kernels in its compute passes")
    parser.add_argument("--task", action="append", choices=SITE_TASKS, help="time only this; may be repeated")
    parser.add_argument("--browser", default="chromium", help="the Chromium program")
    parser.add_argument("--out", type=Path, required=True, help="the folder for results.json and the pictures")


def exit_after(work: Callable[[], None]) -> None:
    try:
        work()
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    args = parser.parse_args()
    print_results(time_kit(Path(__file__).resolve().parent, args))


if __name__ == "__main__":
    exit_after(main)

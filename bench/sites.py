"""Turns the baseline's scenes into Farfield sites, and names the settings that light them alike."""

import array
import json
import math
import shutil
import subprocess
import sys
import tempfile
import urllib.parse
from collections.abc import Sequence
from pathlib import Path

from browser import BenchError, Json
from stand_ins import write_png

ROOT = Path(__file__).resolve().parent.parent
FARFIELD = ROOT / "build/bin/farfield"
SRTM_VOID = -32768

# The light of litScene in baseline/main.js, whose sun stands at (-0.5, 0.7, 0.5).
BASELINE_LOOK = {
    "sky": "hemisphere",
    "sky.color": "#bcd4ff",
    "sky.ground_color": "#4a4030",
    "sky.background": "#9fc0e8",
    "sun.azimuth": "225",
    "sun.elevation": f"{math.degrees(math.atan2(0.7, math.hypot(0.5, 0.5))):.2f}",
    "sun.intensity": "3",
    "shadows": "off",
    "haze": "0",
    "world_edge": "cut",
    "tone_map": "none",
    "exposure": "1",
    "curvature": "off",
    "ground_cover": "off",
}
# Trees and blended layers need anti-aliasing to average their lots, and `quality=high` upscales. The other scenes do without.
UNAVERAGED = {"anti_aliasing": "off", "resolution": "1"}
BARE_ROCK = UNAVERAGED | {"ground": "plain", "ground.color": "#7a7560"}
STILL_WOODS = {"ground": "plain", "ground.color": "#55602f", "wind": "0"}
VARIANTS = {
    "clipmap": {
        "farfield": BARE_ROCK,
        # The smallest rings whose height error is no larger than that of the baseline's.
        "farfield-rings": BARE_ROCK | {"terrain.mode": "clipmap", "terrain.ring_size": "288", "terrain.rings": "8"},
    },
    "forest": {
        "farfield": STILL_WOODS | {"forest.meshes": "off"},
        "farfield-meshes": STILL_WOODS,
        "farfield-native": STILL_WOODS | {"forest.meshes": "off", "resolution": "1"},
    },
    "parallax": {
        "farfield": UNAVERAGED | {"parallax.shadows": "off"},
        "farfield-flat": UNAVERAGED | {"parallax.shadows": "off", "parallax": "flat"},
    },
}
# The baseline's ground is level or plain, as no real world's is. These have its mountains, with the starter set's layers.
HILL_VIEWS = {"hill-forest": ["wood", "over-wood", "air"], "hill-ground": ["start", "ridge", "cliff"]}
HILL_VARIANTS = {"farfield": {"wind": "0", "parallax.shadows": "off"}}
# In metres a frame.
WALKING_STRIDE = 0.025


def farfield(*arguments: object) -> str:
    finished = subprocess.run([FARFIELD, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=False)
    if finished.returncode != 0:
        raise BenchError(f"farfield {arguments[0]} failed")
    return finished.stdout


def variants_of(scene: str, overrides: dict[str, str]) -> dict[str, dict[str, str]]:
    return {name: BASELINE_LOOK | settings | overrides for name, settings in VARIANTS.get(scene, HILL_VARIANTS).items()}


def files_of(spec: Json, data: Path) -> list[str]:
    """The data files that a scene reads, with those that its glTF file refers to."""
    names = [spec[key] for key in ("heights", "model") if key in spec] + list(spec.get("maps", {}).values())
    for name in names:
        if not (data / name).is_file():
            raise BenchError(f"{data / name} is missing. Give the scenes' data with --data.")
    if spec.get("model", "").lower().endswith(".gltf"):
        model = json.loads((data / spec["model"]).read_bytes())
        uris = [item.get("uri", "data:") for item in model.get("buffers", []) + model.get("images", [])]
        folder = Path(spec["model"]).parent
        names += [str(folder / urllib.parse.unquote(uri)) for uri in uris if not uri.startswith("data:")]
    return names


def write_grid(folder: Path, heights: Sequence[int], spacing: Sequence[float]) -> Json:
    side = math.isqrt(len(heights))
    header = f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ndx {spacing[0]!r}\ndy {spacing[1]!r}\n"
    rows = (" ".join(map(str, heights[first : first + side])) for first in range(0, side * side, side))
    (folder / "ground.asc").write_text(header + "\n".join(rows) + "\n")
    return {"source": "ground.asc", "detail": 0}


def write_level_ground(folder: Path, width: float) -> Json:
    cells = 64
    return write_grid(folder, [0] * (cells + 1) ** 2, [width / cells] * 2) | {"spacing": width / cells}


def clipmap_tables(spec: Json, data: Path, folder: Path) -> Json:
    heights = array.array("h", (data / spec["heights"]).read_bytes())
    if sys.byteorder == "little":
        heights.byteswap()
    for i, height in enumerate(heights):
        if height == SRTM_VOID:  # As baseline/clipmap.js fills it.
            heights[i] = heights[i - 1] if i > 0 else 0
    return {"[terrain]": write_grid(folder, heights, spec["sampleSpacing"])}


def forest_tables(spec: Json, data: Path, folder: Path) -> Json:
    species = {"model": str(data / spec["model"]), "height": spec["height"], "spacing": spec["spacing"]}
    return {
        "[terrain]": write_level_ground(folder, spec["side"] * spec["spacing"]),
        "[[species]]": species | {"keep_origin": True},
    }


def parallax_tables(spec: Json, data: Path, folder: Path) -> Json:
    for role, suffix in {"color": "diff", "normal": "nor_dx", "height": "disp"}.items():
        source = data / spec["maps"][role]
        (folder / "maps").mkdir(exist_ok=True)
        shutil.copyfile(source, folder / f"maps/ground_{suffix}{source.suffix}")
    write_png(folder / "maps/ground_rough.png", 4, lambda x, y: (0.8, 0.8, 0.8, 1))
    material = {"source": "maps", "tile_size": spec["size"], "relief": spec["amplitude"], "raw_heights": True}
    return {
        "[terrain]": write_level_ground(folder, spec["size"]),
        "[[materials]]": material | {"normals": "dx", "paving": True, "variation": 0},
    }


def hill_forest_tables(spec: Json, data: Path, folder: Path) -> Json:
    return forest_tables(spec, data, folder) | clipmap_tables(spec, data, folder)


TABLES = {
    "clipmap": clipmap_tables,
    "forest": forest_tables,
    "parallax": parallax_tables,
    "hill-forest": hill_forest_tables,
    "hill-ground": clipmap_tables,
}


def views_of(site: Path, names: list[str] | None = None) -> Json:
    """A site's views and their motion, as a scene has them."""
    views = json.loads(farfield("views", site))
    return {"stride": WALKING_STRIDE, "views": {name: views[name] for name in names or views}}


def build_site(scene: str, spec: Json, data: Path, site: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        tables = TABLES[scene](spec, data.resolve(), Path(scratch))
        # Otherwise the site would get the starter materials and their masks, which plain ground never shows.
        write_png(Path(scratch) / "plain.png", 16, lambda x, y: (0.5, 0.5, 0.5, 1))
        if scene not in HILL_VIEWS:
            tables.setdefault("[[materials]]", {"source": "plain.png"})
        lines = []
        for heading, table in tables.items():
            # JSON's strings, numbers, booleans and arrays are also TOML's.
            lines += [heading, *(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items())]
        recipe = Path(scratch) / "world.toml"
        recipe.write_text("\n".join(lines) + "\n", encoding="utf-8")
        # The baseline has no lakes or streams.
        farfield("build", recipe, "-o", site, "--no-lakes", "--no-streams",
                 *([] if "[[species]]" in tables else ["--no-trees"]))
    info, expected = json.loads(farfield("info", site, "--json")), spec.get("side", 0) ** 2
    if scene == "forest" and info["trees_exact"] and info["trees"] != expected:
        raise BenchError(f"the {scene} site has {info['trees']:,} trees, but the baseline draws {expected:,}")

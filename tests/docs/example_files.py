"""Small stand-ins for the files that the manual's examples name."""

import json
import struct
import zipfile
import zlib
from pathlib import Path

SIDE = 17


def ramp_map() -> bytes:
    """About a kilometre around longitude 1.52, latitude 42.51. GDAL reads it by its content, whatever its name."""
    rows = (" ".join(str(1000 + 9 * x + y) for x in range(SIDE)) for y in range(SIDE))
    header = f"ncols {SIDE}\nnrows {SIDE}\nxllcorner 1.516\nyllcorner 42.503\ncellsize 0.0006"
    return "\n".join([header, *rows]).encode()


def ramp_png() -> bytes:
    """16-bit grey in all three channels, so that it serves as heights, a splat map or a texture."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    row = b"\0" + b"".join(struct.pack(">H", 4000 * x) * 3 for x in range(SIDE))
    header = struct.pack(">IIBBBBB", SIDE, SIDE, 16, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + zlib.compress(row * SIDE)) + chunk(b"IEND")


def spike_glb() -> bytes:
    """Three faces, 10 m tall."""
    feet, top = [(-2, 0, -2), (2, 0, -2), (0, 0, 2)], (0, 10, 0)
    data = b"".join(struct.pack("<9f", *feet[i], *top, *feet[(i + 1) % 3]) for i in range(3))
    document = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "name": "sails"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 9, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def shapes(shape: str, coordinates: object, **properties: object) -> bytes:
    geometry = {"type": shape, "coordinates": coordinates}
    return json.dumps({"type": "Feature", "properties": properties, "geometry": geometry}).encode()


def write_example_files(folder: Path) -> None:
    corners = [[1.521, 42.507], [1.522, 42.507], [1.522, 42.508], [1.521, 42.507]]
    route = "".join(f'<rtept lon="{lon}" lat="{lat}"/>' for lon, lat in corners)
    town = '<node id="1" lon="1.521" lat="42.507"><tag k="place" v="town"/><tag k="name" v="Vila"/></node>'
    contents = {
        "roads.geojson": shapes("LineString", corners[:2], kind="lane", width=4),
        "stands.geojson": shapes("Polygon", [corners], age=40),
        "andorra.osm.pbf": f'<osm version="0.6">{town}</osm>'.encode(),
        "hike.gpx": f'<gpx version="1.1"><rte>{route}</rte></gpx>'.encode(),
        "N42E001.hgt N42E002.hgt dem.tif mountains.tif cover.tif": ramp_map(),
        "height.png montblanc.png roads.png splat.png scans/moor.png scans/moor_packed.png": ramp_png(),
        "pine.glb oak.glb trees/pine.glb mill.glb mill.gltf house.gltf": spike_glb(),
        "inventory.csv": b"lon,lat,species,height\n1.5213,42.5078,Pinus sylvestris,18.5\n1.5214,42.5079,Fagus,22\n",
        "village.csv": b"lon,lat,yaw\n1.5213,42.5078,30\n",
        "ESA_WorldCover_Map.tif": b"ncols 2\nnrows 1\nxllcorner 1.5\nyllcorner 42.5\ncellsize 0.02\n10 30",
        "world/world.toml": b'terrain.source = "../dem.tif"',
        "survey.csv": b"Fix;Top\n42.5078, 1.5213;60\n",
    }
    for material in ["Grass008_1K-JPG", "rock_face_03", "cobblestone", "patterned_cobblestone"]:
        contents[f"materials/{material}/color.png"] = ramp_png()
    for names, content in contents.items():
        for name in names.split():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    with zipfile.ZipFile(folder / "Grass008_1K-JPG.zip", "w") as archive:
        archive.writestr("color.png", ramp_png())

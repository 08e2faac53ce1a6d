#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "import/elevation/options.h"

namespace farfield::builder {

/// Values over the world that another builder computes.
struct Field {
  /// From any thread, at (x, z).
  std::function<float(dvec2)> at;
  /// The size in metres of its finest features.
  double spacing = 30;
  /// A hash of all that the values depend on. With zero, the tiles are made afresh in every build.
  uint64_t key = 0;

  explicit operator bool() const { return bool(at); }
};

/// The keys of [terrain] that make land in place of a source.
struct LandRecipe {
  /// "island", "valley", "hills", "plain" or "demo". Empty for none.
  std::string form;
  /// Metres along a side.
  std::optional<double> size;
  std::optional<uint32_t> seed;

  void fields(auto&& field) {
    field("generate", form);
    field("size", size);
    field("seed", seed);
  }
};

/// The [terrain] table of a world.toml.
struct TerrainRecipe {
  /// One file, or adjacent tiles.
  std::vector<std::filesystem::path> sources;
  import::ElevationOptions elevation;
  /// See world::Detail.
  float detail = 0;
  /// An orthophoto or colour map, or a folder of their tiles.
  std::filesystem::path drape;
  /// Whether the build finds them in the elevation.
  bool lakes = true, streams = true;

  /// In place of `sources`: heights in metres, sampled at the field's spacing over `generatedSize` metres.
  Field generated;
  dvec2 generatedSize{0};
  /// How many of the site's files will be no tiles. Tiles are made larger to leave room for them.
  int otherFiles = 0;
  /// `readRecipe` turns it into `generated`.
  LandRecipe land;

  void fields(auto&& field) {
    field("source", sources);
    elevation.fields(field);
    field("detail", detail);
    field("drape", drape);
    field("lakes", lakes);
    field("streams", streams);
    land.fields(field);
  }
};

/// One channel of Terrain::masks, from 0 to 1.
struct MaskRecipe {
  /// An image stretched over the world, a georeferenced raster, or a vector file.
  std::filesystem::path source;
  /// "red", "green", "blue" or "alpha" of a splat map; empty for the brightness.
  std::string channel;
  /// With these, the raster holds land-cover classes, and the mask is the share of the listed ones.
  std::vector<int> classes;
  bool invert = false;
  /// See import::RasterRequest.
  std::string band;
  /// Of a vector file; see import::VectorQuery.
  std::string where, layer, crs;
  /// Of its lines and points, and what is added around every shape. In metres.
  std::optional<double> width, buffer;
  /// The rest of a list of masks, which must hold too.
  std::vector<MaskRecipe> others;
  /// In place of `source`.
  Field generated;
  /// Where it stands in world.toml, such as "materials.0".
  std::string table;

  void fields(auto&& field) {
    field("source", source);
    field("channel", channel);
    field("band", band);
    field("classes", classes);
    field("invert", invert);
    field("where", where);
    field("layer", layer);
    field("crs", crs);
    field("width", width);
    field("buffer", buffer);
  }
};

/// Part `index` of `count`, from zero.
struct Shard {
  int index = 0, count = 1;
};

}  // namespace farfield::builder

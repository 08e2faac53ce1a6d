#pragma once

#include <filesystem>
#include <optional>

#include "builder/site_writer.h"
#include "core/progress.h"
#include "world/ground/source_maps.h"

namespace farfield::builder {

/// A picture that is named for one map.
struct MapRecipe {
  std::filesystem::path source;
  /// "red", "green", "blue" or "alpha".
  std::string channel;

  void fields(auto&& field) {
    field("source", source);
    field("channel", channel);
  }
};

/// One [[materials]] table of world.toml, apart from its rule.
struct MaterialRecipe {
  /// A folder, a zip or one colour image; or a path whose last part is `polyhaven:ID`.
  std::filesystem::path source;
  /// By default, that of the source.
  std::string name;
  /// Metres across one repeat of the maps. By default, what Poly Haven states; see also `tileWidth`.
  std::optional<float> tileSize;
  /// Metres from hollow to peak.
  float relief = 0.05f;
  /// Makes `relief` the depth of the height map's whole range from black to white, with mid grey on the surface.
  bool rawHeights = false;
  /// "gl" or "dx" overrides what the normal map's name or contents say.
  std::string normals;
  /// The largest side of the stored maps, in texels.
  int resolution = 1024;
  /// "none", "grass" or "stones".
  std::string cover = "none";
  /// See world::GroundLayer for these.
  bool paving = false, shore = false;
  std::optional<bool> snow;
  float variation = 1, border = 1, coverDensity = 1;
  /// These take the place of the source's.
  std::filesystem::path colorMap, normalMap;
  MapRecipe heightMap, roughnessMap, glossMap, occlusionMap;
  /// Where it stands in world.toml, such as "materials.0".
  std::string table;

  [[nodiscard]] std::string nameOrStem() const { return name.empty() ? source.stem().string() : name; }
  [[nodiscard]] float tileWidth() const { return tileSize.value_or(2); }

  void fields(auto&& field) {
    field("source", source);
    field("name", name);
    field("color_map", colorMap);
    field("height_map", heightMap);
    field("normal_map", normalMap);
    field("roughness_map", roughnessMap);
    field("gloss_map", glossMap);
    field("occlusion_map", occlusionMap);
    field("tile_size", tileSize);
    field("relief", relief);
    field("raw_heights", rawHeights);
    field("normals", normals);
    field("resolution", resolution);
    field("cover", cover);
    field("cover_density", coverDensity);
    field("paving", paving);
    field("shore", shore);
    field("snow", snow);
    field("variation", variation);
    field("border", border);
  }
};

struct BuiltMaterial {
  /// The caller sets its rule.
  world::GroundLayer layer;
  std::optional<world::Credit> credit;
};

/// Sets what a layer's maps do not depend on, so that changing it rebuilds nothing, and checks the result.
Status describeLayer(const MaterialRecipe& recipe, world::GroundLayer& layer);

/// Finds a mistyped path, and keys that do not fit together, without reading or downloading anything.
Status checkMaterialSource(const MaterialRecipe& recipe);

/// Reads or downloads the recipe's source, and adds its maps to the site.
Result<BuiltMaterial> buildMaterial(const MaterialRecipe& recipe, SiteWriter& site, const Progress& progress = {});

/// The same for maps that are made in code, so the recipe's source is not used. `make` is called only when the site
/// holds nothing for `contentKey`, which must change whenever the maps do.
Result<world::GroundLayer> buildMaterial(const MaterialRecipe& recipe, uint64_t contentKey,
                                         const std::function<Result<world::SourceMaps>()>& make, SiteWriter& site,
                                         const Progress& progress = {});

}  // namespace farfield::builder

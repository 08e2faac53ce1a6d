#pragma once

#include "world/climate.h"
#include "world/edits/stored_edits.h"
#include "world/ground_layer.h"
#include "world/prop_model.h"
#include "world/species.h"
#include "world/terrain.h"
#include "world/tree_list.h"

namespace farfield::world {

/// The latest, which only a site with edits needs.
constexpr uint32_t kFormatVersion = 2;
constexpr const char* kManifestName = "world.farfield";

struct Viewpoint {
  dvec3 eye{0}, at{0, 0, -1};

  [[nodiscard]] Camera camera() const { return {toVec3(eye), toVec3(at)}; }

  void fields(auto&& field) {
    field("eye", eye);
    field("at", at);
  }
};

/// Plain text, never markup.
struct Credit {
  std::string title, author, license, url;

  void fields(auto&& field) {
    field("title", title);
    field("author", author);
    field("license", license);
    field("url", url);
  }
};

/// The same world with other layers of edits, which visitors may switch to.
struct Scenario {
  std::string name;
  /// A whole manifest, whose own scenarios have only their names. The first scenario is the site itself, and has none.
  FileRef manifest;
  /// The files of its edits that the site would not hold without it.
  std::vector<FileRef> files;

  void fields(auto&& field) {
    field("name", name);
    field("manifest", manifest);
    field("files", files);
  }
};

/// All that a site holds, apart from the contents of its data files.
struct Manifest {
  std::string title;
  Terrain terrain;
  std::vector<GroundLayer> layers;
  std::vector<Species> species;
  std::vector<PropModel> props;
  TreeList treeList;
  StoredEdits edits;
  std::vector<Scenario> scenarios;
  Climate climate;
  /// The name of the one that it was built for, or empty. It sets the defaults of the clouds and the mist.
  std::string biome;
  Viewpoint start;
  /// The points of a guided flight.
  std::vector<Viewpoint> tour;
  std::vector<Credit> credits;

  /// The earliest that holds all of it.
  [[nodiscard]] uint32_t formatVersion() const {
    return edits.packs.empty() && !edits.annotations && scenarios.empty() ? 1 : kFormatVersion;
  }
  /// The first and the last that line the water, which are for its steep and its gentle shores. Minus one for none.
  [[nodiscard]] ivec2 shoreLayers() const;
  [[nodiscard]] bool hasInlandWater() const;
  /// No ground is lower or higher.
  [[nodiscard]] vec2 heightRange() const { return terrain.heightRange() + vec2(-edits.fall, edits.rise); }

  void fields(auto&& field) {
    field("title", title);
    field("terrain", terrain);
    field("layers", layers);
    field("species", species);
    field("props", props);
    field("tree_list", treeList);
    field("edits", edits);
    field("scenarios", scenarios);
    field("climate", climate);
    field("biome", biome);
    field("start", start);
    field("tour", tour);
    field("credits", credits);
  }
};

/// Whether the bytes start as a manifest of any version does.
bool isManifest(std::span<const uint8_t> bytes);
/// Each data file that the manifest refers to, once.
std::vector<FileRef> filesOf(const Manifest& manifest);

Bytes encodeManifest(const Manifest& manifest);
/// Checks the version, the checksum, and that every size, range and index makes sense.
Result<Manifest> decodeManifest(std::span<const uint8_t> bytes);

}  // namespace farfield::world

#pragma once

#include <gmock/gmock.h>

#include "builder/build.h"
#include "core/native/file.h"
#include "import/image_file.h"
#include "stream/native/site_folder.h"
#include "support/folders.h"
#include "support/results.h"

namespace farfield::test {

using testing::AllOf, testing::HasSubstr, testing::Not;

/// A user's folder: level ground 240 m across in ground.asc, and a model 10 m tall in pine.obj.
class Project : public testing::Test {
 protected:
  /// The keys of a [[species]] that is quick to bake.
  static constexpr const char* kPine = "[[species]]\nmodel = 'pine.obj'\nimpostor = { frames = 4, tile_size = 16 }\n";

  Project() {
    writeGround(10, [](int, int) { return 100; });
    write("pine.obj", "v -2 0 -2\nv 2 0 -2\nv 0 0 2\nv 0 10 0\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
  }

  void write(const std::string& name, std::string_view text) const { must(writeFile(folder / name, text)); }

  /// 25 x 25 samples, centred on (400000, 4700000).
  void writeGround(int spacing, const std::function<int(int, int)>& height) const {
    std::string text = concat("ncols 25\nnrows 25\nxllcenter ", 400'000 - 12 * spacing, "\nyllcenter ",
                              4'700'000 - 12 * spacing, "\ncellsize ", spacing, "\n");
    for (int i = 0; i < 25 * 25; ++i) text += concat(height(i % 25, i / 25), i % 25 == 24 ? "\n" : " ");
    write("ground.asc", text);
  }

  /// Puts the ground in UTM zone 31 north.
  void georeference() const {
    write("ground.prj", "Projection UTM\nZone 31\nDatum WGS84\nSpheroid WGS84\nUnits METERS\nZunits NO\nParameters\n");
  }

  /// `tables` follow [terrain], on line 3.
  Result<builder::Recipe> recipe(const std::string& tables) const {
    write("world.toml", "[terrain]\nsource = 'ground.asc'\n" + tables);
    return builder::readRecipe(folder / "world.toml");
  }

  /// Its ground is one plain material, so that the starter set is not made.
  Result<world::Manifest> build(builder::Recipe recipe) {
    if (recipe.materials.empty()) recipe.materials.push_back({.material = {.source = plainMaterial("grass")}});
    notes.clear();
    return builder::buildSite(recipe, folder / "site",
                              {.note = [&](std::string_view line) { notes += concat(line, "\n"); }});
  }
  Result<world::Manifest> build(const std::string& tables) { return build(must(recipe(tables))); }

  [[nodiscard]] std::filesystem::path plainMaterial(const std::string& name) const {
    std::filesystem::create_directory(folder / name);
    must(import::writePng(folder / name / "color.png", Image({16, 16}, Rgba(80, 120, 60, 255))));
    return folder / name;
  }

  [[nodiscard]] std::vector<world::Tree> trees() const {
    const auto site = must(stream::SiteFolder::open(folder / "site"));
    world::Surface surface = site->surface();
    auto all = *world::treesIn(site->manifest(), surface, *site, site->manifest().terrain.heights.extent());
    std::ranges::sort(all, {}, [](const world::Tree& tree) { return tree.position.x; });
    return all;
  }

  ScratchFolder folder;
  std::string notes;
};

}  // namespace farfield::test

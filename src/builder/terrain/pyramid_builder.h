#pragma once

#include "builder/site_writer.h"
#include "builder/terrain/level_rows.h"
#include "builder/terrain/terrain_recipe.h"

namespace farfield::builder {

struct PyramidJob {
  /// All but its tiles.
  world::Pyramid pyramid;
  Content content = Content::Heights;
  /// Without voids.
  std::vector<import::Grid> channels;
  /// A hash of what the channels hold. With zero, nothing is reused.
  uint64_t key = 0;
  /// See import::FilledGrid.
  std::function<uint64_t()> voids = [] { return 0; };
  std::string task;
  /// In place of `channels`: the files of level 0, strip by strip.
  std::vector<std::vector<world::FileRef>> finest;
};

struct BuiltPyramid {
  world::Pyramid pyramid;
  uint64_t voids = 0;

  void fields(auto&& field) {
    field("pyramid", pyramid);
    field("voids", voids);
  }
};

/// Works through the grid one strip of tiles at a time, so its memory grows with the width alone. Each finished strip
/// is remembered in the site, and is then read from there instead of from the channels.
Result<BuiltPyramid> buildPyramid(const PyramidJob& job, SiteWriter& site, const Progress& progress);

/// Makes the finer levels of the shard's strips of heights. With those of every shard, `buildPyramid` adds the others.
Status buildStrips(const PyramidJob& job, Shard shard, SiteWriter& site, const Progress& progress);

}  // namespace farfield::builder

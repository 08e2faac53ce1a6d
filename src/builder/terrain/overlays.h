#pragma once

#include "builder/site_writer.h"

namespace farfield::builder {

/// In at most `files` tiles.
Result<world::Pyramid> buildDrape(const world::Terrain& terrain, const std::filesystem::path& source, int files,
                                  SiteWriter& site, const Progress& progress);

}  // namespace farfield::builder

#pragma once

#include "build/site_writer.h"

namespace farfield::build {

Result<world::Pyramid> buildDrape(const world::Terrain& terrain, const std::filesystem::path& source, SiteWriter& site,
                                  const Progress& progress);

}  // namespace farfield::build

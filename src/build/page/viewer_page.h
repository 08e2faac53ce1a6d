#pragma once

#include "build/page/installation.h"
#include "build/site_writer.h"
#include "core/progress.h"

namespace farfield::build {

/// Adds the viewer, the labs and a still picture of the start view. Call it last before `commit`, with the final
/// manifest. Where the viewer has not been built, the site gets its data alone, and a note says so.
Status addViewer(SiteWriter& writer, const world::Manifest& manifest, const Progress& progress,
                 const std::filesystem::path& viewerFolder = installedData() / "viewer");

/// The page with each {{title}} replaced by the title, as text.
std::string titledPage(std::string page, std::string_view title);

}  // namespace farfield::build

#pragma once

#include "builder/page/installation.h"
#include "builder/site_writer.h"
#include "core/progress.h"

namespace farfield::builder {

/// Adds the viewer and the labs. Where they have not been built, the site gets its data alone, a note says so, and the
/// result is false.
Result<bool> addViewer(SiteWriter& writer, const world::Manifest& manifest, const Progress& progress,
                       const std::filesystem::path& viewerFolder = installedData() / "viewer");

/// The page with each {{title}} replaced by the title, as text.
std::string titledPage(std::string page, std::string_view title);

}  // namespace farfield::builder

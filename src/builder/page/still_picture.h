#pragma once

#include "builder/site_writer.h"

namespace farfield::builder {

/// The start view of the site in a folder, as a WebP file.
Result<Bytes> drawStill(const std::filesystem::path& site);

/// Calls drawStill, best in another process, where a driver that crashes takes nothing with it. Without one, a site has
/// no still picture.
using StillArtist = std::function<Result<Bytes>(const std::filesystem::path& site)>;

/// Commits the site, and only then has its still picture drawn, unless an earlier build has for the same `key`,
/// which is a hash of all that the picture may show. A picture that fails is a note, and leaves none of an earlier
/// world in its place.
Status commitWithStill(SiteWriter& writer, const world::Manifest& manifest, uint64_t key, const StillArtist& draw,
                       const Progress& progress);

}  // namespace farfield::builder

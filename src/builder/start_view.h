#pragma once

#include "stream/native/site_folder.h"

namespace farfield::builder {

/// Raise it when the same world gets another view, so that earlier builds are not reused.
constexpr uint64_t kStartViewRevision = 2;

struct Outlook {
  dvec2 position{0};
  /// A unit vector in (x, z).
  dvec2 heading{0, -1};
  double score = -1;
};

/// A walker's view from gentle, dry ground: clear of trees but near some, and facing the best vista that was found, and
/// not a near edge of the world. `isWet` tells of water that the site does not have yet.
Result<world::Viewpoint> chooseStartView(stream::SiteFolder& site, const std::function<bool(dvec2)>& isWet);

/// The one of these whose vista and own score together are the best. There must be one.
world::Viewpoint chooseStartAmong(std::vector<Outlook> outlooks, stream::SiteFolder& site,
                                  const std::function<bool(dvec2)>& isWet);

/// The same view, moved up or down to a walker's eye.
world::Viewpoint onFoot(stream::SiteFolder& site, const world::Viewpoint& view);

}  // namespace farfield::builder

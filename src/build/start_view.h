#pragma once

#include "stream/native/site_folder.h"

namespace farfield::build {

/// A walker's view from gentle, dry ground: clear of trees but near some, and facing the best vista that was found.
Result<world::Viewpoint> chooseStartView(stream::SiteFolder& site);

/// The same view, moved up or down to a walker's eye.
world::Viewpoint onFoot(stream::SiteFolder& site, const world::Viewpoint& view);

}  // namespace farfield::build

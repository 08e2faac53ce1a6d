#pragma once

#include "builder/start_view.h"
#include "farfield/edits.h"

namespace farfield::builder {

/// Places on roads that look along them, each scored by the buildings and the named places that it has in front. A road
/// is sure to be free of trees and walls. There are none if the features have no roads.
std::vector<Outlook> lookoutsAmong(std::span<const edits::Edit> features);

}  // namespace farfield::builder

#pragma once

#include "builder/demo/valley.h"
#include "farfield/edits.h"

namespace farfield::builder {

/// A knoll beside the demo's road, with a cave through it and an arch from it over the road.
std::vector<edits::Edit> demoCrag(const Valley& valley);

}  // namespace farfield::builder

#pragma once

#include "core/result.h"
#include "world/model.h"

namespace farfield::import {

/// Cuts the empty margins off a model's leaf cards, which look the same afterwards. The nearest trees cost
/// by the pixels that their triangles span, holes included.
Status trimCards(world::Model& model);

}  // namespace farfield::import

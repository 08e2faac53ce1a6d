#pragma once

#include "reference/impostor/trial.h"

namespace farfield::cli {

/// Rows of pictures, which are enlarged to be easy to compare, above the atlas's albedo on a chequerboard of tiles.
Image contactSheet(std::span<const std::vector<reference::Radiances>> rows, const impostor::AtlasMaps& maps);

}  // namespace farfield::cli

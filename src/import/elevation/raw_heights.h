#pragma once

#include <istream>

#include "import/elevation/options.h"
#include "import/raster/grid.h"

namespace farfield::import {

enum class RawType { Uint8, Uint16, Int16, Uint32, Int32, Float32 };

/// How a headerless file holds its heights: in rows from the north.
struct RawLayout {
  ivec2 size{0};
  RawType type = RawType::Uint16;
  bool bigEndian = false;

  /// Such as "uint16, little-endian".
  [[nodiscard]] std::string describe() const;
};

/// Settles what the options leave open by which reading gives the smoothest ground, and fails where none stands out.
/// `extension` is the file's, in lower case, such as ".r16".
Result<RawLayout> inferRawLayout(std::istream& file, std::string_view extension, const ElevationOptions& options);

Result<Samples> readRaw(std::istream& file, const RawLayout& layout, const Window& window);

}  // namespace farfield::import

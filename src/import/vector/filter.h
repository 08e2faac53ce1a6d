#pragma once

#include <functional>

#include "core/result.h"
#include "import/vector/attributes.h"

namespace farfield::import {

/// A condition on attributes, written as after SQL's WHERE; see docs/vectors.md. GDAL's own filters differ from format
/// to format, and see neither OpenStreetMap's tags nor the numbers in text.
struct Filter {
  std::function<bool(const Attributes&)> passes;
  /// The attributes that it asks for.
  std::vector<std::string> names;
};

/// Empty text passes everything.
Result<Filter> parseFilter(std::string_view text);

}  // namespace farfield::import

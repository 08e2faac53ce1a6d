#pragma once

#include <string_view>

#include "core/result.h"

namespace farfield::import {

/// Text is read as UTF-8. This names the cause for a file that Windows tools saved as "Unicode".
inline Status checkNotUtf16(std::string_view start) {
  if (!start.starts_with("\xFF\xFE") && !start.starts_with("\xFE\xFF")) return {};
  return fail("it is UTF-16 text. Save it as UTF-8.");
}

}  // namespace farfield::import

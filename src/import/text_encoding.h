#pragma once

#include <string_view>

#include "core/result.h"
#include "farfield/source.h"

namespace farfield::import {

/// Text is read as UTF-8. This names the cause for a file that Windows tools saved as "Unicode".
Status checkNotUtf16(std::string_view start);

bool isAscii(std::string_view text);
bool isUtf8(std::string_view text);

/// Text that is no UTF-8 is taken for Latin-1, as in Shapefiles that state no encoding.
std::string asUtf8(std::string text);

/// Passes over what is no digit of base 64.
Bytes decodeBase64(std::string_view text);

/// Replaces each %XX of an address by its byte.
std::string decodePercents(std::string_view text);

}  // namespace farfield::import

#pragma once

#include <span>

#include "core/result.h"
#include "farfield/source.h"

namespace farfield::import {

struct HttpResponse {
  long status = 0;
  Bytes body;
};

/// Fails when no whole answer of at most `mostBytes` comes. Only HTTPS is used, unless `allowPlain` adds HTTP.
Result<HttpResponse> httpGet(const std::string& url, size_t mostBytes, bool allowPlain);

/// In lower-case hexadecimal.
std::string md5Of(std::span<const uint8_t> bytes);

}  // namespace farfield::import

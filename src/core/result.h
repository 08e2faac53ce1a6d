#pragma once

#include "core/text.h"
#include "farfield/result.h"

namespace farfield {

/// An error whose message is the parts, joined.
template <class... Parts>
Error fail(const Parts&... parts) {
  return {concat(parts...)};
}

}  // namespace farfield

#define FF_JOIN_NOW(a, b) a##b
#define FF_JOIN(a, b) FF_JOIN_NOW(a, b)

/// Returns the error of a failed Result or Status from the enclosing function.
#define FF_CHECK(...)                                                                            \
  do {                                                                                           \
    if (const auto& checkedResult = (__VA_ARGS__); !checkedResult) return checkedResult.error(); \
  } while (false)

/// `FF_TRY(auto model, readModel(path));` takes the value, or returns the error from the enclosing function.
// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define FF_TRY(target, ...)                                               \
  auto FF_JOIN(tried, __LINE__) = (__VA_ARGS__);                          \
  if (!FF_JOIN(tried, __LINE__)) return FF_JOIN(tried, __LINE__).error(); \
  target = *std::move(FF_JOIN(tried, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)

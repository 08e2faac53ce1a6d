#pragma once

#include <stdexcept>

#include "core/result.h"

namespace farfield::test {

/// The value. An error ends the test as a failure, with its message.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

/// The error's message, or "no error".
template <class T>
std::string errorOf(const Result<T>& result) {
  return result ? "no error" : result.error().message;
}

}  // namespace farfield::test

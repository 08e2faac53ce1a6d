#pragma once

#include <cstdlib>

namespace farfield::test {

/// libFuzzer keeps the input on which this fails.
inline void require(bool promise) {
  if (!promise) std::abort();
}

}  // namespace farfield::test

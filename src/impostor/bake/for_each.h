#pragma once

#include <functional>

namespace farfield::impostor {

/// Calls `job` once with each index below `count`, in any order and on any thread, and returns when all are done.
using ForEach = void (*)(int count, const std::function<void(int)>& job);

inline void inTurn(int count, const std::function<void(int)>& job) {
  for (int i = 0; i < count; ++i) job(i);
}

}  // namespace farfield::impostor

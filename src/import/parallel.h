#pragma once

#include <future>

#ifndef __EMSCRIPTEN__
#include <tbb/collaborative_call_once.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

/// Work on all cores. WebAssembly has one, since threads would need headers that not every host can send.
namespace farfield::import {

#ifndef __EMSCRIPTEN__

/// For std::async: beside the caller where there are threads, and otherwise when the result is asked for.
constexpr std::launch kAside = std::launch::async;

void parallelFor(int count, const auto& work) { tbb::parallel_for(0, count, work); }

/// While `work` waits for its loops, its thread is handed no other work, which might want a lock that it holds.
void isolated(const auto& work) { tbb::this_task_arena::isolate(work); }

/// Threads that come while the first is at work help with its loops.
using OnceFlag = tbb::collaborative_once_flag;
void callOnce(OnceFlag& flag, const auto& work) { tbb::collaborative_call_once(flag, work); }

#else

constexpr std::launch kAside = std::launch::deferred;

void parallelFor(int count, const auto& work) {
  for (int i = 0; i < count; ++i) work(i);
}

void isolated(const auto& work) { work(); }

using OnceFlag = bool;
void callOnce(OnceFlag& flag, const auto& work) {
  if (!flag) work();
  flag = true;
}

#endif

}  // namespace farfield::import

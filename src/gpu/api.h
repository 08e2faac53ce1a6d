#pragma once

#include <functional>
#include <string_view>

#include <webgpu.h>
#include <wgpu.h>

/// The engine is written to the native webgpu.h. This file holds all that differs in Emscripten's.
namespace farfield::gpu {

/// `literal` must end in a zero, as string literals and std::strings do.
inline WGPUStringView apiString(std::string_view literal) { return {literal.data(), literal.size()}; }

inline WGPUOptionalBool apiBool(bool value) { return value ? WGPUOptionalBool_True : WGPUOptionalBool_False; }

/// Calls `done` with whether the whole buffer could be mapped for reading.
inline void mapForReading(WGPUBuffer buffer, size_t bytes, std::function<void(bool)> done) {
  using Done = std::function<void(bool)>;
  const auto callback = [](WGPUMapAsyncStatus status, WGPUStringView, void* pending, void*) {
    (*static_cast<Done*>(pending))(status == WGPUMapAsyncStatus_Success);
    delete static_cast<Done*>(pending);
  };
  wgpuBufferMapAsync(
      buffer, WGPUMapMode_Read, 0, bytes,
      {.mode = WGPUCallbackMode_AllowProcessEvents, .callback = callback, .userdata1 = new Done(std::move(done))});
}

/// Runs the callbacks of finished work. With `wait`, natively, first waits for all work. A browser does this itself.
inline void pollDevice(WGPUDevice device, bool wait) { wgpuDevicePoll(device, wait, nullptr); }

inline double nanosecondsPerTick(WGPUQueue queue) { return wgpuQueueGetTimestampPeriod(queue); }

}  // namespace farfield::gpu

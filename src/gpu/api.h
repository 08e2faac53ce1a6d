#pragma once

#include <functional>
#include <string_view>

// The engine is written to the native webgpu.h. This file holds all that differs in Emscripten's.
#ifndef __EMSCRIPTEN__

#include <webgpu.h>
#include <wgpu.h>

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

/// wgpu-native destroys it on release. A browser would leave that to its garbage collector.
inline void freeQuerySet(WGPUQuerySet set) { wgpuQuerySetRelease(set); }

inline double nanosecondsPerTick(WGPUQueue queue) { return wgpuQueueGetTimestampPeriod(queue); }

}  // namespace farfield::gpu

#else

#include <webgpu/webgpu.h>

using WGPUTexelCopyTextureInfo = WGPUImageCopyTexture;
using WGPUTexelCopyBufferInfo = WGPUImageCopyBuffer;
using WGPUTexelCopyBufferLayout = WGPUTextureDataLayout;
using WGPUShaderSourceWGSL = WGPUShaderModuleWGSLDescriptor;
constexpr WGPUSType WGPUSType_ShaderSourceWGSL = WGPUSType_ShaderModuleWGSLDescriptor;

// These names are enums here, which cannot hold a combination of flags.
#define WGPUBufferUsage WGPUBufferUsageFlags
#define WGPUTextureUsage WGPUTextureUsageFlags
#define WGPUShaderStage WGPUShaderStageFlags

namespace farfield::gpu {

inline const char* apiString(std::string_view literal) { return literal.data(); }

inline WGPUBool apiBool(bool value) { return value; }

inline void mapForReading(WGPUBuffer buffer, size_t bytes, std::function<void(bool)> done) {
  using Done = std::function<void(bool)>;
  const auto callback = [](WGPUBufferMapAsyncStatus status, void* pending) {
    (*static_cast<Done*>(pending))(status == WGPUBufferMapAsyncStatus_Success);
    delete static_cast<Done*>(pending);
  };
  wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, bytes, callback, new Done(std::move(done)));
}

inline void pollDevice(WGPUDevice /*device*/, bool /*wait*/) {}

inline void freeQuerySet(WGPUQuerySet set) {
  wgpuQuerySetDestroy(set);
  wgpuQuerySetRelease(set);
}

inline double nanosecondsPerTick(WGPUQueue /*queue*/) { return 1; }

}  // namespace farfield::gpu

#endif

#include "cli/view/window/surface.h"

#include <algorithm>

#include <GLFW/glfw3.h>

// Declared here, because glfw3native.h would need each window system's headers.
extern "C" {
#if defined(_WIN32)
void* glfwGetWin32Window(GLFWwindow* window);
__declspec(dllimport) void* __stdcall GetModuleHandleW(const wchar_t* name);
#elif defined(__APPLE__)
void* glfwGetCocoaView(GLFWwindow* window);
void* objc_getClass(const char* name);
void* sel_registerName(const char* name);
void objc_msgSend();
#else
void* glfwGetX11Display();
unsigned long glfwGetX11Window(GLFWwindow* window);
#endif
}

namespace farfield::cli {
namespace {

WGPUSurface createSurface(WGPUInstance instance, GLFWwindow* window) {
#if defined(_WIN32)
  const WGPUSurfaceSourceWindowsHWND source{
      {.sType = WGPUSType_SurfaceSourceWindowsHWND}, GetModuleHandleW(nullptr), glfwGetWin32Window(window)};
#elif defined(__APPLE__)
  const auto send = reinterpret_cast<void* (*)(void*, void*, const void*)>(&objc_msgSend);
  void* layer = send(objc_getClass("CAMetalLayer"), sel_registerName("layer"), nullptr);
  send(glfwGetCocoaView(window), sel_registerName("setLayer:"), layer);
  send(glfwGetCocoaView(window), sel_registerName("setWantsLayer:"), reinterpret_cast<void*>(1));
  const WGPUSurfaceSourceMetalLayer source{{.sType = WGPUSType_SurfaceSourceMetalLayer}, layer};
#else
  const WGPUSurfaceSourceXlibWindow source{
      {.sType = WGPUSType_SurfaceSourceXlibWindow}, glfwGetX11Display(), glfwGetX11Window(window)};
#endif
  const WGPUSurfaceDescriptor descriptor{.nextInChain = &source.chain};
  return wgpuInstanceCreateSurface(instance, &descriptor);
}

}  // namespace

Result<WindowSurface> WindowSurface::open(const gpu::NativeDevice& native, GLFWwindow* window) {
  WindowSurface opened;
  opened.surface_ = gpu::own(createSurface(native.instance.get(), window), wgpuSurfaceRelease);
  WGPUSurfaceCapabilities capabilities{};
  wgpuSurfaceGetCapabilities(opened.surface_.get(), native.adapter.get(), &capabilities);
  const std::span formats(capabilities.formats, capabilities.formatCount);
  const std::array wanted{WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_RGBA8Unorm};
  const auto found = std::ranges::find_first_of(formats, wanted);
  opened.configuration_ = {.device = native.device->raw(),
                           .format = found == formats.end() ? WGPUTextureFormat_Undefined : *found,
                           .usage = WGPUTextureUsage_RenderAttachment,
                           .presentMode = WGPUPresentMode_Fifo};
  wgpuSurfaceCapabilitiesFreeMembers(capabilities);
  if (opened.configuration_.format == WGPUTextureFormat_Undefined) {
    return fail(native.adapterName, " cannot draw to this display. Use 'farfield serve' and a browser instead.");
  }
  return opened;
}

gpu::Handle<WGPUTexture> WindowSurface::nextTexture(uvec2 size) {
  if (size.x == 0 || size.y == 0) return nullptr;
  if (size != uvec2(configuration_.width, configuration_.height)) {
    configuration_.width = size.x;
    configuration_.height = size.y;
    wgpuSurfaceConfigure(surface_.get(), &configuration_);
  }
  WGPUSurfaceTexture next{};
  wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
  auto texture = gpu::own(next.texture, wgpuTextureRelease);
  if (next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal ||
      next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
    return texture;
  }
  configuration_.width = 0;  // Out of date, so the next call configures it again.
  return nullptr;
}

void WindowSurface::present() { wgpuSurfacePresent(surface_.get()); }

}  // namespace farfield::cli

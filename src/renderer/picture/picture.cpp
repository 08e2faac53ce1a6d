#include "renderer/picture/picture.h"

namespace farfield::renderer {

void PictureSettings::describe(SettingsTable& table) {
  table.add("anti_aliasing", antiAliasing, "Average each pixel over several frames");
  table.add("resolution", resolution, 0.1f, 1,
            "The share of the picture's width and height that is drawn, then scaled up");
}

Picture::Picture(gpu::Device& device, const PictureSettings& /*settings*/) : device_(device) {}
uint32_t Picture::noiseSeed() const { return 0; }
void Picture::disturb() {}
bool Picture::settled() const { return true; }

View Picture::nextView(const Camera& camera, uvec2 outputSize) {
  if (buffers_.depth.size != outputSize) {
    const auto create = [&](const char* label, WGPUTextureFormat format, WGPUTextureUsage usage) {
      return device_.createTexture({.label = label, .format = format, .size = outputSize, .usage = usage});
    };
    buffers_ = {create("depth", WGPUTextureFormat_Depth32Float, WGPUTextureUsage_RenderAttachment),
                create("surfaces", WGPUTextureFormat_RG32Uint, WGPUTextureUsage_RenderAttachment)};
    radiance_ = create("radiance", WGPUTextureFormat_RGBA16Float, WGPUTextureUsage_StorageBinding);
  }
  return View::of(camera, outputSize);
}

void Picture::finish(gpu::Frame& frame, const Output& output) {
  gpu::Scope scope(&frame.scope);
  scope.set("sceneDepth", buffers_.depth).set("sceneSurfaces", buffers_.surfaces);
  scope.set("shaded", radiance_).set("radiance", radiance_);
  scope.set("probe", output.probe).define("PROBE", bool(output.probe));
  frame.commands.compute("shade").dispatchPixels({"renderer/picture/shade.wgsl", "shadePixel"}, scope, frame.view.size);
  auto pass = frame.commands.render("present", {.colors = {output.color}, .clearColor = vec4(0)});
  pass.use({.file = "renderer/picture/present.wgsl", .vertex = "fullscreen"}, scope);
  pass.draw(3);
}

}  // namespace farfield::renderer

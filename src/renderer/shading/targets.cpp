#include "renderer/shading/targets.h"

#include <algorithm>

namespace farfield::renderer {

const gpu::Texture& ensureTarget(gpu::Device& device, gpu::Texture& texture, WGPUTextureFormat format, uvec2 size) {
  if (texture.size != size)
    texture = device.createTexture({"picture", format, size, WGPUTextureUsage_RenderAttachment});
  return texture;
}

void drawPicture(gpu::Commands& commands, const char* label, const gpu::RenderTargets& targets,
                 const gpu::Kernel& fragment, const gpu::Scope& scope) {
  auto pass = commands.render(label, targets);
  pass.use({.file = fragment.file,
            .vertex = "fullscreen",
            .fragment = fragment.entry,
            .depthCompare = WGPUCompareFunction_Always},
           scope);
  pass.draw(3);
}

float wholePixels(const View& view, float angle, float most) {
  return std::clamp(std::floor(angle * view.focal), 1.0f, most);
}

}  // namespace farfield::renderer

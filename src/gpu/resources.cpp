#include "gpu/resources.h"

#include <algorithm>
#include <bit>

namespace farfield::gpu {

uint32_t fullMipCount(uvec2 size) { return std::bit_width(std::max(size.x, size.y)); }

bool isCompressed(WGPUTextureFormat format) {
  return format >= WGPUTextureFormat_BC1RGBAUnorm && format <= WGPUTextureFormat_ASTC12x12UnormSrgb;
}

uint32_t bytesPerTexel(WGPUTextureFormat format) {
  if (isCompressed(format)) return 1;
  // The uncompressed colour formats are numbered in order of size.
  if (format <= WGPUTextureFormat_R8Sint) return 1;
  if (format <= WGPUTextureFormat_RG8Sint || format == WGPUTextureFormat_Depth16Unorm) return 2;
  if (format < WGPUTextureFormat_RG32Float || format > WGPUTextureFormat_RGBA32Sint) return 4;
  return format < WGPUTextureFormat_RGBA32Float ? 8 : 16;
}

WGPUExtent3D copyExtent(WGPUTextureFormat format, uvec2 size) {
  if (isCompressed(format)) size = divideRoundingUp(size, uvec2(kBlockSide)) * kBlockSide;
  return {size.x, size.y, 1};
}

uvec2 regionSize(const Texture& texture, const TextureRegion& region) {
  return region.size.x > 0 ? region.size : glm::max(texture.size >> region.mip, 1U);
}

WGPUTexelCopyTextureInfo copyInfo(const Texture& texture, const TextureRegion& region) {
  return {.texture = texture.handle.get(),
          .mipLevel = texture.firstMip + region.mip,
          .origin = {region.origin.x, region.origin.y, texture.firstLayer + region.layer},
          .aspect = WGPUTextureAspect_All};
}

}  // namespace farfield::gpu

#pragma once

#include <array>
#include <optional>

#include "core/math.h"
#include "gpu/handle.h"

namespace farfield::gpu {

/// Copies of a resource share it, and the last one frees it. `id` tells bindings apart, and is never reused.
struct Buffer {
  Handle<WGPUBuffer> handle;
  uint64_t offset = 0, size = 0;
  uint64_t id = 0;

  explicit operator bool() const { return handle != nullptr; }
  /// To bind it, `from` must be a multiple of 256.
  [[nodiscard]] Buffer slice(uint64_t from, uint64_t bytes) const { return {handle, offset + from, bytes, id}; }
};

/// A texture with a view of it: of all of it, unless it comes from Device::view.
struct Texture {
  Handle<WGPUTexture> handle;
  Handle<WGPUTextureView> view;
  WGPUTextureFormat format = WGPUTextureFormat_Undefined;
  /// Of the view's first mip.
  uvec2 size{0};
  uint32_t layers = 1, mips = 1;
  uint32_t firstLayer = 0, firstMip = 0;
  uint64_t id = 0;

  explicit operator bool() const { return view != nullptr; }
};

struct Sampler {
  Handle<WGPUSampler> handle;
  uint64_t id = 0;
  /// One that does not may read any texture.
  bool filters = true;
};

struct TextureSpec {
  const char* label = "";
  WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
  uvec2 size{1};
  /// Besides sampling and copying, which every texture allows.
  WGPUTextureUsage usage = WGPUTextureUsage_None;
  uint32_t mips = 1;
  /// Zero makes a plain texture_2d; more, a texture_2d_array or a texture_3d.
  uint32_t layers = 0;
  bool volume = false;
  /// Another format that views may have, such as the sRGB twin.
  WGPUTextureFormat viewFormat = WGPUTextureFormat_Undefined;
};

struct ViewSpec {
  uint32_t mip = 0, mips = 1;
  uint32_t layer = 0;
  /// Zero views one layer as a plain texture_2d.
  uint32_t layers = 0;
  WGPUTextureFormat format = WGPUTextureFormat_Undefined;
};

struct SamplerSpec {
  bool repeat = false;
  bool linear = true;
  bool linearMips = true;
  uint16_t anisotropy = 1;
  WGPUCompareFunction compare = WGPUCompareFunction_Undefined;
  /// Across and down, in place of `repeat`.
  std::optional<std::array<WGPUAddressMode, 2>> wraps;
};

/// A rectangle of one mip and layer, relative to a Texture's view. A size of zero means the whole mip.
struct TextureRegion {
  uvec2 origin{0}, size{0};
  uint32_t mip = 0, layer = 0;
};

/// The number of mips down to one texel.
uint32_t fullMipCount(uvec2 size);
/// The side of a compressed format's blocks, in texels.
constexpr uint32_t kBlockSide = 4;
bool isCompressed(WGPUTextureFormat format);
/// Of the compressed formats, only those of 16 bytes to a block are known.
uint32_t bytesPerTexel(WGPUTextureFormat format);
/// Copies take whole blocks, also where those reach beyond a small mip.
WGPUExtent3D copyExtent(WGPUTextureFormat format, uvec2 size);
uvec2 regionSize(const Texture& texture, const TextureRegion& region);
WGPUTexelCopyTextureInfo copyInfo(const Texture& texture, const TextureRegion& region);

}  // namespace farfield::gpu

#include "gpu/compression/compression.h"

#include "gpu/compression/encoding.layout.h"

namespace farfield::gpu {
namespace {

using EncodedBlock = std::array<uint64_t, 2>;

bool isAstc(WGPUTextureFormat format) { return format >= WGPUTextureFormat_ASTC4x4Unorm; }

Kernel encoderOf(WGPUTextureFormat format) {
  return {isAstc(format) ? "gpu/compression/astc.wgsl" : "gpu/compression/bc7.wgsl", "encodeBlocks"};
}

Scope encoderScope(const Buffer& encoding, const Texture& picture, const Texture& shown, const Buffer& encoded) {
  return Scope()
      .set("encoding", encoding)
      .set("plainPicture", picture)
      .set("shownTexels", shown)
      .set("encodedBlocks", encoded);
}

/// A void-extent block.
EncodedBlock evenAstcBlock(Rgba color) {
  EncodedBlock block{0xfffffffffffffdfc, 0};
  for (int channel = 0; channel < 4; ++channel) block[1] |= uint64_t(color[channel]) * 257 << (16 * channel);
  return block;
}

/// Mode 6, with both ends alike.
EncodedBlock evenBc7Block(Rgba color) {
  EncodedBlock block{1U << 6, 0};
  for (int end = 0; end < 8; ++end) block[0] |= uint64_t(color[end / 2] / 2) << (7 + 7 * end);
  return block;
}

}  // namespace

WGPUTextureFormat compactFormat(const Device& device, WGPUTextureFormat plain, uvec2 size) {
  if (size % kBlockSide != uvec2(0)) return plain;
  const bool srgb = plain == WGPUTextureFormat_RGBA8UnormSrgb;
  if (wgpuDeviceHasFeature(device.raw(), WGPUFeatureName_TextureCompressionBC))
    return srgb ? WGPUTextureFormat_BC7RGBAUnormSrgb : WGPUTextureFormat_BC7RGBAUnorm;
  if (wgpuDeviceHasFeature(device.raw(), WGPUFeatureName_TextureCompressionASTC))
    return srgb ? WGPUTextureFormat_ASTC4x4UnormSrgb : WGPUTextureFormat_ASTC4x4Unorm;
  return plain;
}

void storeCompactly(Commands& commands, const Texture& picture, const Texture& to, const TextureRegion& at,
                    const Fidelity& fidelity) {
  if (!isCompressed(to.format)) return commands.copy(picture, {}, to, at);
  constexpr uint32_t kBlockBytes = sizeof(EncodedBlock), kRowStep = 256 / kBlockBytes;
  const uvec2 blocks = divideRoundingUp(picture.size, uvec2(kBlockSide));
  const wgsl::BlockEncoding encoding{.channels = fidelity.channels,
                                     .blocksPerRow = divideRoundingUp(blocks.x, kRowStep) * kRowStep,
                                     .weighted = bool(fidelity.shown),
                                     .alphaIsCoverage = fidelity.alphaIsCoverage};
  const uint32_t rowBytes = encoding.blocksPerRow * kBlockBytes;
  const Buffer encoded = commands.device().createBuffer("encoded blocks", uint64_t(rowBytes) * blocks.y);
  const Scope scope =
      encoderScope(commands.uniform(encoding), picture, fidelity.shown ? fidelity.shown : picture, encoded);
  commands.compute("compression").dispatchPixels(encoderOf(to.format), scope, blocks);
  commands.copy(encoded, rowBytes, to, {at.origin, picture.size, at.mip, at.layer});
}

bool prepareEncoder(Commands& commands) {
  Device& device = commands.device();
  const WGPUTextureFormat format = compactFormat(device, WGPUTextureFormat_RGBA8Unorm);
  if (!isCompressed(format)) return true;
  const Texture picture = device.createTexture({.label = "no picture"});
  const Scope scope =
      encoderScope(commands.uniform(wgsl::BlockEncoding()), picture, picture, device.createBuffer("no blocks", 0));
  return device.prepare(encoderOf(format), scope);
}

void fillCompactly(Device& device, Rgba color, const Texture& to, const TextureRegion& at) {
  const WGPUExtent3D extent = copyExtent(to.format, regionSize(to, at));
  const size_t texels = size_t(extent.width) * extent.height;
  if (!isCompressed(to.format)) return device.write(to, std::vector(texels, color), at);
  const EncodedBlock block = isAstc(to.format) ? evenAstcBlock(color) : evenBc7Block(color);
  device.write(to, std::vector(texels / kBlockSide / kBlockSide, block), at);
}

}  // namespace farfield::gpu

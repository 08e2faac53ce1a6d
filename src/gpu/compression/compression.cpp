#include "gpu/compression/compression.h"

#include "gpu/compression/encoding.layout.h"

namespace farfield::gpu {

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
  constexpr uint32_t kBlockBytes = 16, kRowStep = 256 / kBlockBytes;
  const uvec2 blocks = divideRoundingUp(picture.size, uvec2(kBlockSide));
  const wgsl::BlockEncoding encoding{.channels = fidelity.channels,
                                     .blocksPerRow = divideRoundingUp(blocks.x, kRowStep) * kRowStep,
                                     .weighted = bool(fidelity.shown),
                                     .alphaIsCoverage = fidelity.alphaIsCoverage};
  const uint32_t rowBytes = encoding.blocksPerRow * kBlockBytes;
  const Buffer encoded = commands.device().createBuffer("encoded blocks", uint64_t(rowBytes) * blocks.y);
  Scope scope;
  scope.set("encoding", commands.uniform(encoding)).set("encodedBlocks", encoded);
  scope.set("plainPicture", picture).set("shownTexels", fidelity.shown ? fidelity.shown : picture);
  const bool astc = to.format >= WGPUTextureFormat_ASTC4x4Unorm;
  commands.compute("compression").dispatchPixels({astc ? "gpu/compression/astc.wgsl" : "gpu/compression/bc7.wgsl", "encodeBlocks"}, scope, blocks);
  commands.copy(encoded, rowBytes, to, {at.origin, picture.size, at.mip, at.layer});
}

}  // namespace farfield::gpu

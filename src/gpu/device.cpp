#include "gpu/device.h"

#include <algorithm>

namespace farfield::gpu {

Device::Device(Handle<WGPUDevice> device)
    : device_(std::move(device)), queue_(own(wgpuDeviceGetQueue(raw()), wgpuQueueRelease)), pipelines_(raw()) {}

Device::~Device() {
  wait();
  spareUniforms_.clear();
}

// Releasing alone would leave the memory to the browser's garbage collector, and to cached bind groups.
template <class Raw>
Handle<Raw> Device::track(Raw raw, uint64_t bytes, void (*destroy)(Raw), void (*release)(Raw)) {
  allocatedBytes_ += bytes;
  return Handle<Raw>(raw, [=, this](Raw dropped) {
    allocatedBytes_ -= bytes;
    const std::shared_ptr<void> remains(dropped, [=](Raw unused) {
      destroy(unused);
      release(unused);
    });
    if (openCommands_ > 0) retired_.push_back(remains);
  });
}

bool Device::prepare(const Kernel& kernel, const Scope& scope) {
  const auto bound = pipelines().bind(kernel, scope, Compile::InBackground);
  if (!bound) report(bound.error());
  return bound && bound->bindings;
}

Buffer Device::createBuffer(const char* label, uint64_t bytes, WGPUBufferUsage usage) {
  const uint64_t size = std::max<uint64_t>(divideRoundingUp<uint64_t>(bytes, 4) * 4, 256);
  const WGPUBufferDescriptor descriptor{
      .label = apiString(label), .usage = usage | WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst, .size = size};
  return {.handle = track(wgpuDeviceCreateBuffer(raw(), &descriptor), size, wgpuBufferDestroy, wgpuBufferRelease),
          .size = size,
          .id = ++lastId_};
}

Texture Device::createTexture(const TextureSpec& spec) {
  const uint32_t layers = std::max(spec.layers, 1U);
  const WGPUTextureDescriptor descriptor{
      .label = apiString(spec.label),
      .usage = spec.usage | WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst,
      .dimension = spec.volume ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
      .size = {spec.size.x, spec.size.y, layers},
      .format = spec.format,
      .mipLevelCount = spec.mips,
      .sampleCount = 1,
      .viewFormatCount = spec.viewFormat == WGPUTextureFormat_Undefined ? 0U : 1U,
      .viewFormats = &spec.viewFormat};
  const uint64_t topBytes = uint64_t(spec.size.x) * spec.size.y * layers * bytesPerTexel(spec.format);
  Texture texture{.handle = track(wgpuDeviceCreateTexture(raw(), &descriptor),
                                  spec.mips > 1 ? topBytes * 4 / 3 : topBytes, wgpuTextureDestroy, wgpuTextureRelease),
                  .format = spec.format,
                  .size = spec.size,
                  .layers = layers,
                  .mips = spec.mips,
                  .id = ++lastId_};
  if (!spec.volume) return view(texture, {.mips = spec.mips, .layers = spec.layers});
  texture.view = own(wgpuTextureCreateView(texture.handle.get(), nullptr), wgpuTextureViewRelease);
  return texture;
}

Texture Device::view(const Texture& texture, const ViewSpec& spec) {
  const WGPUTextureViewDescriptor descriptor{
      .format = spec.format == WGPUTextureFormat_Undefined ? texture.format : spec.format,
      .dimension = spec.layers == 0 ? WGPUTextureViewDimension_2D : WGPUTextureViewDimension_2DArray,
      .baseMipLevel = texture.firstMip + spec.mip,
      .mipLevelCount = spec.mips,
      .baseArrayLayer = texture.firstLayer + spec.layer,
      .arrayLayerCount = std::max(spec.layers, 1U),
      .aspect = WGPUTextureAspect_All};
  return {.handle = texture.handle,
          .view = own(wgpuTextureCreateView(texture.handle.get(), &descriptor), wgpuTextureViewRelease),
          .format = descriptor.format,
          .size = regionSize(texture, {.mip = spec.mip}),
          .layers = descriptor.arrayLayerCount,
          .mips = spec.mips,
          .firstLayer = descriptor.baseArrayLayer,
          .firstMip = descriptor.baseMipLevel,
          .id = ++lastId_};
}

Texture Device::adopt(WGPUTextureView view, WGPUTextureFormat format, uvec2 size) {
  return {.view = borrow(view), .format = format, .size = size, .id = ++lastId_};
}

Sampler Device::createSampler(const SamplerSpec& spec) {
  const WGPUAddressMode address = spec.repeat ? WGPUAddressMode_Repeat : WGPUAddressMode_ClampToEdge;
  const WGPUFilterMode filter = spec.linear ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest;
  const WGPUSamplerDescriptor descriptor{
      .addressModeU = spec.wraps ? spec.wraps->front() : address,
      .addressModeV = spec.wraps ? spec.wraps->back() : address,
      .addressModeW = address,
      .magFilter = filter,
      .minFilter = filter,
      .mipmapFilter = spec.linearMips ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
      .lodMaxClamp = 32,
      .compare = spec.compare,
      .maxAnisotropy = spec.anisotropy};
  return {own(wgpuDeviceCreateSampler(raw(), &descriptor), wgpuSamplerRelease), ++lastId_,
          spec.linear || spec.linearMips};
}

void Device::writeBytes(const Buffer& buffer, std::span<const std::byte> bytes, uint64_t offset) {
  if (bytes.empty()) return;
  wgpuQueueWriteBuffer(queue(), buffer.handle.get(), buffer.offset + offset, bytes.data(), bytes.size());
}

void Device::writeBytes(const Texture& texture, std::span<const std::byte> bytes, const TextureRegion& region) {
  const WGPUExtent3D extent = copyExtent(texture.format, regionSize(texture, region));
  const uint32_t rows = isCompressed(texture.format) ? kBlockSide : 1;
  const WGPUTexelCopyTextureInfo destination = copyInfo(texture, region);
  const WGPUTexelCopyBufferLayout layout{.bytesPerRow = extent.width * rows * bytesPerTexel(texture.format),
                                         .rowsPerImage = extent.height};
  wgpuQueueWriteTexture(queue(), &destination, bytes.data(), bytes.size(), &layout, &extent);
}

void Device::poll() {
  pollDevice(raw(), false);
  pipelines_.collect();
}

void Device::report(const Error& error) {
  if (!error_) error_ = error;
}

Status Device::status() const { return error_ ? Status(*error_) : Status(); }

}  // namespace farfield::gpu

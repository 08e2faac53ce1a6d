#include "gpu/commands.h"

#include <algorithm>

namespace farfield::gpu {
namespace {

constexpr size_t kUniformChunkBytes = 256 << 10;
// WebGPU's alignment both of bound buffers and of the rows of a texture copy.
constexpr size_t kBufferAlignment = 256;
constexpr uint32_t kMaxTimedPasses = 64;

size_t aligned(size_t bytes, size_t to) { return divideRoundingUp(bytes, to) * to; }

std::vector<PassTime> passTimes(const std::vector<const char*>& labels, const std::vector<uint64_t>& ticks,
                                double period) {
  std::vector<PassTime> times;
  for (size_t i = 0; i < labels.size(); ++i) {
    auto time = std::ranges::find(times, std::string_view(labels[i]), &PassTime::name);
    if (time == times.end()) time = times.insert(time, {labels[i]});
    // Some drivers report zero, or run backwards across a power-state change.
    if (ticks[2 * i] != 0 && ticks[2 * i + 1] > ticks[2 * i]) {
      time->milliseconds += double(ticks[2 * i + 1] - ticks[2 * i]) * period * 1e-6;
    }
  }
  return times;
}

}  // namespace

Commands::Commands(Device& device, TimesDone timesDone)
    : device_(device),
      encoder_(own(wgpuDeviceCreateCommandEncoder(device.raw(), nullptr), wgpuCommandEncoderRelease)),
      timesDone_(std::move(timesDone)) {
  ++device_.openCommands_;
  if (timesDone_ && wgpuDeviceHasFeature(device.raw(), WGPUFeatureName_TimestampQuery)) {
    const WGPUQuerySetDescriptor descriptor{.type = WGPUQueryType_Timestamp, .count = 2 * kMaxTimedPasses};
    timestamps_ = own(wgpuDeviceCreateQuerySet(device.raw(), &descriptor), freeQuerySet);
  }
}

Commands::~Commands() {
  device_.pipelines().startCompiling();
  if (!timedPasses_.empty()) readTimes();
  // Returned in reverse, the chunks are taken in the same order next time, so bind groups stay cached.
  for (; !uniforms_.empty(); uniforms_.pop_back()) {
    device_.write(uniforms_.back().buffer, uniforms_.back().bytes);
    device_.spareUniforms_.push_back(uniforms_.back().buffer);
  }
  const auto finished = own(wgpuCommandEncoderFinish(encoder_.get(), nullptr), wgpuCommandBufferRelease);
  const Status status = device_.status();
  const std::array buffers{finished.get()};
  if (status) wgpuQueueSubmit(device_.queue(), buffers.size(), buffers.data());
  if (--device_.openCommands_ == 0) device_.retired_.clear();

  for (const Read& read : reads_) {
    if (!status) {
      read.done(status.error());
      continue;
    }
    mapForReading(read.staging.get(), read.size, [read](bool mapped) {
      if (!mapped) return read.done(fail("the GPU device was lost"));
      const auto* data = static_cast<const uint8_t*>(wgpuBufferGetConstMappedRange(read.staging.get(), 0, read.size));
      Bytes bytes(data, data + read.size);
      wgpuBufferDestroy(read.staging.get());
      read.done(std::move(bytes));
    });
  }
}

Buffer Commands::uniformBytes(std::span<const std::byte> bytes) {
  const size_t size = aligned(bytes.size(), kBufferAlignment);
  if (uniforms_.empty() || uniforms_.back().bytes.size() + size > kUniformChunkBytes) {
    std::vector<Buffer>& spare = device_.spareUniforms_;
    if (spare.empty()) spare.push_back(device_.createBuffer("uniforms", kUniformChunkBytes, WGPUBufferUsage_Uniform));
    uniforms_.push_back({spare.back(), {}});
    spare.pop_back();
  }
  Uniforms& chunk = uniforms_.back();
  const size_t offset = chunk.bytes.size();
  chunk.bytes.insert(chunk.bytes.end(), bytes.begin(), bytes.end());
  chunk.bytes.resize(offset + size);
  return chunk.buffer.slice(offset, size);
}

std::optional<uint32_t> Commands::timePass(const char* label) {
  if (!timestamps_ || timedPasses_.size() == kMaxTimedPasses) return std::nullopt;
  timedPasses_.push_back(label);
  return uint32_t(2 * (timedPasses_.size() - 1));
}

void Commands::readTimes() {
  const auto count = uint32_t(2 * timedPasses_.size());
  const Buffer ticks = device_.createBuffer("timestamps", count * sizeof(uint64_t), WGPUBufferUsage_QueryResolve);
  wgpuCommandEncoderResolveQuerySet(encoder_.get(), timestamps_.get(), 0, count, ticks.handle.get(), 0);
  // The callback holds the query set, which wgpu-native destroys on release even while it is in use.
  read(ticks, [done = timesDone_, labels = timedPasses_, period = nanosecondsPerTick(device_.queue()),
               inUse = timestamps_](const Result<Bytes>& bytes) {
    if (bytes) done(passTimes(labels, valuesOf<uint64_t>(*bytes), period));
  });
}

ComputePass Commands::compute(const char* label) {
  const auto first = timePass(label);
  const WGPUComputePassTimestampWrites times{timestamps_.get(), first.value_or(0), first.value_or(0) + 1};
  const WGPUComputePassDescriptor descriptor{.label = apiString(label), .timestampWrites = first ? &times : nullptr};
  return {device_, readying_, wgpuCommandEncoderBeginComputePass(encoder_.get(), &descriptor)};
}

RenderPass Commands::render(const char* label, const RenderTargets& targets) {
  TargetFormats formats{.colorCount = uint32_t(targets.colors.size()), .depth = targets.depth.format};
  std::array<WGPURenderPassColorAttachment, 4> colors{};
  const vec4 clear = targets.clearColor.value_or(vec4(0));
  for (uint32_t i = 0; i < formats.colorCount; ++i) {
    formats.colors[i] = targets.colors[i].format;
    colors[i] = {.view = targets.colors[i].view.get(),
                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                 .loadOp = targets.clearColor ? WGPULoadOp_Clear : WGPULoadOp_Load,
                 .storeOp = WGPUStoreOp_Store,
                 .clearValue = {clear.r, clear.g, clear.b, clear.a}};
  }
  WGPURenderPassDepthStencilAttachment depth{.view = targets.depth.view.get(),
                                             .depthLoadOp = targets.clearDepth ? WGPULoadOp_Clear : WGPULoadOp_Load,
                                             .depthStoreOp = WGPUStoreOp_Store,
                                             .depthClearValue = targets.clearDepth.value_or(0)};
  if (targets.depthReadOnly) depth = {.view = targets.depth.view.get(), .depthReadOnly = true};
  depth.stencilReadOnly =
      formats.depth == WGPUTextureFormat_Depth24PlusStencil8 || formats.depth == WGPUTextureFormat_Depth32FloatStencil8;
  const auto first = timePass(label);
  const WGPURenderPassTimestampWrites times{timestamps_.get(), first.value_or(0), first.value_or(0) + 1};
  const WGPURenderPassDescriptor descriptor{.label = apiString(label),
                                            .colorAttachmentCount = formats.colorCount,
                                            .colorAttachments = colors.data(),
                                            .depthStencilAttachment = targets.depth ? &depth : nullptr,
                                            .timestampWrites = first ? &times : nullptr};
  return {device_, readying_, wgpuCommandEncoderBeginRenderPass(encoder_.get(), &descriptor), formats};
}

void Commands::clear(const Buffer& buffer) {
  wgpuCommandEncoderClearBuffer(encoder_.get(), buffer.handle.get(), buffer.offset, buffer.size);
}

void Commands::copy(const Buffer& from, const Buffer& to) {
  wgpuCommandEncoderCopyBufferToBuffer(encoder_.get(), from.handle.get(), from.offset, to.handle.get(), to.offset,
                                       from.size);
}

void Commands::copy(const Texture& from, const TextureRegion& region, const Texture& to, const TextureRegion& at) {
  const WGPUTexelCopyTextureInfo source = copyInfo(from, region);
  const WGPUTexelCopyTextureInfo destination = copyInfo(to, at);
  const WGPUExtent3D extent = copyExtent(from.format, regionSize(from, region));
  wgpuCommandEncoderCopyTextureToTexture(encoder_.get(), &source, &destination, &extent);
}

void Commands::copy(const Buffer& from, uint32_t rowBytes, const Texture& to, const TextureRegion& at) {
  const WGPUExtent3D extent = copyExtent(to.format, regionSize(to, at));
  const WGPUTexelCopyBufferInfo source{
      .layout = {.offset = from.offset, .bytesPerRow = rowBytes, .rowsPerImage = extent.height},
      .buffer = from.handle.get()};
  const WGPUTexelCopyTextureInfo destination = copyInfo(to, at);
  wgpuCommandEncoderCopyBufferToTexture(encoder_.get(), &source, &destination, &extent);
}

WGPUBuffer Commands::stage(uint64_t bytes, ReadDone done) {
  const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, .size = bytes};
  reads_.push_back(
      {own(wgpuDeviceCreateBuffer(device_.raw(), &descriptor), wgpuBufferRelease), bytes, std::move(done)});
  return reads_.back().staging.get();
}

void Commands::read(const Buffer& buffer, ReadDone done) {
  copy(buffer, {.handle = borrow(stage(buffer.size, std::move(done)))});
}

void Commands::read(const Texture& texture, const TextureRegion& region, ReadDone done) {
  const uvec2 size = regionSize(texture, region);
  const size_t row = size_t(size.x) * bytesPerTexel(texture.format);
  const size_t paddedRow = aligned(row, kBufferAlignment);
  const auto unpad = [=, done = std::move(done)](Result<Bytes> bytes) {
    if (bytes) {
      for (size_t y = 1; y < size.y; ++y) std::memmove(bytes->data() + y * row, bytes->data() + y * paddedRow, row);
      bytes->resize(row * size.y);
    }
    done(std::move(bytes));
  };
  const WGPUTexelCopyTextureInfo source = copyInfo(texture, region);
  const WGPUTexelCopyBufferInfo destination{.layout = {.bytesPerRow = uint32_t(paddedRow), .rowsPerImage = size.y},
                                            .buffer = stage(paddedRow * size.y, unpad)};
  const WGPUExtent3D extent{size.x, size.y, 1};
  wgpuCommandEncoderCopyTextureToBuffer(encoder_.get(), &source, &destination, &extent);
}

}  // namespace farfield::gpu

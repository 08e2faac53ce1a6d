#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/result.h"
#include "farfield/source.h"
#include "gpu/pipelines.h"

namespace farfield::gpu {

/// Makes and fills resources on a WebGPU device. One thread uses it, and it must outlive what it made.
class Device {
 public:
  explicit Device(Handle<WGPUDevice> device);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  [[nodiscard]] WGPUDevice raw() const { return device_.get(); }
  [[nodiscard]] WGPUQueue queue() const { return queue_.get(); }
  Pipelines& pipelines() { return pipelines_; }
  /// Whether a dispatch would find the kernel compiled. If not, it is compiled in the background.
  bool prepare(const Kernel& kernel, const Scope& scope);

  /// Filled with zeros. Copying to and from it is always allowed.
  Buffer createBuffer(const char* label, uint64_t bytes, WGPUBufferUsage usage = WGPUBufferUsage_Storage);
  template <std::ranges::contiguous_range Items>
  Buffer createBuffer(const char* label, const Items& items, WGPUBufferUsage usage = WGPUBufferUsage_Storage) {
    Buffer buffer = createBuffer(label, std::span(items).size_bytes(), usage);
    write(buffer, items);
    return buffer;
  }
  Texture createTexture(const TextureSpec& spec);
  Texture view(const Texture& texture, const ViewSpec& spec);
  /// A view that the host owns, to draw into.
  Texture adopt(WGPUTextureView view, WGPUTextureFormat format, uvec2 size);
  Sampler createSampler(const SamplerSpec& spec);

  /// Writes land before all commands that are submitted later. Sizes and offsets are multiples of four bytes.
  template <std::ranges::contiguous_range Items>
  void write(const Buffer& buffer, const Items& items, uint64_t offset = 0) {
    writeBytes(buffer, std::as_bytes(std::span(items)), offset);
  }
  template <std::ranges::contiguous_range Texels>
  void write(const Texture& texture, const Texels& texels, const TextureRegion& region = {}) {
    writeBytes(texture, std::as_bytes(std::span(texels)), region);
  }

  /// Runs the callbacks of finished reads, and takes in the pipelines that have been compiled.
  void poll();
  /// Natively, blocks until all submitted work is done, and runs its callbacks.
  void wait() { pollDevice(raw(), true); }

  /// Keeps the first error. After one, nothing more is submitted, because wgpu-native would abort the process.
  void report(const Error& error);
  [[nodiscard]] Status status() const;
  [[nodiscard]] uint64_t allocatedBytes() const { return allocatedBytes_; }

 private:
  friend class Commands;

  void writeBytes(const Buffer& buffer, std::span<const std::byte> bytes, uint64_t offset);
  void writeBytes(const Texture& texture, std::span<const std::byte> bytes, const TextureRegion& region);
  template <class Raw>
  Handle<Raw> track(Raw raw, uint64_t bytes, void (*destroy)(Raw), void (*release)(Raw));

  Handle<WGPUDevice> device_;
  Handle<WGPUQueue> queue_;
  Pipelines pipelines_;
  std::optional<Error> error_;
  uint64_t lastId_ = 0;
  uint64_t allocatedBytes_ = 0;
  int openCommands_ = 0;
  /// Resources that were dropped while commands that may use them were still being recorded.
  std::vector<std::shared_ptr<void>> retired_;
  std::vector<Buffer> spareUniforms_;
};

}  // namespace farfield::gpu

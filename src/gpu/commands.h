#pragma once

#include <cstring>

#include "gpu/passes.h"

namespace farfield::gpu {

struct RenderTargets {
  /// At most four.
  std::vector<Texture> colors;
  Texture depth;
  /// Without these the contents are kept. Depth is reversed, so zero is infinitely far.
  std::optional<vec4> clearColor;
  std::optional<float> clearDepth;
  /// Depth is tested but not written, so shaders may read it too.
  bool depthReadOnly = false;
};

struct PassTime {
  std::string name;
  double milliseconds = 0;
};

/// Records GPU work, and submits it when it goes out of scope. Labels must be string literals.
class Commands {
 public:
  /// Called once the work is done; natively, from Device::poll or Device::wait. It must own what it touches.
  using ReadDone = std::function<void(Result<Bytes>)>;
  using TimesDone = std::function<void(std::vector<PassTime>)>;

  /// With `timesDone`, on a device that has timestamp queries, passes are timed; those of one label are added up.
  explicit Commands(Device& device, TimesDone timesDone = nullptr);
  Commands(const Commands&) = delete;
  Commands& operator=(const Commands&) = delete;
  ~Commands();

  Device& device() { return device_; }

  /// A buffer that holds `value` for these commands only, to bind as a uniform.
  template <class T>
  Buffer uniform(const T& value) {
    return uniformBytes(std::as_bytes(std::span(&value, 1)));
  }

  /// From here on, shaders compile in the background. The first that is not ready is left out, with every dispatch and
  /// draw after it, so use this only for work that the next frame does again.
  void stopWaitingForShaders() { readying_.when = Compile::InBackground; }
  /// Leaves out every dispatch and draw from here on. Their shaders are still compiled.
  void dropTheRest() { readying_.dropping = true; }
  [[nodiscard]] bool dropped() const { return readying_.dropping; }

  ComputePass compute(const char* label);
  RenderPass render(const char* label, const RenderTargets& targets);

  void clear(const Buffer& buffer);
  void copy(const Buffer& from, const Buffer& to);
  void copy(const Texture& from, const TextureRegion& region, const Texture& to, const TextureRegion& at);
  /// `rowBytes`, a multiple of 256, is the step from one row of texels or of blocks to the next.
  void copy(const Buffer& from, uint32_t rowBytes, const Texture& to, const TextureRegion& at);
  void read(const Buffer& buffer, ReadDone done);
  /// The rows come without padding.
  void read(const Texture& texture, const TextureRegion& region, ReadDone done);

 private:
  struct Uniforms {
    Buffer buffer;
    std::vector<std::byte> bytes;
  };
  struct Read {
    Handle<WGPUBuffer> staging;
    uint64_t size = 0;
    ReadDone done;
  };

  Buffer uniformBytes(std::span<const std::byte> bytes);
  WGPUBuffer stage(uint64_t bytes, ReadDone done);
  /// The index of the pass's first timestamp, if it is timed.
  std::optional<uint32_t> timePass(const char* label);
  void readTimes();

  Device& device_;
  Handle<WGPUCommandEncoder> encoder_;
  Readying readying_;
  std::vector<Uniforms> uniforms_;
  std::vector<Read> reads_;
  TimesDone timesDone_;
  Handle<WGPUQuerySet> timestamps_;
  std::vector<const char*> timedPasses_;
};

/// Bytes that were read back, as the values that they hold.
template <class T>
std::vector<T> valuesOf(const Bytes& bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  std::memcpy(static_cast<void*>(values.data()), bytes.data(), values.size() * sizeof(T));
  return values;
}

}  // namespace farfield::gpu

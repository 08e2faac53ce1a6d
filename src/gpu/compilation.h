#pragma once

#include <array>
#include <string>
#include <variant>

#include "gpu/handle.h"

namespace farfield::gpu {

/// A compute entry point. Both names must be string literals.
struct Kernel {
  std::string_view file;
  std::string_view entry;
};

enum class Blend { None, Add, PremultipliedOver };

/// How triangles are drawn. Vertices are pulled from storage buffers. Names must be string literals.
struct Program {
  std::string_view file;
  std::string_view vertex = "vertex";
  /// Empty draws depth only.
  std::string_view fragment = "fragment";
  WGPUCullMode cull = WGPUCullMode_None;
  WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
  Blend blend = Blend::None;
  WGPUCompareFunction depthCompare = WGPUCompareFunction_Greater;
  bool depthWrite = true;
  /// With a fragment shader that has no outputs, the pass's colour targets are left alone.
  bool colorWrite = true;
  float depthBiasSlope = 0;
};

/// The formats of a render pass.
struct TargetFormats {
  std::array<WGPUTextureFormat, 4> colors{};
  uint32_t colorCount = 0;
  WGPUTextureFormat depth = WGPUTextureFormat_Undefined;
};

/// All that a pipeline is compiled from.
struct PipelineRecipe {
  std::variant<Kernel, Program> stages;
  TargetFormats formats;
  std::string code;
  Handle<WGPUPipelineLayout> layout;

  [[nodiscard]] std::string_view file() const {
    return std::visit([](const auto& kernelOrProgram) { return kernelOrProgram.file; }, stages);
  }
};

/// One of the two, once it is compiled.
struct Pipeline {
  Handle<WGPUComputePipeline> compute;
  Handle<WGPURenderPipeline> render;

  explicit operator bool() const { return compute || render; }
};

/// Hands the recipe's descriptor to whichever function fits it.
void describePipeline(WGPUDevice device, const PipelineRecipe& recipe,
                      const std::function<void(const WGPUComputePipelineDescriptor&)>& ofKernel,
                      const std::function<void(const WGPURenderPipelineDescriptor&)>& ofProgram);

/// Natively this blocks. In a browser it holds up the GPU's queue, and with it the drawing of the whole page.
Pipeline compileNow(WGPUDevice device, const PipelineRecipe& recipe);

/// A pipeline that is being compiled on another thread.
class BackgroundCompilation {
 public:
  BackgroundCompilation(WGPUDevice device, const PipelineRecipe& recipe);

  [[nodiscard]] bool done() const;
  /// Natively this waits for it. A browser cannot wait, and gives an empty one until it is done, or if it failed.
  [[nodiscard]] Pipeline result() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace farfield::gpu

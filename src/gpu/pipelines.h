#pragma once

#include <array>
#include <unordered_map>

#include "gpu/scope.h"
#include "gpu/shader_source.h"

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

/// What a pass sets before it draws or dispatches. The cache owns the objects.
struct BoundPipeline {
  WGPUComputePipeline compute = nullptr;
  WGPURenderPipeline render = nullptr;
  WGPUBindGroup bindings = nullptr;
};

/// Compiles each variant of a shader when it is first used, and keeps its bind groups.
class Pipelines {
 public:
  explicit Pipelines(WGPUDevice device) : device_(device) {}

  Result<BoundPipeline> bind(const Kernel& kernel, const Scope& scope);
  Result<BoundPipeline> bind(const Program& program, const TargetFormats& formats, const Scope& scope);

  /// Makes a file available to kernels, programs and includes.
  void addFile(const std::string& name, const std::string& source) { files_[name] = source; }

 private:
  struct Variant {
    ShaderSource source;
    Handle<WGPUBindGroupLayout> layout;
    Handle<WGPUComputePipeline> compute;
    Handle<WGPURenderPipeline> render;
    std::unordered_map<uint64_t, Handle<WGPUBindGroup>> groups;
  };
  struct Stage {
    std::string_view entry;
    WGPUShaderStage kind;
  };
  using Link = std::function<void(Variant&, WGPUShaderModule, WGPUPipelineLayout)>;

  Result<BoundPipeline> bind(uint64_t key, std::string_view file, std::span<const Stage> stages, const Scope& scope,
                             const Link& link);
  Result<Variant> compile(std::string_view file, std::span<const Stage> stages, const Scope& scope, const Link& link);
  Result<WGPUBindGroup> bindGroup(Variant& variant, const Scope& scope);

  WGPUDevice device_;
  ShaderFiles files_;
  std::unordered_map<uint64_t, std::vector<Variant>> variants_;
};

}  // namespace farfield::gpu

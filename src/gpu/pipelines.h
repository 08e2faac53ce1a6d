#pragma once

#include <list>
#include <optional>
#include <unordered_map>

#include "gpu/compilation.h"
#include "gpu/scope.h"
#include "gpu/shader_source.h"

namespace farfield::gpu {

/// What a pass sets before it draws or dispatches, or nothing while it is being compiled. The cache owns the objects.
struct BoundPipeline {
  WGPUComputePipeline compute = nullptr;
  WGPURenderPipeline render = nullptr;
  WGPUBindGroup bindings = nullptr;
};

enum class Compile { Now, InBackground };

/// Compiles each variant of a shader when it is first used, and keeps its bind groups.
class Pipelines {
 public:
  explicit Pipelines(WGPUDevice device) : device_(device) {}

  Result<BoundPipeline> bind(const Kernel& kernel, const Scope& scope, Compile when);
  Result<BoundPipeline> bind(const Program& program, const TargetFormats& formats, const Scope& scope, Compile when);

  /// Starts the background compilations that `bind` has asked for.
  void startCompiling();
  /// Once a frame: takes in those that have finished, and drops bind groups that are no longer used.
  void collect();
  /// As of the last `collect`.
  [[nodiscard]] bool compiling() const { return !unfinished_.empty(); }

  /// Makes a file available to kernels, programs and includes.
  void addFile(const std::string& name, const std::string& source) { files_[name] = source; }

 private:
  struct CachedGroup {
    Handle<WGPUBindGroup> group;
    uint64_t lastFrame = 0;
  };
  struct Variant {
    /// Flags that code out of reach tests make no difference, so several sets of them may give this variant.
    std::vector<ShaderFlags> flagSets;
    size_t codeHash = 0;
    std::vector<ShaderBinding> bindings;
    Handle<WGPUBindGroupLayout> layout;
    /// These two are dropped once there is a pipeline.
    PipelineRecipe recipe;
    std::optional<BackgroundCompilation> compilation;
    Pipeline pipeline;
    std::unordered_map<uint64_t, CachedGroup> groups;
  };

  /// `recipe` has only its stages and formats.
  Result<BoundPipeline> bind(uint64_t key, const PipelineRecipe& recipe, const Scope& scope, Compile when);
  Result<Variant*> assemble(std::list<Variant>& variants, const PipelineRecipe& recipe, const Scope& scope);
  Status layOut(Variant& variant, const Scope& scope);
  void finish(Variant& variant);
  Result<WGPUBindGroup> bindGroup(Variant& variant, const Scope& scope);

  WGPUDevice device_;
  ShaderFiles files_;
  std::unordered_map<uint64_t, std::list<Variant>> variants_;
  std::vector<Variant*> unfinished_;
  uint64_t frame_ = 0;
};

}  // namespace farfield::gpu

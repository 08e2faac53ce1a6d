#pragma once

#include "core/image.h"
#include "gpu/commands.h"
#include "impostor/model.layout.h"
#include "world/model.h"

namespace farfield::impostor {

/// For GpuModel, as baking needs them: neither halved nor compressed.
constexpr uint32_t kWholeImages = UINT32_MAX;

/// As impostor/model.wgsl reads them.
std::vector<wgsl::PackedModelVertex> packVertices(const world::Model& model);

/// A model on the GPU, for shaders that include impostor/model.wgsl.
class GpuModel {
 public:
  /// Natively the model is ready at once; in a browser, when its images have been decoded. Images are halved until
  /// neither side is longer than `maxImagePixels`.
  GpuModel(gpu::Device& device, const world::Model& model, uint32_t maxImagePixels = 1024);
  /// For baking alone, since it has no mips. The caller has decoded the model's images.
  GpuModel(gpu::Device& device, const world::Model& model, std::span<const Image> images);

  /// Nothing may be drawn before this.
  [[nodiscard]] bool ready() const;
  /// An image that could not be decoded. The model then never becomes ready.
  [[nodiscard]] Status status() const;

  [[nodiscard]] std::span<const world::ModelLod> lods() const { return lods_; }
  [[nodiscard]] const world::ModelMaterial& material(uint32_t index) const { return (*materials_)[index].source; }
  /// Whether fragments must be tested. If not, a depth-only pass needs no fragment shader.
  [[nodiscard]] bool cutOut(uint32_t index) const { return material(index).alphaCutoff > 0; }
  [[nodiscard]] WGPUCullMode cull(uint32_t index) const {
    return material(index).twoSided ? WGPUCullMode_None : WGPUCullMode_Back;
  }
  /// Of 32 bits. Shaders may read it as storage too.
  [[nodiscard]] const gpu::Buffer& indices() const { return indices_; }
  [[nodiscard]] const gpu::Buffer& vertices() const { return vertices_; }
  [[nodiscard]] uint32_t vertexCount() const { return vertexCount_; }

  /// What model.wgsl needs for one material, but for the flag MODEL_EXACT.
  [[nodiscard]] gpu::Scope scopeOf(uint32_t index) const;
  /// The same with the maps and the motion that only props have.
  [[nodiscard]] gpu::Scope propScopeOf(uint32_t index) const;

 private:
  struct Material {
    world::ModelMaterial source;
    wgsl::ModelMaterial values;
    gpu::Buffer uniform;
    gpu::Sampler sampler;
    gpu::Texture colors, normals, finishes, emissions;
    Status status;
  };

  struct WithoutImages {};

  GpuModel(gpu::Device& device, const world::Model& model, WithoutImages /*tag*/);
  static void attach(gpu::Device& device, std::span<Material> materials, int image, const gpu::Texture& texture,
                     uint32_t maxImagePixels, bool mipmapped);

  gpu::Buffer vertices_, indices_, motions_;
  uint32_t vertexCount_;
  bool vertexColors_;
  std::vector<world::ModelLod> lods_;
  /// Shared with the decoder's callbacks, so that the model may move.
  std::shared_ptr<std::vector<Material>> materials_ = std::make_shared<std::vector<Material>>();
};

}  // namespace farfield::impostor

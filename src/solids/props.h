#pragma once

#include <list>

#include "impostor/atlas_set.h"
#include "impostor/gpu_model.h"
#include "lighting/shadow/caster.h"
#include "solids/prop.layout.h"

namespace farfield::solids {

/// The maps are read a few texels to each side, where a wall that the sun grazes would shade itself.
constexpr float kShadowSlopeBias = -2.5f;

/// The props of one tile.
struct PropBatch {
  /// The box around them. Their origins count from its middle.
  dvec3 middle{0}, half{0};
  /// The greatest radius.
  float largest = 0;
  std::vector<wgsl::PropInstance> instances;
  gpu::Buffer buffer;
};

/// Draws props. One draw takes all cards of a tile, and the CPU lists those that are large enough to be meshes.
class Props {
 public:
  Props(gpu::Device& device, stream::Site& site);

  [[nodiscard]] PropBatch batchOf(std::span<const world::Solid> solids, dvec3 middle, dvec3 half) const;

  /// Streams models and atlases. The batches must last for the frame. Without `moving`, all props are at rest.
  void update(gpu::Frame& frame, std::vector<const PropBatch*> batches, float shadowReach, bool moving);
  void draw(gpu::Frame& frame, gpu::RenderPass& pass);
  void drawShadows(gpu::Frame& frame, gpu::RenderPass& pass, const lighting::ShadowView& shadow);

  [[nodiscard]] bool settled() const;
  /// One that moves is in the picture.
  [[nodiscard]] bool animated() const { return animated_; }

 private:
  struct Kind {
    std::optional<impostor::GpuModel> mesh;
    float period = 1;
    bool compiled = false;
    /// Radii on screen: of its largest prop, and from which one is a mesh in this frame.
    float pixels = 0, meshPixels = 0;
    bool wanted = false;
    int idleFrames = 0;
  };
  struct Near {
    /// Its origin is a drawn position.
    wgsl::PropInstance instance;
    float distance = 0;
  };
  /// A prop's model, whether it is mirrored, and its level, in one number; and its index in `near_`.
  using Listed = std::pair<uint32_t, uint32_t>;

  [[nodiscard]] float meshPixelsOf(uint32_t model, const View& view) const;
  void stream(gpu::Frame& frame, uint32_t model);
  /// At the simplest level that strays by no more than `tolerance` metres.
  [[nodiscard]] Listed listed(uint32_t index, float tolerance) const;
  void drawMeshes(gpu::Frame& frame, gpu::RenderPass& pass, std::vector<Listed> list, const mat4& clip, bool shadows);
  void drawCards(gpu::Frame& frame, gpu::RenderPass& pass);
  /// Makes `meshes_` hold these too, and gives the index of the first.
  uint32_t upload(std::span<const wgsl::PropInstance> instances);

  gpu::Device& device_;
  stream::Site& site_;
  std::vector<Kind> kinds_;
  std::list<impostor::AtlasSet> atlases_;
  gpu::Buffer meshes_;

  // Of the current frame.
  std::vector<const PropBatch*> batches_;
  std::vector<gpu::Scope> atlasScopes_;
  std::vector<Near> near_;
  uint32_t uploaded_ = 0;
  bool waiting_ = false, animated_ = false;
};

}  // namespace farfield::solids

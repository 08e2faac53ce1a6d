#pragma once

#include "forest/canopy.h"
#include "forest/occlusion.h"
#include "forest/settings.h"
#include "forest/species_meshes.h"
#include "forest/tree_layer.h"
#include "lighting/lighting.h"

namespace farfield::forest {

/// All trees, bushes and rocks. By its size on screen, each is a mesh, a card, a crown, or part of the canopy.
class Forest {
 public:
  Forest(gpu::Device& device, stream::Site& site, const Settings& settings);

  /// Places trees, streams atlases and meshes, and publishes what shading.wgsl needs.
  void update(gpu::Frame& frame, const lighting::Lighting& lighting);
  /// Clears the map and draws the trees into it.
  void drawShadows(gpu::Frame& frame, const lighting::ShadowView& shadow);
  /// `depth` holds the ground's depth. The first pass that draws clears the surfaces and sets the flag SURFACES.
  void draw(gpu::Frame& frame, const gpu::Texture& depth, const gpu::Texture& surfaces);

  [[nodiscard]] bool active() const { return settings_.mode != Mode::Off && !species_.empty(); }
  [[nodiscard]] bool settled() const;
  /// Trees that sway are near enough to be seen doing so.
  [[nodiscard]] bool animated() const { return swaying_; }

 private:
  wgsl::ForestSpecies prepareSpecies(uint32_t index, const gpu::Frame& frame);
  void readTally(gpu::Frame& frame);

  const Settings& settings_;
  const std::vector<world::Species>& species_;
  ResidentTrees resident_;
  impostor::AtlasSet atlases_;
  PageCulling pages_;
  DrawLists lists_;
  SpeciesMeshes meshes_;
  Occlusion occlusion_;
  Canopy canopy_;
  TreeLayer layer_;
  gpu::Buffer tally_;
  /// The latest that the GPU has reported.
  std::shared_ptr<wgsl::ForestTally> counted_ = std::make_shared<wgsl::ForestTally>();

  // Of the current frame.
  wgsl::Forest uniform_;
  MeshesInView meshesInView_;
  /// A card stands in for a mesh that has arrived. The frame that finds its shaders compiled does not show it yet.
  bool lacksMesh_ = false;
  bool swaying_ = false;
};

}  // namespace farfield::forest

#pragma once

#include "caves/caves.h"
#include "cover/ground_cover.h"
#include "forest/forest.h"
#include "lighting/lighting.h"
#include "material/ground_materials.h"
#include "renderer/picture/picture.h"
#include "solids/solids.h"
#include "terrain/terrain.h"

namespace farfield::renderer {

/// Every layer's settings.
struct Settings {
  explicit Settings(const world::Manifest& manifest);
  void describe(SettingsTable& table);

  float pixelError = 1;
  bool curvature;
  world::SeasonName season;
  terrain::Settings terrain;
  lighting::Settings lighting;
  material::Settings material;
  forest::Settings forest;
  solids::Settings solids;
  caves::Settings caves;
  PictureSettings picture;
};

struct FrameRequest {
  Camera camera;
  Output output;
  /// See gpu::Frame for these three.
  double seconds = 0;
  bool immediate = false;
  bool counting = false;
  gpu::Commands::TimesDone timesDone;
  /// In the background, a frame whose shaders are not ready or that has no ground yet only streams; see Scene::dropped.
  gpu::Compile compile = gpu::Compile::Now;
  /// The forest streams, but is not drawn.
  bool sketch = false;
};

/// A site on the GPU, and the order of the passes that draw it. Its arguments must outlive it.
class Scene {
 public:
  Scene(gpu::Device& device, stream::Site& site, const Settings& settings);

  /// Draws and submits one frame, and streams.
  gpu::DrawCounts draw(const FrameRequest& request);

  /// The last frame gave no picture.
  [[nodiscard]] bool dropped() const { return dropped_; }
  /// There is ground in the picture, however coarse.
  [[nodiscard]] bool ready() const;
  /// All that the last view needs has arrived and is in the picture.
  [[nodiscard]] bool loaded() const;
  /// Loaded, and anti-aliasing has converged: drawing the same view at the same time would change nothing.
  [[nodiscard]] bool settled() const;
  /// The picture changes with time alone, as in wind.
  [[nodiscard]] bool animated() const;
  /// Call this after changing a setting.
  void disturb() { picture_.disturb(); }

  /// Of the last frame.
  [[nodiscard]] const View& view() const { return view_; }
  /// It lacks water.
  [[nodiscard]] const gpu::Texture& depth() const { return buffers_.depth; }
  [[nodiscard]] const terrain::Terrain& terrain() const { return terrain_; }
  [[nodiscard]] const lighting::Lighting& lighting() const { return lighting_; }

 private:
  [[nodiscard]] bool hasCasters() const { return forest_.active() || solids_.active() || caves_.active(); }
  gpu::DrawCounts submit(const FrameRequest& request);
  /// Clears the buffers, and lets the layers draw into them.
  SurfaceBuffers rasterise(gpu::Frame& frame, const terrain::Ground& ground, const lighting::Illumination& light,
                           const material::Materials& materials, const forest::Woods& woods);

  gpu::Device& device_;
  stream::Site& site_;
  const Settings& settings_;
  terrain::Terrain terrain_;
  lighting::Lighting lighting_;
  material::GroundMaterials materials_;
  cover::GroundCover cover_;
  forest::Forest forest_;
  solids::Solids solids_;
  caves::Caves caves_;
  Picture picture_;
  SurfaceBuffers buffers_;
  View view_;
  bool dropped_ = false, arriving_ = false;
  /// How many more frames it takes until every shadow map has the trees that came last.
  int staleShadowFrames_ = 0;
};

}  // namespace farfield::renderer

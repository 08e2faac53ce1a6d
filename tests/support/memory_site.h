#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>

#include "world/placement.h"

namespace farfield::test {

/// A terrain given by functions of (x, z), which are also asked about places past its edge.
struct TerrainSketch {
  std::function<double(dvec2)> height = [](dvec2) { return 0.0; };
  ivec2 samples{129};
  dvec2 spacing{4};
  int tileCells = 64;
  double step = 1.0 / 256;
  /// See world::Terrain.
  bool heldSteps = true, smoothCoast = false;
  /// From 0 to 1, on the grid of the heights.
  std::vector<std::function<double(dvec2)>> masks;
  /// sRGB from 0 to 1.
  std::function<vec3(dvec2)> drape;
};

/// A whole site in memory. Fill in `manifest` further before the first fetch.
class MemorySite final : public Source, public world::TileSource, public world::TreeListSource {
 public:
  explicit MemorySite(const TerrainSketch& sketch = {});

  world::Manifest manifest;
  /// By name, without the manifest.
  std::map<std::string, Bytes> files;

  world::FileRef add(Bytes content);
  [[nodiscard]] world::Surface surface() { return {manifest.terrain, *this}; }
  void writeTo(const std::filesystem::path& folder) const;

  /// Answers before it returns.
  void fetch(uint32_t id, const std::string& name, Done done) override;
  /// Always at hand, from any thread.
  std::shared_ptr<const world::Tile> tile(const world::Pyramid& pyramid, world::TileKey key) override;
  std::shared_ptr<const std::vector<world::Tree>> listedTrees(ivec2 cell) override;

 private:
  world::Pyramid addPyramid(const TerrainSketch& sketch, const std::vector<std::function<double(dvec2)>>& channels,
                            double step);

  std::mutex mutex_;
  std::map<std::pair<const world::Pyramid*, uint64_t>, std::shared_ptr<const world::Tile>> decoded_;
};

}  // namespace farfield::test

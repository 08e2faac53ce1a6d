#pragma once

#include "gpu/frame.h"
#include "impostor/atlas_pool.h"
#include "stream/site.h"

namespace farfield::impostor {

/// How card.wgsl mixes tiles.
enum class Blend { ThreeTiles, FourTiles, OneTile };

void defineBlend(gpu::Scope& scope, Blend blend);

constexpr uint64_t kDefaultAtlasBytes = 150'000'000;

/// The atlases of a site's species, for atlas.wgsl and card.wgsl. Each arrives at its smallest size, and then at the
/// size that it is needed at, within a budget of GPU memory that counts it as uncompressed.
class AtlasSet {
 public:
  AtlasSet(gpu::Device& device, stream::Site& site, uint64_t budgetBytes = kDefaultAtlasBytes);
  /// Of up to 32 other atlases of the site's manifest, which here count as its species.
  AtlasSet(gpu::Device& device, stream::Site& site, std::vector<world::Atlas> atlases, uint64_t budgetBytes);
  AtlasSet(const AtlasSet&) = delete;
  AtlasSet& operator=(const AtlasSet&) = delete;

  /// The most pixels that the bounding sphere of one of the species's impostors spans. It holds until it is given anew.
  void need(size_t species, float pixelsOnScreen);
  /// Asks for what is needed, takes in what has arrived, and gives what atlas.wgsl needs.
  gpu::Scope update(gpu::Frame& frame);

  [[nodiscard]] uvec2 size() const { return pool_.size(); }
  /// The tile size on the GPU. At zero the species covers nothing yet.
  [[nodiscard]] int tilePixels(size_t species) const { return pool_.tilePixels(species); }
  /// Nothing that was asked for is missing. An atlas whose file has failed stays missing.
  [[nodiscard]] bool settled() const;

 private:
  struct Stream {
    /// Tile sizes: what the screen calls for, what the budget allows, and what is on its way.
    int needed = world::kMinTilePixels, allowed = 0, loading = 0;
    AtlasTextures arrived;
    std::array<stream::Request, 3> requests;
  };

  void installArrivals(bool all);
  void shareBudget();
  void load(size_t species, int tilePixels);

  gpu::Device& device_;
  stream::Site& site_;
  uint64_t budgetBytes_;
  std::vector<Stream> streams_;
  AtlasPool pool_;
  /// Nothing while the budget is shared as the needs call for.
  std::optional<int> updatesToSharing_ = 0;
  bool encoderReady_ = false;
};

}  // namespace farfield::impostor

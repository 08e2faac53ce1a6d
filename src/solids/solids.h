#pragma once

#include <map>

#include "core/settings.h"
#include "solids/masonry_store.h"
#include "solids/props.h"
#include "world/edits/solids_near.h"

namespace farfield::solids {

struct Settings {
  void describe(SettingsTable& table);

  bool animation = true;
};

/// What stands on the ground and is no plant, on the GPU. It holds the tiles whose solids are large enough to show.
class Solids {
 public:
  Solids(gpu::Device& device, stream::Site& site, const Settings& settings)
      : device_(device), site_(site), settings_(settings), masonry_(device) {}

  /// Asks for tiles, and makes the meshes that are new or need another level of detail.
  void update(gpu::Frame& frame, float shadowReach);
  [[nodiscard]] lighting::Caster caster(gpu::Frame& frame);
  /// Draws into the surface buffer and depth. `scope` has the ground, the light and the near materials.
  void draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope);

  /// The world has solids, or has had them.
  [[nodiscard]] bool active() const { return site_.manifest().edits.bulk > 0; }
  /// Some are large enough to show.
  [[nodiscard]] bool any() const { return !tiles_.empty(); }
  [[nodiscard]] bool settled() const { return settled_ && (!props_ || props_->settled()); }
  [[nodiscard]] bool animated() const { return props_ && props_->animated(); }
  /// The surface buffer may hold metal, or something that glows.
  [[nodiscard]] bool shiny() const;
  /// The bases of the props that keep plants off, within so many metres of a place; the nearest first.
  [[nodiscard]] std::vector<world::Clearing> clearingsNear(dvec3 position, double reach) const;

 private:
  struct Tile {
    std::shared_ptr<const world::SolidList> solids;
    /// The box around them.
    dvec3 middle{0}, half{0};
    /// One mesh, if any shows at this tolerance. Zero until it has been made.
    double tolerance = 0;
    std::shared_ptr<const MasonryStore::Mesh> masonry;
    PropBatch props;
    bool wanted = false;
  };

  void refine(gpu::Frame& frame, Tile& tile, size_t& work);
  /// Draws the tiles that a projection may show, and gives their triangles.
  uint64_t drawMasonry(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program, const gpu::Scope& scope,
                       const mat4& clipFromWorld);

  gpu::Device& device_;
  stream::Site& site_;
  const Settings& settings_;
  MasonryStore masonry_;
  /// From the first prop on.
  std::optional<Props> props_;
  /// By their codes.
  std::map<uint64_t, Tile> tiles_;
  bool settled_ = true;
};

}  // namespace farfield::solids

#include "solids/solids.h"

#include <algorithm>

#include "core/sort.h"
#include "solids/culling.h"
#include "solids/masonry.h"

namespace farfield::solids {
namespace {

/// A frame makes meshes until it has done so many solids, of which a house is a small one.
constexpr size_t kSolidsPerFrame = 32, kHousesPerSolid = 8;
constexpr double kFinestTolerance = 1.0 / 64;

}  // namespace

void Settings::describe(SettingsTable& table) {
  table.add("props.animation", animation, "Let the parts of props move, as a mill's sails do");
}

bool Solids::shiny() const {
  return std::ranges::any_of(site_.manifest().props, [](const auto& model) { return model.metal || model.glows; });
}

std::vector<world::Clearing> Solids::clearingsNear(dvec3 position, double reach) const {
  std::vector<world::Clearing> near;
  for (const auto& [code, tile] : tiles_) {
    if (glm::any(glm::greaterThan(glm::abs(position - tile.middle), tile.half + reach))) continue;
    for (const world::Solid& solid : *tile.solids) {
      if (glm::distance(solid.position, position) > solid.radius + reach) continue;
      // Grass inside a house is hidden, and its box may take in a yard.
      const auto own =
          solid.prop() ? world::Clearing::of(site_.manifest(), solid, &world::PropModel::base) : std::nullopt;
      if (own) near.push_back(*own);
    }
  }
  sortCompactly(near, {}, [&](const world::Clearing& clearing) { return clearing.outside(xz(position)); });
  return near;
}

void Solids::update(gpu::Frame& frame, float shadowReach) {
  settled_ = true;
  if (!active()) return;
  const View& view = frame.view;
  const double above = std::max(view.eye.y - site_.manifest().heightRange().y, 0.0);
  const auto shows = [&](const Region& region, float bulk) {
    const dvec2 away = glm::clamp(xz(view.eye), region.low, region.high) - xz(view.eye);
    return glm::length(dvec3(away, above)) * view.pixelError < bulk * view.focal;
  };
  const auto take = [&](uint64_t code, const std::shared_ptr<const world::SolidList>& solids) {
    Tile& tile = tiles_[code];
    tile.wanted = true;
    if (tile.solids == solids) return;
    dvec3 low(INFINITY), high(-INFINITY);
    for (const world::Solid& solid : *solids) {
      low = glm::min(low, solid.position - double(solid.radius));
      high = glm::max(high, solid.position + double(solid.radius));
    }
    tile = {.solids = solids, .middle = (low + high) / 2.0, .half = (high - low) / 2.0, .wanted = true};
    if (!props_ && solids->back().prop()) props_.emplace(device_, site_);
    if (props_) tile.props = props_->batchOf(*solids, tile.middle, tile.half);
  };
  for (auto& entry : tiles_) entry.second.wanted = false;
  // One that has only left the site's cache is still right.
  if (world::forEachSolidList(world::EditGrid(site_.manifest().terrain.heights), site_, shows, take))
    std::erase_if(tiles_, [](const auto& entry) { return !entry.second.wanted; });
  size_t work = 0;
  std::vector<const PropBatch*> batches;
  for (auto& [code, tile] : tiles_) {
    if (!tile.solids->front().prop()) refine(frame, tile, work);
    if (tile.props.buffer) batches.push_back(&tile.props);
  }
  if (props_) props_->update(frame, std::move(batches), shadowReach, settings_.animation);
}

void Solids::refine(gpu::Frame& frame, Tile& tile, size_t& work) {
  const View& view = frame.view;
  const double distance = glm::length(glm::max(glm::abs(view.eye - tile.middle) - tile.half, 0.0));
  double tolerance = kFinestTolerance;
  while (4 * tolerance * view.focal < distance * view.pixelError) tolerance *= 4;
  // From here on a tile's houses thin out, which takes finer steps.
  if (tolerance >= 1 && 2 * tolerance * view.focal < distance * view.pixelError) tolerance *= 2;
  if (tolerance == tile.tolerance) return;
  if (work >= kSolidsPerFrame * kHousesPerSolid && !frame.immediate) {
    settled_ = false;
    return;
  }
  for (const world::Solid& solid : *tile.solids) work += solid.bay() ? kHousesPerSolid : solid.house() ? 1 : 0;
  tile.tolerance = tolerance;
  tile.masonry.reset();
  const dvec3 origin = glm::round(tile.middle);
  tile.masonry = masonry_.add(masonryOf(*tile.solids, origin, tolerance, site_.manifest().layers), origin);
}

uint64_t Solids::drawMasonry(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program,
                             const gpu::Scope& scope, const mat4& clipFromWorld) {
  const Sides sides(clipFromWorld);
  uint64_t triangles = 0;
  using Shown = std::pair<float, const MasonryStore::Mesh*>;
  std::vector<Shown> shown;
  for (const auto& [code, tile] : tiles_) {
    const vec3 middle = frame.view.drawnPosition(tile.middle);
    if (tile.masonry && !sides.exclude(middle, float(glm::length(tile.half))))
      shown.emplace_back(glm::length(middle), tile.masonry.get());
  }
  // The nearest hide the rest.
  sortCompactly(shown, {}, &Shown::first);
  std::vector<const MasonryStore::Mesh*> meshes;
  for (const auto [distance, mesh] : shown) triangles += meshes.emplace_back(mesh)->indices / 3;
  settled_ &= masonry_.draw(frame, pass, program, scope, clipFromWorld, meshes);
  return triangles;
}

lighting::Caster Solids::caster(gpu::Frame& frame) {
  return [&](const lighting::ShadowView& shadow) {
    return [&, shadow](gpu::RenderPass& pass) {
      drawMasonry(
          frame, pass,
          {.file = "solids/masonry.wgsl", .vertex = "shadow", .fragment = "", .depthBiasSlope = kShadowSlopeBias},
          frame.scope, shadow.clipFromWorld);
      if (props_) props_->drawShadows(frame, pass, shadow);
    };
  };
}

void Solids::draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope) {
  frame.counts.meshTriangles +=
      drawMasonry(frame, pass, {.file = "solids/masonry.wgsl"}, scope, frame.view.clipFromWorld());
  if (props_) props_->draw(frame, pass);
}

}  // namespace farfield::solids

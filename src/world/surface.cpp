#include "world/surface.h"

#include <algorithm>

#include "world/surface_patch.h"

namespace farfield::world {
namespace {

/// The coarsest level whose samples are at most `resolution` apart.
int levelAtResolution(const Pyramid& pyramid, double resolution) {
  const double spacing = std::max(pyramid.spacing.x, pyramid.spacing.y);
  const int lastCell = std::max(pyramid.samples.x, pyramid.samples.y) - 2;
  int level = 0;
  while (spacing * double(2 << level) <= resolution && lastCell >> level >= pyramid.tileCells) ++level;
  return level;
}

}  // namespace

Surface::Surface(const Terrain& terrain, TileSource& tiles, EditSource* edits) : terrain_(&terrain), tiles_(&tiles) {
  if (edits) edits_.emplace(terrain.heights, *edits);
}

const Tile* Surface::recall(Memory& memory, const Pyramid& pyramid, TileKey key) {
  Remembered& slot = memory[(key.at.x & 1) + 2 * (key.at.y & 1) + 4 * (key.level & 1)];
  if (slot.key != key || !slot.tile) slot = {key, tiles_->tile(pyramid, key)};
  return slot.tile.get();
}

std::optional<GroundPoint> Surface::sourceAt(dvec2 position, double resolution) {
  const Pyramid& heights = terrain_->heights;
  const Place place = placeOf(heights, position, levelAtResolution(heights, resolution));
  const Tile* tile = recall(heights_, heights, place.key);
  if (!tile) return {};
  return groundOn(*terrain_, *tile, place, resolution);
}

std::optional<double> Surface::sourceHeight(dvec2 position, double resolution) {
  const Pyramid& heights = terrain_->heights;
  const Place place = placeOf(heights, position, levelAtResolution(heights, resolution));
  const Tile* tile = recall(heights_, heights, place.key);
  if (!tile) return {};
  return heightOn(*terrain_, *tile, place, resolution);
}

std::optional<GroundPoint> Surface::edited(dvec2 position, GroundPoint source, double resolution, double step) {
  if (!edits_) return source;
  const auto height = edits_->height(position, source.height, resolution);
  if (!height) return {};
  if (*height == source.height) return source;
  const Region world = terrain_->heights.extent();
  position = glm::clamp(position, world.low, world.high);
  GroundPoint ground{*height};
  for (int axis = 0; axis < 2; ++axis) {
    dvec2 beside = position;
    const double towardsMiddle = position[axis] > 0 ? -step : step;
    beside[axis] += towardsMiddle;
    const auto there = edits_->height(beside, source.height + source.gradient[axis] * towardsMiddle, resolution);
    if (!there) return {};
    ground.gradient[axis] = float((*there - *height) / towardsMiddle);
  }
  return ground;
}

std::optional<GroundPoint> Surface::at(dvec2 position, double resolution) {
  constexpr double kFinestStep = 1.0 / 128;
  const auto source = sourceAt(position, resolution);
  // Even without the source, so that the edits are on their way too.
  const auto ground =
      edited(position, source.value_or(GroundPoint()), resolution, std::max(resolution / 4, kFinestStep));
  return source ? ground : std::nullopt;
}

std::optional<double> Surface::height(dvec2 position, double resolution) {
  const auto source = sourceHeight(position, resolution);
  if (!edits_) return source;
  const auto height = edits_->height(position, source.value_or(0), resolution);
  return source ? height : std::nullopt;
}

std::optional<HeightEstimate> Surface::estimate(dvec2 position) {
  const auto source = estimateSource(position);
  if (!source || !edits_) return source;
  const auto height = edits_->height(position, source->height), ceiling = edits_->height(position, source->ceiling);
  if (height && ceiling) return HeightEstimate{*height, *ceiling, source->exact};
  const auto low = float(source->height), high = float(source->ceiling);
  const auto bounds = edits_->boundsAt(position, {low, high});
  if (!bounds) return {};
  return HeightEstimate{(bounds->low + bounds->high) / 2, bounds->high + bounds->slack};
}

std::optional<HeightEstimate> Surface::estimateSource(dvec2 position) {
  if (const auto exact = sourceHeight(position)) return HeightEstimate{*exact, *exact, true};
  const Pyramid& heights = terrain_->heights;
  for (int level = 1; level < heights.levels(); ++level) {
    const Place place = placeOf(heights, position, level);
    if (const Tile* tile = recall(heights_, heights, place.key)) {
      const double coarse = heightOn(*terrain_, *tile, place, 0);
      return HeightEstimate{coarse, coarse + heights.record(place.key).error + terrain_->detail.bound(heights.spacing)};
    }
  }
  return {};
}

std::optional<float> Surface::mask(int channel, dvec2 position, double resolution) {
  const Pyramid& masks = terrain_->masks;
  const Place place = placeOf(masks, position, levelAtResolution(masks, resolution));
  const Tile* tile = recall(masks_, masks, place.key);
  if (!tile) return {};
  const float* north = tile->address(place.cell.x, place.cell.y, channel);
  const float* south = north + tile->side;
  const vec2 f = place.fraction;
  return glm::mix(glm::mix(north[0], north[1], f.x), glm::mix(south[0], south[1], f.x), f.y);
}

}  // namespace farfield::world

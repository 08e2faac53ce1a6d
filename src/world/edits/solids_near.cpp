#include "world/edits/solids_near.h"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "core/sort.h"

namespace farfield::world {

mat3 Prop::axes() const {
  const mat3 turn = glm::mat3_cast(glm::normalize(glm::quat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z)));
  return {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z};
}

vec3 House::reach() const {
  vec3 most(0);
  for (const vec3 corner : corners) most = glm::max(most, glm::abs(corner));
  return most;
}

bool forEachSolidList(const EditGrid& grid, EditSource& edits, const std::function<bool(const Region&, float)>& wanted,
                      const std::function<void(uint64_t, const std::shared_ptr<const SolidList>&)>& visit) {
  bool complete = true;
  for (std::vector<TileKey> keys{{grid.top}}; !keys.empty();) {
    const TileKey key = keys.back();
    keys.pop_back();
    const auto tile = edits.editTile(key);
    complete &= tile != nullptr;
    if (tile && tile->solids) visit(grid.codeOf(key), tile->solids);
    for (int quarter = 0; tile && quarter < 4; ++quarter) {
      const float bulk = tile->quarters[size_t(quarter)].bulk;
      if (bulk > 0 && wanted(widened(grid.regionOf(key.child(quarter)), dvec2(bulk)), bulk))
        keys.push_back(key.child(quarter));
    }
  }
  return complete;
}

Clearing Clearing::of(dvec3 position, const Prop& prop, const Extent& part) {
  const mat3 axes = prop.axes();
  const vec2 level = xz(axes[std::abs(axes[0].y) < 0.9f * std::abs(prop.scale.x) ? 0 : 2]);
  const vec2 along = glm::normalize(level + vec2(1e-12f, 0)), right(-along.y, along.x);
  const auto inOwnAxes = [&](vec3 v) { return vec3(glm::dot(xz(v), along), v.y, glm::dot(xz(v), right)); };
  vec3 half(0);
  for (int axis = 0; axis < 3; ++axis)
    half += glm::abs(inOwnAxes(axes[axis])) * (part.high[axis] - part.low[axis]) / 2.0f;
  const dvec3 middle = position + dvec3(axes * ((part.low + part.high) / 2.0f));
  return {xz(middle), along, xz(half), middle.y - half.y, middle.y + half.y};
}

std::optional<Clearing> Clearing::of(const Manifest& manifest, const Solid& solid, Extent PropModel::* part) {
  if (const House* house = solid.house()) {
    const vec3 reach = house->reach();
    return Clearing{xz(solid.position), house->ridge, xz(reach), solid.position.y - reach.y - kFoundation,
                    solid.position.y + kHighestRoof};
  }
  const Prop* prop = solid.prop();
  if (!prop || !prop->clears) return std::nullopt;
  return of(solid.position, *prop, manifest.props[prop->model].*part);
}

float Clearing::outside(dvec2 position) const {
  const vec2 offset = position - middle;
  const vec2 own(glm::dot(offset, along), offset.y * along.x - offset.x * along.y);
  return glm::length(glm::max(glm::abs(own) - half, 0.0f));
}

bool clearAroundSolids(const Manifest& manifest, Surface& surface, const Region& region, size_t first,
                       std::vector<Tree>& trees) {
  if (first == trees.size() || !surface.edits() || !surface.tiles().edits()) return true;
  const Region around = widened(region, dvec2(kWidestClearance));
  std::vector<Clearing> near;
  double widest = 0;
  const bool complete = forEachSolidList(
      EditGrid(manifest.terrain.heights), *surface.tiles().edits(),
      [&](const Region& held, float /*bulk*/) { return overlap(held, around); },
      [&](uint64_t /*code*/, const std::shared_ptr<const SolidList>& solids) {
        for (const Solid& solid : *solids) {
          if (!widened(around, dvec2(solid.radius)).contains(xz(solid.position))) continue;
          const auto own = Clearing::of(manifest, solid, &PropModel::whole);
          if (!own) continue;
          near.push_back(*own);
          widest = std::max<double>(widest, glm::length(near.back().half));
        }
      });
  if (near.empty()) return complete;
  const auto east = [](const Clearing& clearing) { return clearing.middle.x; };
  sortCompactly(near, {}, east);
  const auto isInTheWay = [&](const Tree& tree) {
    const Species& species = manifest.species[tree.species];
    for (auto clearing = std::ranges::lower_bound(near, tree.position.x - widest - kWidestClearance, {}, east);
         clearing != near.end() && clearing->middle.x < tree.position.x + widest + kWidestClearance; ++clearing) {
      // What is low can stand under a crown.
      const double height = species.height * tree.scale, reached = (clearing->top - tree.position.y) / height;
      const double room = glm::mix(species.trunkRadius, species.radius, std::clamp(3 * reached, 0.0, 0.9)) * tree.scale;
      if (clearing->bottom < tree.position.y + height && reached > -0.1 &&
          clearing->outside(xz(tree.position)) < std::min<double>(room, kWidestClearance))
        return true;
    }
    return false;
  };
  trees.erase(std::remove_if(trees.begin() + ptrdiff_t(first), trees.end(), isInTheWay), trees.end());
  return complete;
}

}  // namespace farfield::world

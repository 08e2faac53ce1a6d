#include "editor/features/prop.h"

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "editor/list/names.h"
#include "world/edits/solids_near.h"

namespace farfield::editor {
namespace {

using world::Clearing, world::snapped;

constexpr size_t kMostTerraces = 1000;
/// In metres, around a prop's base.
constexpr float kTerraceMargin = 0.5f;

/// One copy with its origin at a height of zero, and how far that is to be above the ground.
struct Copy {
  world::Solid solid;
  double lift = 0;
};

dvec3 scaleOf(const world::PropModel& model, const edits::Prop& prop) {
  const std::vector<double>& own = prop.scale;
  return double(model.scale) * (own.size() == 3 ? dvec3(own[0], own[1], own[2]) : dvec3(own.empty() ? 1 : own[0]));
}

double reachOf(const world::PropModel& model, dvec3 scale) {
  return glm::length(dvec3(glm::max(glm::abs(model.whole.low), glm::abs(model.whole.high))) * scale);
}

Copy copyOf(const world::Manifest& manifest, uint32_t index, const edits::Prop& prop, size_t number) {
  const world::PropModel& model = manifest.props[index];
  const std::vector<double>& own = prop.rotation;
  const glm::dquat turn =
      glm::angleAxis(glm::radians(prop.yaw + (prop.yaws.empty() ? 0 : prop.yaws[number])), dvec3(0, 1, 0)) *
      glm::normalize(own.empty() ? glm::dquat::wxyz(1, 0, 0, 0) : glm::dquat::wxyz(own[3], own[0], own[1], own[2]));
  const dvec3 scale = scaleOf(model, prop) * (prop.scales.empty() ? 1 : prop.scales[number]);
  world::Prop placed{.model = index, .rotation = {turn.x, turn.y, turn.z, turn.w}, .clears = prop.clear};
  for (int axis = 0; axis < 4; ++axis)
    placed.rotation[axis] = float(snapped(placed.rotation[axis], world::kRotationStep));
  for (int axis = 0; axis < 3; ++axis) placed.scale[axis] = float(snapped(scale[axis], world::kStretchStep));
  const edits::Place at = placesOf(prop)[number];
  const Clearing box = Clearing::of(dvec3(0), placed, model.whole);
  // A house's origin may lie over its foundations. One in the middle of a model, or outside it, is no foot.
  const bool onOrigin = box.bottom <= 0 && -box.bottom <= 0.25 * (box.top - box.bottom);
  return {{.position = {snapped(at.x, world::kPlaceStep), 0, snapped(at.z, world::kPlaceStep)},
           .radius = float(std::ceil(reachOf(model, placed.scale) / world::kPlaceStep + 0.5) * world::kPlaceStep),
           .form = placed},
          onOrigin ? 0 : -box.bottom};
}

edits::Area terraceOf(const world::PropModel& model, const edits::Prop& prop, const Copy& copy, Land& land) {
  const Clearing base = Clearing::of(copy.solid.position, *copy.solid.prop(), model.base);
  edits::Area terrace;
  double sum = 0;
  for (const vec2 side : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)}) {
    const vec2 own = side * (base.half + kTerraceMargin);
    const dvec2 corner = base.middle + dvec2(base.along * own.x + vec2(-base.along.y, base.along.x) * own.y);
    terrace.polygon.push_back({corner.x, corner.y});
    sum += land.height(corner);
  }
  terrace.height = snapped(prop.y ? *prop.y - copy.lift : sum / 4, world::kPlaceStep);
  return terrace;
}

}  // namespace

Status checkProp(const world::Manifest& manifest, const edits::Prop& prop) {
  if (prop.at.has_value() != prop.points.empty()) return fail("at: a prop takes either at, or a list of points.");
  double square = 0;
  for (const double part : prop.rotation) square += part * part;
  if (!prop.rotation.empty() && (prop.rotation.size() != 4 || square < 1e-6))
    return fail("rotation: it must be a quaternion, [x, y, z, w]. To turn it about the upward axis, use yaw.");
  if (prop.scale.size() == 2 || prop.scale.size() > 3) return fail("scale: it must be one number, or [x, y, z].");
  for (const auto& [name, list] : {std::pair{"yaws", &prop.yaws}, {"scales", &prop.scales}}) {
    if (!list->empty() && list->size() != prop.points.size())
      return fail(name, ": it needs one number for each of the points.");
  }
  if (prop.level && prop.points.size() > kMostTerraces)
    return fail("points: with level there may be up to ", kMostTerraces, ". Split the list.");
  const world::PropModel& model = manifest.props[*propNamed(manifest, prop.model)];
  const dvec3 scale = glm::abs(scaleOf(model, prop));
  const auto [least, most] = prop.scales.empty() ? std::ranges::minmax({1.0}) : std::ranges::minmax(prop.scales);
  if (least * std::min({scale.x, scale.y, scale.z}) < 1e-5 || most * std::max({scale.x, scale.y, scale.z}) > 1e5)
    return fail("scale: a unit of the model must come to between 0.00001 and 100000 metres.");
  if (const double reach = most * reachOf(model, scale); reach > world::kLargestSolid - 1) {
    return fail("scale: it would reach ", std::round(reach), " m from its origin, and the limit is ",
                world::kLargestSolid, ". Give it a smaller one, or move the model to its origin.");
  }
  return {};
}

std::vector<edits::Area> terracesOf(const world::Manifest& manifest, const edits::Prop& prop, Land& land) {
  const uint32_t index = *propNamed(manifest, prop.model);
  std::vector<edits::Area> terraces;
  for (size_t i = 0; manifest.props[index].model && i < placesOf(prop).size(); ++i)
    terraces.push_back(terraceOf(manifest.props[index], prop, copyOf(manifest, index, prop, i), land));
  return terraces;
}

world::SolidList standProps(const world::Manifest& manifest, const edits::Prop& prop, Land& land) {
  const uint32_t index = *propNamed(manifest, prop.model);
  world::SolidList solids;
  for (size_t i = 0; manifest.props[index].model && i < placesOf(prop).size(); ++i) {
    Copy copy = copyOf(manifest, index, prop, i);
    const double ground = prop.level ? terraceOf(manifest.props[index], prop, copy, land).height.value_or(0)
                                     : land.height(xz(copy.solid.position), 0, Land::Stage::Roads);
    copy.solid.position.y = snapped(prop.y.value_or(ground + copy.lift), world::kPlaceStep);
    solids.push_back(std::move(copy.solid));
  }
  return solids;
}

}  // namespace farfield::editor

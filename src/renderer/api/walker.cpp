#include "renderer/api/walker.h"

#include <algorithm>
#include <array>
#include <utility>

namespace farfield::renderer {
namespace {

constexpr double kBodyRadius = 0.3;
constexpr double kWidestTrunk = 6;
/// Tangents of 45, 50 and 60 degrees. The gap between the first two keeps a walker at the limit from trembling.
constexpr double kSteepestClimb = 1, kSteepestStand = 1.19, kSteepestFollowed = 1.73;
/// A drop this small never leaves the walker in the air.
constexpr double kHighestKerb = 0.05;
constexpr double kGravity = 9.81, kFastestFall = 55, kFastestSlide = 12;
/// It clears a metre.
constexpr double kJumpSpeed = 4.5;
constexpr double kLandingRate = 6, kLandedHeight = 0.01;
constexpr double kLongestAdvanceSeconds = 1.0 / 60;
/// A solid that is no higher is stepped on to, and one that is higher than the second is walked under.
constexpr double kHighestStep = 0.45, kBodyHeight = 1.8;
constexpr double kDeepestDrop = 1e4;

/// What the feet would come to rest on.
struct Floor {
  double height = 0;
  dvec2 slope{0};
  bool solid = false;
  /// There is none, and a walker does not go there.
  bool barred = false;
};

Floor floorOn(const world::RayHit& top) {
  return {top.position.y, -xz(top.normal) / std::max(top.normal.y, 0.01f), true};
}

std::optional<Floor> floorUnder(Footing& footing, dvec2 position, double feet, double draught) {
  const auto height = footing.floorAt(position, draught);
  const auto slope = footing.slopeAt(position, draught);
  if (!height || !slope) return std::nullopt;
  const bool buried = *height > feet + kBodyHeight;
  if (footing.solids().volumes().empty()
          ? buried && footing.isInCave({position.x, feet + kHighestStep, position.y}).value_or(false)
          : buried || footing.isCut(position)) {
    const world::RayHit top =
        footing.solids().raycast({position.x, feet + kHighestStep, position.y}, {0, -1, 0}, kDeepestDrop).ray;
    if (top.hit) return floorOn(top);
    // In the rock, or over a hole with nothing under it.
    return Floor{.height = feet, .solid = true, .barred = true};
  }
  const double knee = std::max(feet, *height) + kHighestStep;
  const world::RayHit top = footing.solids().raycast({position.x, knee, position.y}, {0, -1, 0}, knee - *height).ray;
  if (!top.hit) return Floor{*height, *slope};
  return floorOn(top);
}

/// Feels all round the body at three heights, beginning along its way, and moves it out of what it touches.
dvec2 roundSolids(const solids::Obstacles& solids, dvec2 from, dvec2 to, double feet) {
  constexpr double kEighth = std::numbers::sqrt2 / 2;
  if (solids.empty() || to == from) return to;
  dvec2 way = glm::normalize(to - from);
  const double length = glm::distance(from, to);
  const std::array heights{feet + kHighestStep + 0.01, feet + 1.1, feet + kBodyHeight - 0.05};
  for (int turn = 0; turn < 8; ++turn, way = kEighth * dvec2(way.x - way.y, way.x + way.y)) {
    for (const double height : heights) {
      const world::RayHit wall = solids.raycast({to.x, height, to.y}, {way.x, 0, way.y}, kBodyRadius).ray;
      if (!wall.hit || wall.normal.y > kEighth) continue;
      const dvec2 out = xz(wall.normal) / std::max(glm::length(xz(wall.normal)), 1e-6f);
      // Past a wall's end it is the corner that pushes, so that the body slips into a doorway.
      const bool beside = solids.raycast({to.x, height, to.y}, {-out.x, 0, -out.y}, kBodyRadius).ray.hit;
      const dvec2 push = beside ? out : -way;
      to += push * std::min(kBodyRadius + wall.distance * glm::dot(way, push), length);
    }
  }
  // Pushed from one wall through another.
  const dvec3 move(to.x - from.x, 0, to.y - from.y);
  const auto crosses = [&](double height) {
    return solids.raycast({from.x, height, from.y}, glm::normalize(move), glm::length(move) + kBodyRadius / 2).ray.hit;
  };
  return to != from && std::ranges::any_of(heights, crosses) ? from : to;
}

dvec2 outsideTrunks(dvec2 position, std::span<const PlacedTree> trees) {
  for (const PlacedTree& tree : trees) {
    const dvec2 away = position - xz(tree.position);
    const double distance = glm::length(away), reach = tree.trunkRadius + kBodyRadius;
    if (distance >= reach || tree.height < world::kLowestTrunk) continue;
    position = xz(tree.position) + reach * (distance > 0 ? away / distance : dvec2(1, 0));
  }
  return position;
}

dvec2 roundTrunks(dvec2 from, dvec2 to, std::span<const PlacedTree> trees) {
  const dvec2 next = outsideTrunks(to, trees);
  // Pushed from one trunk into another: the gap between them is too narrow.
  const bool wedged = glm::distance(outsideTrunks(next, trees), next) > 1e-3 && outsideTrunks(from, trees) == from;
  return wedged ? from : next;
}

/// Against ground that is too steep, what is left of a stride runs along the contour.
dvec2 climbable(dvec2 stride, dvec2 slope) {
  const double rise = glm::dot(stride, slope), steepness = glm::length(slope);
  return rise > 0 && steepness > kSteepestClimb ? stride - slope * (rise / (steepness * steepness)) : stride;
}

/// The level part of a stride that is measured along the ground.
dvec2 levelPart(dvec2 stride, dvec2 slope) {
  const double length = glm::length(stride);
  return length > 0 ? stride * (length / std::hypot(length, glm::dot(stride, slope))) : stride;
}

}  // namespace

dvec2 Walker::swim(const std::optional<Water>& water, dvec3 feet, dvec2 stride, double up, double seconds) {
  constexpr double kSwimmingPace = 0.45, kDivingSpeed = 1.5, kFloatingSpeed = 0.6;
  const double immersed = water ? std::clamp((water->level - feet.y) / kFloatingDraught, 0.0, 1.0) : 0;
  const double sinking = up < -0.5 ? kDivingSpeed : up > 0.5 ? -kDivingSpeed : -kFloatingSpeed;
  draught_ =
      std::clamp(draught_ + sinking * seconds, kFloatingDraught, std::max(water ? water->depth : 0, kFloatingDraught));
  const dvec2 current = water && water->depth > kFloatingDraught && immersed > 0 ? xz(water->current) : dvec2(0);
  carried_ = draught_ > kFloatingDraught || current != dvec2(0);
  return stride * glm::mix(1.0, kSwimmingPace, immersed) + current * seconds;
}

dvec2 Walker::slide(dvec2 slope, double seconds) {
  const double steepness = glm::length(slope), cosine = 1 / std::hypot(1, steepness);
  const double before = gait_ == Gait::Sliding ? speed_ : 0;
  gait_ = steepness > kSteepestStand ? Gait::Sliding : Gait::Standing;
  if (gait_ == Gait::Standing) return dvec2(0);
  speed_ = std::min(before + kGravity * steepness * cosine * seconds, kFastestSlide);
  return -slope / steepness * speed_ * cosine * seconds;
}

double Walker::follow(double height, double floor, double distance, double seconds) {
  if (gait_ == Gait::Standing && height - floor > kSteepestFollowed * distance + kHighestKerb) {
    gait_ = Gait::Airborne;
    speed_ = 0;
  }
  if (gait_ != Gait::Airborne) return floor;
  const double before = std::exchange(speed_, std::max(speed_ - kGravity * seconds, -kFastestFall));
  height += (before + speed_) / 2 * seconds;
  if (height > floor) return height;
  // The next advance finds whether this ground can be stood on.
  gait_ = Gait::Sliding;
  speed_ = 0;
  return floor;
}

std::optional<dvec3> Walker::advance(Footing& footing, std::span<const PlacedTree> trees, dvec3 feet, dvec2 stride,
                                     double seconds) {
  const dvec2 from = xz(feet);
  const auto before = floorUnder(footing, from, feet.y, draught_),
             ahead = floorUnder(footing, from + stride, feet.y, draught_);
  if (!before || !ahead) return std::nullopt;

  if (gait_ == Gait::Standing || gait_ == Gait::Sliding) {
    stride = levelPart(climbable(stride, ahead->slope), before->slope) + slide(before->slope, seconds);
  } else if (gait_ == Gait::Airborne && ahead->height > feet.y) {
    stride = climbable(stride, ahead->slope);
  }
  const dvec2 to =
      roundSolids(footing.solids(), from, roundTrunks(from, footing.insideWorld(from + stride), trees), feet.y);
  const auto floor = floorUnder(footing, to, feet.y, draught_);
  if (!floor) return std::nullopt;
  if (floor->barred && !before->barred) return feet;
  // A hole has been made under the feet, or the cave filled in.
  if (floor->barred) return dvec3(to.x, footing.floorAt(to, draught_).value_or(feet.y), to.y);

  if (gait_ == Gait::Landing) {
    const double excess = (feet.y - before->height) * std::exp(-kLandingRate * seconds);
    if (excess > kLandedHeight) return dvec3(to.x, floor->height + excess, to.y);
    gait_ = Gait::Standing;
    return dvec3(to.x, floor->height, to.y);
  }
  // A trunk, a hollow or the world's edge holds the walker.
  if (gait_ == Gait::Sliding && floor->height > before->height - 1e-4 * seconds) gait_ = Gait::Standing;
  const dvec3 knee(to.x, feet.y + kHighestStep, to.y);
  if (gait_ == Gait::Airborne && footing.solids().raycast(knee, {0, 1, 0}, kBodyHeight - kHighestStep).ray.hit)
    speed_ = std::min(speed_, 0.0);
  return dvec3(to.x, follow(feet.y, floor->height, glm::distance(from, to), seconds), to.y);
}

std::optional<dvec3> Walker::step(Footing& footing, dvec3 feet, dvec2 stride, double up, double seconds) {
  const double draughtBefore = draught_;
  const double reach = glm::length(stride) + kFastestSlide * seconds;
  const auto ground = footing.floorAt(xz(feet), draught_);
  if (!ground || !footing.gatherSolids(xz(feet), {*ground, feet.y}, reach + 2 * kBodyHeight)) return std::nullopt;
  auto water = footing.waterAt(xz(feet));
  if (water && (water->level < feet.y || feet.y < water->level - water->depth - kHighestStep) &&
      floorUnder(footing, xz(feet), feet.y, draught_).value_or(Floor()).solid)
    water.reset();
  stride = swim(water, feet, stride, up, seconds);
  if (gait_ == Gait::Standing) feet.y -= draught_ - draughtBefore;
  const bool jump = up > 0.5 && !(water && water->depth > kFloatingDraught);
  auto trees = footing.treesNear(xz(feet), glm::length(stride) + kFastestSlide * seconds + kWidestTrunk);
  const auto floor = floorUnder(footing, xz(feet), feet.y, draught_);
  if (!trees || !floor) return std::nullopt;
  if (floor->solid)
    std::erase_if(*trees, [&](const PlacedTree& tree) { return tree.position.y > feet.y + 2 * kBodyHeight; });

  if (gait_ == Gait::Standing && feet.y > floor->height + kLandedHeight) land();
  if (jump && gait_ == Gait::Standing && glm::length(floor->slope) <= kSteepestClimb) {
    gait_ = Gait::Airborne;
    speed_ = kJumpSpeed;
  }
  const int parts = 1 + int(std::max(2 * glm::length(stride) / kBodyRadius, seconds / kLongestAdvanceSeconds));
  for (int part = 0; part < parts && seconds + glm::length(stride) > 0; ++part) {
    const auto next = advance(footing, *trees, feet, stride / double(parts), seconds / parts);
    if (!next) return part > 0 ? std::optional(feet) : std::nullopt;
    feet = *next;
  }
  return feet;
}

}  // namespace farfield::renderer

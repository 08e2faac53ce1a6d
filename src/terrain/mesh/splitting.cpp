#include "terrain/mesh/splitting.h"

#include <algorithm>
#include <utility>

namespace farfield::terrain {
namespace {

/// A node is wholly replaced when its error at its nearest point is this many pixel errors. On mountains this puts the
/// 99th percentile on screen at about three quarters of one.
constexpr float kSplitError = 1.06f;
/// The morph begins at this share of that.
constexpr float kMorphStart = 0.85f;
/// Underfoot the mesh must meet height queries, however small the picture: this many metres, out to this distance.
constexpr float kNearError = 0.004f, kNearDistance = 12;

/// In cells. A weight takes many of these to go from 0 to 1.
constexpr float kEyeStep = 0.25f;

constexpr float fourthPower(float x) { return (x * x) * (x * x); }
float fourthRoot(float x) { return std::sqrt(std::sqrt(x)); }

}  // namespace

Splitting::Viewpoint Splitting::viewpointOf(int level) const {
  const Survey& survey = *survey_;
  const double step = survey.cellSize(level).x * kEyeStep;
  const dvec2 corner = survey.terrain.heights.origin;
  const Window* finer = level > survey.stack.plan().finestLevel ? &survey.stack.window(level - 1) : nullptr;
  const double nearest = survey.nearestGround >= step ? std::floor(survey.nearestGround / step) * step
                                                      : std::exp2(std::floor(std::log2(survey.nearestGround)));
  return {.eye = glm::floor((survey.view.eye - dvec3(corner.x, 0, corner.y)) / step + 0.5) * step,
          .nearestGround = float(nearest),
          .errorPerDistance = kSplitError * survey.view.pixelError / survey.view.focal,
          .nearError = kNearError * survey.view.pixelError,
          .shown = std::clamp(float(level) - survey.stack.finestShown(), 0.0f, 1.0f),
          .reach = finer && !finer->whole() ? float(finer->reach() - 1) / 2 / wgsl::kPatchCells : 0};
}

void Splitting::begin(const Survey& survey) {
  survey_ = &survey;
  const int finest = survey.stack.plan().finestLevel;
  levels_.resize(survey.stack.tiles().topLevel() - finest + 1);
  const bool edited = survey.stack.plan().edited;
  const bool groundChanged = std::exchange(edited_, edited) != edited ||
                             tileChanges_ != survey.stack.tiles().changes() || curvature_ != survey.view.curvature;
  tileChanges_ = survey.stack.tiles().changes();
  curvature_ = survey.view.curvature;
  if (groundChanged) groundEpoch_ = ++lastEpoch_;
  for (size_t i = 0; i < levels_.size(); ++i) {
    const Viewpoint viewpoint = viewpointOf(finest + int(i));
    if (groundChanged || viewpoint != levels_[i].viewpoint) levels_[i].epoch = ++lastEpoch_;
    levels_[i].viewpoint = viewpoint;
  }
  for (const auto& [change, coarsest] : survey.stack.outdated()) {
    for (int level = finest; level <= coarsest; ++level) forget(level, change.region);
  }
}

void Splitting::forget(int number, const Region& region) {
  constexpr int kFamilyShift = 5;
  Level& level = levels_[size_t(number - survey_->stack.plan().finestLevel)];
  if (level.families.empty()) return;
  const Box families =
      cellsTouching(survey_->terrain.heights, number, region).grown(wgsl::kPatchCells).coarsened(kFamilyShift);
  Box{families.low, glm::min(families.high, families.low + kFamiliesPerSide)}.forEach([&](ivec2 at) {
    const ivec2 slot = at & (kFamiliesPerSide - 1);
    Family& family = level.families[slot.y * kFamiliesPerSide + slot.x];
    if (families.contains(family.first_ >> 1)) family.measuredEpoch_ = 0;
  });
  level.epoch = ++lastEpoch_;
}

Splitting::Family& Splitting::family(Node first) {
  std::vector<Family>& families = levels_[first.level - survey_->stack.plan().finestLevel].families;
  if (families.empty()) families.resize(kFamiliesPerSide * kFamiliesPerSide);
  const ivec2 slot = (first.at >> 1) & (kFamiliesPerSide - 1);
  Family& family = families[slot.y * kFamiliesPerSide + slot.x];
  if (family.first_ == first.at && family.measuredEpoch_ == groundEpoch_) return family;
  family.first_ = first.at;
  family.measuredEpoch_ = groundEpoch_;
  family.weighedEpoch_ = 0;
  for (int i = 0; i < 4; ++i) {
    const Node child{first.level, first.at + ivec2(i & 1, i >> 1)};
    if (survey_->nodesOf(child.level).contains(child.at)) family.measures[i] = survey_->measure(child);
  }
  return family;
}

/// The fourth power of the ratio of a node's error to what is allowed where it lies.
float Splitting::urgeOf(Node node, const Survey::Measures& measures, const Viewpoint& from) const {
  const dvec2 size = survey_->cellSize(node.level) * double(wgsl::kPatchCells);
  const auto gap = [](double low, double high) { return float(std::max(std::max(low, -high), 0.0)); };
  const double west = node.at.x * size.x - from.eye.x, north = node.at.y * size.y - from.eye.z;
  const double low = measures.low - from.eye.y, high = measures.high - from.eye.y;
  const float x = gap(west, west + size.x), y = gap(low, high), z = gap(north, north + size.y);
  const float cell = float(size.x) / wgsl::kPatchCells;
  const float distance = std::max(std::sqrt(x * x + y * y + z * z) - kEyeStep * cell, from.nearestGround);
  const float strict = from.errorPerDistance * distance;

  const float nearness = std::max(distance * (1 / kNearDistance), 1.0f);
  const float underfoot = measures.error / (from.nearError * nearness * nearness);
  return std::min(fourthPower(std::max(measures.error / strict, underfoot)), 16.0f);
}

const Nine& Splitting::weights(int level, Family& family) {
  const Level& known = levels_[level - survey_->stack.plan().finestLevel];
  if (family.weighedEpoch_ == known.epoch) return family.weights_;
  family.weighedEpoch_ = known.epoch;
  family.weights_ = {};
  const Viewpoint& from = known.viewpoint;
  if (from.shown == 0) return family.weights_;

  std::array<float, 16> urges{};
  for (int i = 0; i < 16; ++i) {
    const Node node{level, family.first_ + ivec2(i & 3, i >> 2) - 1};
    if (!survey_->nodesOf(level).contains(node.at)) continue;
    const Family& own = this->family({level, node.at & ~1});
    urges[i] = urgeOf(node, own.measures[(node.at.x & 1) + 2 * (node.at.y & 1)], from);
  }
  const dvec2 eye = xz(from.eye) / (survey_->cellSize(level) * double(wgsl::kPatchCells));
  for (int corner = 0; corner < 9; ++corner) {
    const int x = corner % 3, y = corner / 3, i = 4 * y + x;
    const float urge = (urges[i] + urges[i + 1] + urges[i + 4] + urges[i + 5]) / 4;
    if (urge <= fourthPower(kMorphStart)) continue;
    // The nodes that a corner splits must lie inside the finer level's window.
    const double away = std::max(std::abs(family.first_.x + x - eye.x), std::abs(family.first_.y + y - eye.y));
    const float held = from.reach > 0 ? std::max(2 * (from.reach - 1 - float(away)), 0.0f) : 1;
    family.weights_[corner] = std::min({(fourthRoot(urge) - kMorphStart) / (1 - kMorphStart), held, from.shown});
  }
  return family.weights_;
}

}  // namespace farfield::terrain

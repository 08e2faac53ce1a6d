#include "editor/volumes/field.h"

#include <algorithm>
#include <utility>

#include "core/hash.h"

namespace farfield::editor {
namespace {

/// The most that bumps change over a distance.
float bumpChange(const Carving::Manner& manner, float distance) {
  constexpr float kSteepest = 1.74f * 3 * (0.72f + 0.28f * 3.5f);
  return manner.bumps * std::min(kSteepest * distance / manner.radius, 2.0f);
}

/// In cells. Where a roof runs out on the ground, what would be thinner than half of this is dug away too, since cells
/// would make a saw of it.
constexpr float kBluntness = 3;

}  // namespace

float Noise::at(dvec3 point) {
  ivec3 cube = point;
  cube -= ivec3(glm::lessThan(point, dvec3(cube)));
  if (std::exchange(cube_, cube) != cube) {
    for (int i = 0; i < 8; ++i) {
      corners_[size_t(i)] =
          unitFromHash(hashCell(xz(cube) + ivec2(i & 1, i >> 1 & 1), uint32_t(cube.y + (i >> 2)) * 0x632be5abU));
    }
  }
  const vec3 f = point - dvec3(cube), w = f * f * (3.0f - 2.0f * f);
  const auto layer = [&](const float* at) {
    return glm::mix(glm::mix(at[0], at[1], w.x), glm::mix(at[2], at[3], w.x), w.z);
  };
  return 2 * glm::mix(layer(corners_.data()), layer(&corners_[4]), w.y) - 1;
}

// Broad swells, and ledges that are wider than they are high.
float RockField::bumpAt(const Carving::Manner& manner, dvec3 point) const {
  if (manner.bumps == 0) return 0;
  const dvec3 turned = dvec3(0.8 * point.x + 0.6 * point.z, point.y + 0.2 * point.x, 0.8 * point.z - 0.6 * point.x);
  const double scale = 1.0 / manner.radius;
  return manner.bumps * (0.72f * swells_.at(point * scale) + 0.28f * ledges_.at(turned * dvec3(2.3, 4.5, 2.3) * scale));
}

Stretch::Stretch(const Carving& carving, size_t point)
    : carving(&carving),
      start(carving.path[point - 1]),
      way(carving.path[point] - start),
      perSquare(1 / std::max(glm::dot(way, way), 1e-6f)) {}

void RockField::forEachCarving(std::span<const Stretch* const> stretches, dvec3 point, float ground, const float& value,
                               auto&& visit) const {
  const float blunt = kBluntness * cell_;
  for (size_t i = 0; i < stretches.size();) {
    const Carving& carving = *stretches[i]->carving;
    const Carving::Manner& manner = carving.manner;
    const float bump = bumpAt(manner, point);
    float depth = -kFieldReach;
    for (; i < stretches.size() && stretches[i]->carving == &carving; ++i) {
      vec3 depths = stretches[i]->depthsOf(point) + vec3(bump, 0, 0);
      const float thinness = blunt - std::abs(ground - depths.x);
      if (thinness > 0 && manner.kind == Carving::Kind::Dig && depths.x > -blunt && depths.z > 0 && value >= ground) {
        depths.x = std::max(depths.x, ground) +
                   thinness * thinness / (4 * blunt) * std::min(2 * depths.z / manner.radius, 1.0f);
      }
      depth = std::max(depth, std::min(depths.x, depths.y));
    }
    visit(carving, std::min(depth, kFieldReach));
  }
}

float RockField::carvedOn(float value, dvec3 point, float ground, std::span<const Stretch* const> stretches) {
  forEachCarving(stretches, point, ground, value, [&](const Carving& carving, float depth) {
    const Carving::Manner& manner = carving.manner;
    if (manner.kind == Carving::Kind::Dig) value = std::max(value, depth);
    if (manner.kind == Carving::Kind::Fill) value = std::min(value, -depth);
    if (manner.kind != Carving::Kind::Soften || depth <= 0) return;
    const float weight = manner.strength * glm::smoothstep(0.0f, std::min(manner.radius / 2, kFieldReach), depth);
    value += (softened(carving, point) - value) * weight;
  });
  return value;
}

std::optional<uint8_t> RockField::liningAt(dvec3 point, float ground, bool facesUp,
                                           std::span<const Stretch* const> stretches) const {
  std::optional<uint8_t> lining;
  forEachCarving(stretches, point, ground, -INFINITY, [&](const Carving& carving, float depth) {
    const Carving::Manner& manner = carving.manner;
    if (manner.kind != Carving::Kind::Soften && depth > (manner.kind == Carving::Kind::Coat ? 0 : -cell_))
      lining = facesUp ? manner.upperLining : manner.lining;
  });
  return lining;
}

// A quadratic B-spline through the earlier field at the nodes of a lattice.
float RockField::softened(const Carving& carving, dvec3 point) {
  const double spacing = std::min<double>(std::max(carving.manner.radius / 2.5f, 2 * cell_), kSofteningReach / 1.5);
  const ivec3 middle = glm::floor(point / spacing + 0.5);
  // Which slot it takes has no effect on the result.
  Taps& taps = taps_[reinterpret_cast<uintptr_t>(&carving) / sizeof(void*) % taps_.size()];
  if (taps.carving != &carving || taps.middle != middle) {
    Taps next{&carving, middle};
    for (int i = 0; i < 27; ++i)
      next.values[size_t(i)] = foundBy(carving, middle + ivec3(i % 3, i / 3 % 3, i / 9) - 1, spacing);
    taps = next;
  }
  const vec3 f = point / spacing - dvec3(middle);
  const std::array<vec3, 3> weights{0.5f * (0.5f - f) * (0.5f - f), 0.75f - f * f, 0.5f * (0.5f + f) * (0.5f + f)};
  float sum = 0;
  for (size_t i = 0; i < 27; ++i) sum += taps.values[i] * weights[i % 3].x * weights[i / 3 % 3].y * weights[i / 9].z;
  return sum;
}

float RockField::foundBy(const Carving& carving, ivec3 node, double spacing) {
  const glm::u64vec3 bits = glm::u64vec3(uvec3(node)) & uint64_t(0x1fffff);
  const uint64_t key = bits.x | bits.y << 21 | bits.z << 42;
  if (const auto known = carving.found.find(key); known != carving.found.end()) return known->second;
  const dvec3 point = dvec3(node) * spacing;
  const Region place{xz(point), xz(point)};
  std::vector<Stretch> near;
  for (const Carving* earlier : all_) {
    if (earlier == &carving) break;
    if (!world::overlap(earlier->region(kFieldReach), place)) continue;
    for (size_t i = 1; i < earlier->path.size(); ++i) {
      if (world::overlap(earlier->regionOf(i, kFieldReach), place)) near.emplace_back(*earlier, i);
    }
  }
  Stretches stretches;
  for (const Stretch& stretch : near) stretches.push_back(&stretch);
  const auto heightAt = [&](double east, double south) {
    return land_.height(xz(point) + dvec2(east, south), 0, Land::Stage::Roads);
  };
  const double height = heightAt(0, 0);
  const dvec3 slope(heightAt(cell_, 0) - height, cell_, heightAt(0, cell_) - height);
  const float value = at(point, float((point.y - height) * cell_ / glm::length(slope)), stretches);
  if (land_.complete()) carving.found[key] = value;
  return value;
}

RockField::Narrowed RockField::narrowed(const Stretches& stretches, dvec3 centre, float radius, vec2 ground,
                                        float band) const {
  const auto softens = [&](const Stretch* stretch) {
    return stretch->carving->manner.kind == Carving::Kind::Soften && stretch->depthsOf(centre).x > -radius;
  };
  // Softening brings values from beyond the band into it.
  const bool soft = std::ranges::any_of(stretches, softens);
  if (soft) band = kFieldReach;
  Narrowed near{.range = ground, .carved = soft};
  const float blunted = ground.y > -2 * kBluntness * cell_ ? kBluntness * cell_ / 4 : 0;
  for (size_t i = 0; i < stretches.size();) {
    const Carving& carving = *stretches[i]->carving;
    const Carving::Manner& manner = carving.manner;
    const size_t first = near.stretches.size();
    std::optional<float> bump;
    vec2 depth(-kFieldReach);
    for (; i < stretches.size() && stretches[i]->carving == &carving; ++i) {
      const vec3 depths = stretches[i]->depthsOf(centre);
      if (std::min(depths.x + manner.bumps, depths.y) + radius < -std::max(band, 4 * blunted)) continue;
      if (!bump) bump = bumpAt(manner, centre);
      const vec2 bumps = glm::clamp(*bump + vec2(-1, 1) * bumpChange(manner, radius), -manner.bumps, manner.bumps);
      depth = glm::max(depth, glm::min(depths.x + bumps, depths.y) + vec2(-radius, radius));
      near.stretches.push_back(stretches[i]);
    }
    if (near.stretches.size() == first || manner.kind > Carving::Kind::Fill) continue;
    const bool digs = manner.kind == Carving::Kind::Dig;
    // Digging in the open air does nothing, nor does filling solid rock.
    if (!soft && (digs ? near.range.x : -near.range.y - 8 * blunted) >= band) {
      near.stretches.resize(first);
      continue;
    }
    near.range = digs ? glm::max(near.range, depth) + vec2(0, blunted) : glm::min(near.range, vec2(-depth.y, -depth.x));
    near.carved = true;
  }
  if (soft) near.range = {-band, band};
  return near;
}

}  // namespace farfield::editor

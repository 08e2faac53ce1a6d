#include "world/edits/edit_bounds.h"

#include <algorithm>

namespace farfield::world {
namespace {

constexpr int kSquareCells = kEditTileCells / 2, kStride = kSquareCells + 3;
/// A mesh typically misses the crease between a bank and the land by this share of a cell.
constexpr float kCreaseError = 0.07f;

using Samples = std::array<float, size_t(kStride) * kStride>;

/// Relative to level ground at `height`, whatever lies within `depth` of it may be drawn towards it.
void addEarthwork(GroundBounds& bounds, float height, float spread, float depth, float cell) {
  bounds.low = std::min(bounds.low, height - spread);
  bounds.high = std::max(bounds.high, height + spread);
  bounds.error = std::max(bounds.error, std::min(depth / 2, kCreaseError * cell));
}

}  // namespace

GroundBounds throughSheet(const GroundBounds& under, const Sheet& sheet, const Box& cells, int finer) {
  const Box taps{cells.low - 1, cells.high + 2};
  const auto reaching = [&](Channel channel) {
    const Plane* plane = planeOf(sheet, channel);
    return plane && !plane->box.within(taps).empty() ? plane : nullptr;
  };
  const Plane *lift = reaching(kLift), *levelling = reaching(kLevelling);
  if (!lift && !levelling) return under;
  Samples moves, fades;
  const int used = taps.size().y * kStride;
  std::fill_n(moves.begin(), used, 0.0f);
  std::fill_n(fades.begin(), used, 0.0f);
  if (lift) lift->copy(taps, moves.data(), kStride);
  if (levelling) levelling->copy(taps, fades.data(), kStride);
  const float middle = (under.low + under.high) / 2, half = (under.high - under.low) / 2;
  for (int i = 0; i < used; ++i) moves[size_t(i)] -= fades[size_t(i)] * middle;

  float low = 1e30f, high = -1e30f, kept = 0, bend = 0, fadeBend = 0;
  const auto bendAt = [](const float* at) {
    return std::max(std::abs(at[-1] + at[1] - 2 * *at), std::abs(at[-kStride] + at[kStride] - 2 * *at));
  };
  for (int y = 1; y < taps.size().y - 1; ++y) {
    for (int i = y * kStride + 1; i < y * kStride + taps.size().x - 1; ++i) {
      const float keeps = std::abs(1 - fades[size_t(i)]);
      low = std::min(low, moves[size_t(i)] - keeps * half);
      high = std::max(high, moves[size_t(i)] + keeps * half);
      kept = std::max(kept, keeps);
      bend = std::max(bend, bendAt(&moves[size_t(i)]));
      fadeBend = std::max(fadeBend, bendAt(&fades[size_t(i)]));
    }
  }
  // Halving a cell quarters the error of a mesh over smooth ground.
  const float error = (bend + fadeBend * half / 2) / 8 * float(EditGrid::scaleOf(-2 * std::min(finer, 16)));
  return {middle + low, middle + high, (kept + fadeBend / 2) * under.slack + (bend + fadeBend * half) / 2 + 0.005f,
          kept * under.error + error};
}

GroundBounds throughShapes(GroundBounds under, std::span<const Shape> shapes, const Region& square) {
  const dvec2 centre = (square.low + square.high) / 2.0;
  const double radius = glm::length(square.size()) / 2;
  const auto cell = float(std::max(square.size().x, square.size().y) / kSquareCells);
  for (const Shape& shape : shapes) {
    if (!shape.graded) continue;
    if (!shape.isLine()) {
      const ShapePoint& level = shape.points.front();
      const double outside = outsideArea(shape, centre);
      if (shape.isWater()) {
        if (outside < radius + shape.reachAt(level))
          addEarthwork(under, level.height - shape.bed / 2, shape.bed / 2, level.depth, cell);
        continue;
      }
      // Clipped edges are no part of the outline, so they only ever make it seem nearer.
      if (outside < -radius) under = {level.height, level.height, 0.005f, 0};
      if (outside >= -radius && outside < radius + shape.reachAt(level))
        addEarthwork(under, level.height, 0, level.depth, cell);
      continue;
    }
    for (size_t i = 1; i < shape.points.size(); ++i) {
      const ShapePoint &a = shape.points[i - 1], &b = shape.points[i];
      const dvec2 along = b.at - a.at;
      const double length = std::max(glm::length(along), 1e-6),
                   share = glm::dot(centre - a.at, along) / (length * length);
      const double reach = std::max(shape.reachAt(a), shape.reachAt(b));
      if (glm::distance(centre, a.at + along * std::clamp(share, 0.0, 1.0)) > radius + reach) continue;
      const double first = std::max(share - radius / length, -reach / length),
                   last = std::min(share + radius / length, 1 + reach / length);
      const double rise = b.height - a.height;
      addEarthwork(under, float(a.height + rise * (first + last) / 2) - shape.bed / 2,
                   float(std::abs(rise * (last - first)) + shape.bed) / 2, std::max(a.depth, b.depth), cell);
    }
  }
  return under;
}

GroundBounds withSummary(const GroundBounds& under, const EditSummary& summary) {
  return {under.low - summary.fall, under.high + summary.rise, under.slack, std::max(under.error, summary.error)};
}

}  // namespace farfield::world

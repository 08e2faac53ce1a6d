#include "import/raster/resample.h"

#include <algorithm>

#include "world/catmull_rom.h"

namespace farfield::import {
namespace {

/// The map is exact at every so many samples, and linear in between.
constexpr int kKnotStride = 16;
/// Source coordinates are rounded to this, so that grids that coincide do so exactly.
constexpr double kSubsamples = 4096;

/// The weighted sum of `value(i)` around `at`. One step past the ends, the values go on in a straight line.
float filtered(const Resampling& how, double at, int count, const auto& value) {
  const int cell = int(at);
  if (at == cell) return value(cell);
  if (how.filter == Resampling::Filter::Nearest) return value(int(std::lround(at)));
  const float t = float(at - cell), left = value(cell), right = value(cell + 1);
  if (how.filter == Resampling::Filter::Linear) return glm::mix(left, right, t);
  const float before = cell > 0 ? value(cell - 1) : 2 * left - right;
  const float after = cell + 2 < count ? value(cell + 2) : 2 * right - left;
  return glm::dot(world::catmullRomWeights(t), vec4(before, left, right, after)) +
         world::stepCorrection(before, left, right, after, t, float(how.sourceSpacing));
}

/// The source coordinates of the knots around a window.
struct Knots {
  ivec2 first;
  Raster<dvec2> points;

  Knots(const Window& window, const PointMap& map)
      : first(window.first / kKnotStride), points((window.end - 1) / kKnotStride + 2 - first) {
    for (int y = 0; y < points.size.y; ++y) {
      for (int x = 0; x < points.size.x; ++x) points.at(x, y) = (first + ivec2(x, y)) * kKnotStride;
    }
    map(points.pixels);
    for (dvec2& point : points.pixels) point = glm::length(point) < 1e9 ? point : dvec2(-1e9);
  }

  [[nodiscard]] dvec2 at(ivec2 sample) const {
    const ivec2 knot = sample / kKnotStride - first;
    const dvec2 t = dvec2(sample % kKnotStride) / double(kKnotStride);
    const auto row = [&](int y) { return glm::mix(points.at(knot.x, y), points.at(knot.x + 1, y), t.x); };
    return glm::mix(row(knot.y), row(knot.y + 1), t.y);
  }
};

Region boxAround(std::span<const dvec2> points) {
  Region box{dvec2(INFINITY), dvec2(-INFINITY)};
  for (const dvec2 point : points) box = {glm::min(box.low, point), glm::max(box.high, point)};
  return box;
}

Result<Samples> resamplePiece(const Grid& source, const Resampling& how, const Window& piece) {
  const Knots knots(piece, how.sourceFromSample);
  const dvec2 last(source.size - 1);
  const Region box = boxAround(knots.points.pixels);
  const Window needed =
      Window{glm::clamp(box.low, dvec2(0), last), glm::clamp(box.high, dvec2(0), last)}.grown(4).within(source.whole());
  FF_TRY(const Samples from, source.read(needed));

  Samples samples(piece.size(), NAN);
  for (int y = 0; y < samples.size.y; ++y) {
    for (int x = 0; x < samples.size.x; ++x) {
      const dvec2 wanted = knots.at(piece.first + ivec2(x, y)), inside = glm::clamp(wanted, dvec2(0), last);
      const dvec2 beyond = glm::abs(wanted - inside);
      if (how.outside == Resampling::Outside::Void && std::max(beyond.x, beyond.y) > 0.501) continue;
      const dvec2 at = dvec2(glm::vec<2, int64_t>(inside * kSubsamples + 0.5)) / kSubsamples;
      vec2 range(INFINITY, -INFINITY);
      const float value = filtered(how, at.y, source.size.y, [&](int row) {
        return filtered(how, at.x, source.size.x, [&](int column) {
          const float sample = from.at(column - needed.first.x, row - needed.first.y);
          range = {std::min(range.x, sample), std::max(range.y, sample)};
          return sample;
        });
      });
      if (!std::isnan(value)) samples.at(x, y) = std::clamp(value, range.x, range.y);
    }
  }
  return samples;
}

}  // namespace

Grid averaged(const Grid& source, ivec2 block) {
  return {divideRoundingUp(source.size, block), [=](const Window& window) -> Result<Samples> {
            Samples sums(window.size()), counts(window.size());
            const Window wanted = Window{window.first * block, window.end * block}.within(source.whole());
            const int rows = std::max(1, (1 << 21) / wanted.size().x);
            for (int top = wanted.first.y; top < wanted.end.y; top += rows) {
              FF_TRY(const Samples band,
                     source.read({{wanted.first.x, top}, {wanted.end.x, std::min(top + rows, wanted.end.y)}}));
              for (int y = 0; y < band.size.y; ++y) {
                const int row = (top - wanted.first.y + y) / block.y;
                for (int x = 0; x < band.size.x; ++x) {
                  if (std::isnan(band.at(x, y))) continue;
                  sums.at(x / block.x, row) += band.at(x, y);
                  counts.at(x / block.x, row) += 1;
                }
              }
            }
            std::ranges::transform(sums.pixels, counts.pixels, sums.pixels.begin(), std::divides());
            return sums;
          }};
}

Grid resampled(Grid source, const Resampling& how) {
  const dvec2 middle = dvec2(how.size) / 2.0;
  const auto stride = [&](dvec2 axis) {
    return glm::abs(mapped(how.sourceFromSample, middle + axis) - mapped(how.sourceFromSample, middle));
  };
  const dvec2 footprint = glm::max(stride({1, 0}), stride({0, 1})) + 1e-3;
  const ivec2 block =
      std::isfinite(footprint.x + footprint.y) ? glm::clamp(footprint, dvec2(1), dvec2(source.size)) : dvec2(1);
  Resampling adapted = how;
  if (block != ivec2(1) && how.filter != Resampling::Filter::Nearest) {
    source = averaged(source, block);
    const dvec2 scale = 1.0 / dvec2(block);
    adapted.sourceSpacing *= std::min(block.x, block.y);
    adapted.sourceFromSample =
        chained(how.sourceFromSample, affineMap({{scale.x, 0}, {0, scale.y}, 0.5 * scale - 0.5}));
  }
  return {how.size, [source = std::move(source), adapted](const Window& window) {
            return readInPieces(window, 512,
                                [&](const Window& piece) { return resamplePiece(source, adapted, piece); });
          }};
}

Region boundsOf(ivec2 size, const PointMap& map) {
  constexpr int kSteps = 32;
  std::vector<dvec2> outline;
  for (int i = 0; i <= kSteps; ++i) {
    const double t = double(i) / kSteps;
    for (const dvec2 point : {dvec2(t, 0), dvec2(t, 1), dvec2(0, t), dvec2(1, t)})
      outline.push_back(point * dvec2(size - 1));
  }
  map(outline);
  return boxAround(outline);
}

}  // namespace farfield::import

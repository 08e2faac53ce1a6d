#include "builder/rules/land.h"

#include <algorithm>
#include <array>

#include "core/hash.h"
#include "core/image.h"
#include "import/parallel.h"
#include "world/record.h"

namespace farfield::builder {
namespace {

/// Raise it when the same ground gets other masks, so that earlier builds are not reused.
constexpr uint64_t kCoverRevision = 2;
constexpr double kMostCoverCells = 1536;

/// In metres: a rough mean over the mountain ranges of each latitude.
float naturalTreeLine(float latitude) {
  constexpr std::array<float, 10> kEveryTenDegrees = {3800, 3900, 3800, 3300, 2350, 1750, 1000, 300, 0, 0};
  const float place = std::min(std::abs(latitude) / 10, 8.0f);
  return glm::mix(kEveryTenDegrees[size_t(place)], kEveryTenDegrees[size_t(place) + 1], glm::fract(place));
}

/// Mostly within 0.5 of zero, with features from one unit down to a tenth of that.
float patches(vec2 p, uint32_t seed) {
  float sum = 0, strength = 1;
  for (uint32_t octave = 0; octave < 4; ++octave, strength *= 0.62f) {
    p = vec2(0.8f * p.x - 0.6f * p.y, 0.6f * p.x + 0.8f * p.y);
    sum += strength * (valueNoise(p, seed + octave) - 0.5f);
    p *= 2.15f;
  }
  return sum;
}

/// What decides the cover of one place.
struct Place {
  float altitude = 0;
  /// Rise per metre.
  float slope = 0;
  /// The part of the slope that faces the noon sun; negative in the shade.
  float sunniness = 0;
  /// Positive in hollows and negative on ridges, within about 0.3 of zero: in gullies, and in whole valleys.
  float gully = 0, valley = 0;
  vec2 noise{0};
};

float woodsAt(const Place& place, const Land& land) {
  const float hilly = glm::smoothstep(100.0f, 600.0f, land.high - land.low);
  const float pasture = hilly * (1 - glm::smoothstep(0.04f, 0.25f, place.slope));
  const float avalanches = glm::smoothstep(-700.0f, -100.0f, place.altitude - land.treeLine) *
                           glm::smoothstep(0.3f, 0.6f, place.slope) * std::max(place.gully, 0.0f);
  const float favour =
      0.1f + 0.14f * hilly + place.noise.x - 0.38f * pasture - 0.15f * place.sunniness - 3 * avalanches;
  const float belowLine =
      land.treeLine - place.altitude + 240 * (place.noise.y + 0.7f * place.noise.x) - 200 * place.gully;
  return glm::smoothstep(-0.07f, 0.07f, favour) * glm::smoothstep(-60.0f, 160.0f, belowLine);
}

float screeAt(const Place& place, const Land& land) {
  const float start = glm::mix(land.treeLine, land.snowLine(), 0.8f);
  const float loose = glm::smoothstep(0.25f, 0.65f, place.slope) * (150 + 1500 * std::max(place.gully, 0.0f));
  return glm::smoothstep(-110.0f, 110.0f, place.altitude - start + loose + 300 * place.noise.y);
}

float snowAt(const Place& place, const Land& land) {
  const float shelter = 100 + 900 * place.gully + 300 * place.valley - 150 * place.sunniness;
  return glm::smoothstep(-70.0f, 70.0f, place.altitude - land.snowLine() + shelter + 160 * place.noise.x);
}

/// The ground on one coarse grid from edge to edge, and its cover. Both are worked out on first use, which a rebuild
/// that finds its masks in the site never comes to.
class Relief {
 public:
  Relief(const world::Surface& surface, const Land& land)
      : surface_(surface), land_(land), extent_(surface.terrain().heights.extent()) {
    const dvec2 size = extent_.size();
    resolution_ = std::max(std::max(size.x, size.y) / kMostCoverCells, double(land.patchSize(600)) / 40);
    samples_ = ivec2(glm::ceil(size / resolution_)) + 1;
    spacing_ = size / dvec2(samples_ - 1);
  }

  [[nodiscard]] double spacing() const { return std::max(spacing_.x, spacing_.y); }

  /// The share of woods, scree or snow, filtered bilinearly. From any thread.
  float coverAt(dvec2 position, int channel) {
    import::callOnce(surveyed_, [&] { survey(); });
    const vec2 place = glm::clamp(vec2((position - extent_.low) / spacing_), vec2(0), vec2(samples_ - 1));
    const ivec2 cell = glm::min(ivec2(place), samples_ - 2);
    const vec2 f = place - vec2(cell);
    const auto row = [&](int y) {
      return glm::mix(shares_.at(cell.x, y)[channel], shares_.at(cell.x + 1, y)[channel], f.x);
    };
    return glm::mix(row(cell.y), row(cell.y + 1), f.y);
  }

 private:
  void survey() {
    heights_ = Raster<float>(samples_);
    import::parallelFor(samples_.y, [&](int y) {
      world::Surface surface = surface_;
      for (int x = 0; x < samples_.x; ++x) {
        heights_.at(x, y) = float(surface.height(extent_.low + spacing_ * dvec2(x, y), resolution_).value_or(0));
      }
    });
    shares_ = Raster<vec3>(samples_);
    import::parallelFor(samples_.y, [&](int y) {
      for (int x = 0; x < samples_.x; ++x) {
        const Place place = placeAt({x, y}, land_);
        shares_.at(x, y) = {woodsAt(place, land_), screeAt(place, land_), snowAt(place, land_)};
      }
    });
  }

  [[nodiscard]] Place placeAt(ivec2 cell, const Land& land) const {
    const auto at = [&](int x, int y) {
      const ivec2 inside = glm::clamp(cell + ivec2(x, y), ivec2(0), heights_.size - 1);
      return heights_.at(inside.x, inside.y);
    };
    const auto hollowness = [&](double metres) {
      const int r = std::max(int(metres / spacing_.x), 1);
      return ((at(-r, 0) + at(r, 0) + at(0, -r) + at(0, r)) / 4 - at(0, 0)) / float(r * spacing_.x);
    };
    const vec2 gradient = vec2(at(1, 0) - at(-1, 0), at(0, 1) - at(0, -1)) / vec2(2.0 * spacing_);
    const vec2 inPatches = vec2(cell) * vec2(spacing_) / std::max(land.patchSize(800), float(8 * spacing_.x));
    return {at(0, 0),       glm::length(gradient), -gradient.y * land.southwards,
            hollowness(90), hollowness(400),       {patches(inPatches, 10), patches(1.4f * inPatches, 20)}};
  }

  world::Surface surface_;
  Land land_;
  Region extent_;
  double resolution_ = 0;
  ivec2 samples_{0};
  dvec2 spacing_{0};
  import::OnceFlag surveyed_{};
  Raster<float> heights_;
  Raster<vec3> shares_;
};

}  // namespace

Land::Land(const world::Terrain& terrain)
    : low(terrain.heightRange().x),
      high(terrain.heightRange().y),
      width(float(std::min(terrain.heights.extent().size().x, terrain.heights.extent().size().y))) {
  constexpr float kMidLatitude = 45, kHills = 400, kMountains = 1500;
  const float latitude = terrain.georeference ? float(terrain.georeference->centre.y) : kMidLatitude;
  southwards = latitude < 0 ? -1 : 1;
  // Whoever asks for trees gets some, mountains keep bare summits, and hills are wooded to the top.
  treeLine = std::max(naturalTreeLine(latitude), level(0.4f));
  if (high - low > kMountains) treeLine = std::min(treeLine, level(0.85f));
  if (high - low < kHills) treeLine = std::max(treeLine, high + 2 * kHills);
  // A coarse grid makes cliffs look gentler than they are.
  cliffSlope = glm::mix(44.0f, 39.0f, glm::smoothstep(10.0f, 90.0f, float(terrain.heights.spacing.y)));
}

LandCover naturalCover(world::Surface& surface, const Land& land, const Field& clearing) {
  const auto relief = std::make_shared<Relief>(surface, land);
  const uint64_t key = hashBytes(world::encodeRecord(surface.terrain()), kCoverRevision + clearing.key);
  const auto fieldOf = [&](int channel) {
    return Field{[relief, channel](dvec2 position) { return relief->coverAt(position, channel); }, relief->spacing(),
                 key + uint64_t(channel)};
  };
  Field woods = fieldOf(0);
  if (clearing) {
    woods.at = [natural = woods.at, clearing](dvec2 position) {
      return glm::clamp(natural(position) - clearing.at(position), 0.0f, 1.0f);
    };
    woods.spacing = std::min(woods.spacing, clearing.spacing);
  }
  return {{.generated = woods}, {.generated = fieldOf(1)}, {.generated = fieldOf(2)}};
}

}  // namespace farfield::builder

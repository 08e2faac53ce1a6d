#include "builder/rules/natural_cover.h"

#include <algorithm>
#include <array>

#include "core/hash.h"
#include "core/image.h"
#include "import/parallel.h"
#include "world/record.h"

namespace farfield::builder {
namespace {

/// Raise it when the same ground gets other masks, so that earlier builds are not reused.
constexpr uint64_t kCoverRevision = 3;
constexpr double kMostCoverCells = 1536;

/// Mostly within 0.5 of zero, with features from one unit down to a tenth of that. It is quickest along a row of
/// places.
class PatchNoise {
 public:
  explicit PatchNoise(uint32_t seed)
      : octaves_{ValueNoise(seed), ValueNoise(seed + 1), ValueNoise(seed + 2), ValueNoise(seed + 3)} {}

  float at(vec2 p) {
    float sum = 0, strength = 1;
    for (ValueNoise& octave : octaves_) {
      p = vec2(0.8f * p.x - 0.6f * p.y, 0.6f * p.x + 0.8f * p.y);
      sum += strength * (octave.at(p) - 0.5f);
      p *= 2.15f;
      strength *= 0.62f;
    }
    return sum;
  }

 private:
  std::array<ValueNoise, 4> octaves_;
};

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

/// How much more of the land is wooded than in a mild climate.
float woodedness(Biome biome) {
  switch (biome) {
    case Biome::Tropical:
      return 0.42f;
    case Biome::Boreal:
      return 0.2f;
    case Biome::Mediterranean:
      return -0.1f;
    case Biome::Savanna:
      return -0.45f;
    case Biome::Desert:
      return -2;
    default:
      return 0;
  }
}

float woodsAt(const Place& place, const Land& land) {
  const float hilly = glm::smoothstep(100.0f, 600.0f, land.high - land.low);
  const float pasture = hilly * (1 - glm::smoothstep(0.04f, 0.25f, place.slope));
  const float avalanches = glm::smoothstep(-700.0f, -100.0f, place.altitude - land.treeLine) *
                           glm::smoothstep(0.3f, 0.6f, place.slope) * std::max(place.gully, 0.0f);
  const float favour = 0.1f + 0.14f * hilly + place.noise.x - 0.38f * pasture - 0.15f * place.sunniness -
                       3 * avalanches + woodedness(land.biome);
  const float belowLine =
      land.treeLine - place.altitude + 240 * (place.noise.y + 0.7f * place.noise.x) - 200 * place.gully;
  // A tropical shore is left to the palms.
  const float inland = land.biome == Biome::Tropical && land.low < 1 ? glm::smoothstep(4.0f, 10.0f, place.altitude) : 1;
  return inland * glm::smoothstep(-0.07f, 0.07f, favour) * glm::smoothstep(-60.0f, 160.0f, belowLine);
}

float screeAt(const Place& place, const Land& land) {
  const float start = glm::mix(land.treeLine, std::max(land.snowLine, land.treeLine + 250), 0.8f);
  const float loose = glm::smoothstep(0.25f, 0.65f, place.slope) * (150 + 1500 * std::max(place.gully, 0.0f));
  return glm::smoothstep(-110.0f, 110.0f, place.altitude - start + loose + 300 * place.noise.y);
}

float snowAt(const Place& place, const Land& land) {
  const float shelter = 100 + 900 * place.gully + 300 * place.valley - 150 * place.sunniness;
  return glm::smoothstep(-70.0f, 70.0f, place.altitude - land.snowLine + shelter + 160 * place.noise.x);
}

float iceAt(const Place& place, const Land& land) {
  const float floor = glm::smoothstep(0.0f, 0.08f, place.valley + 0.03f * place.noise.y) *
                      (1 - glm::smoothstep(0.3f, 0.6f, place.slope));
  const float aboveSnout = place.altitude - land.snowLine + 120 + 480 * floor + 120 * place.noise.y;
  // Among summits that are all above the snow line, the wind still bares some of it.
  const float swept = 1 - glm::smoothstep(-0.2f, 0.25f, place.noise.x);
  const float underSnow = glm::smoothstep(0.0f, 300.0f, place.altitude - land.snowLine);
  return glm::smoothstep(-40.0f, 40.0f, aboveSnout) * glm::smoothstep(0.1f, 0.5f, floor) *
         glm::mix(1.0f, swept, underSnow);
}

float bareAt(const Place& place, const Land& land) {
  if (land.biome == Biome::Desert)
    return glm::smoothstep(-0.15f, 0.15f, 0.2f + 0.7f * place.noise.x - 2.2f * place.slope + place.valley);
  return glm::smoothstep(0.0f, 0.5f, place.noise.y + 0.3f * place.sunniness - place.gully);
}

constexpr std::array kCovers = {woodsAt, screeAt, snowAt, iceAt, bareAt};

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

  /// The share of one of kCovers, filtered bilinearly. From any thread.
  float coverAt(dvec2 position, size_t channel) {
    import::callOnce(worked_, [&] { workOut(); });
    const vec2 place = glm::clamp(vec2((position - extent_.low) / spacing_), vec2(0), vec2(samples_ - 1));
    const ivec2 cell = glm::min(ivec2(place), samples_ - 2);
    const vec2 f = place - vec2(cell);
    const auto row = [&](int y) {
      return glm::mix(shares_.at(cell.x, y)[channel], shares_.at(cell.x + 1, y)[channel], f.x);
    };
    return glm::mix(row(cell.y), row(cell.y + 1), f.y);
  }

 private:
  using Shares = std::array<float, kCovers.size()>;

  void workOut() {
    heights_ = Raster<float>(samples_);
    import::parallelFor(samples_.y, [&](int y) {
      world::Surface surface = surface_;
      for (int x = 0; x < samples_.x; ++x) {
        heights_.at(x, y) = float(surface.height(extent_.low + spacing_ * dvec2(x, y), resolution_).value_or(0));
      }
    });
    shares_ = Raster<Shares>(samples_, {});
    import::parallelFor(samples_.y, [&](int y) {
      std::array noises{PatchNoise(10), PatchNoise(20)};
      for (int x = 0; x < samples_.x; ++x) {
        const Place place = placeAt({x, y}, land_, noises);
        for (size_t i = 0; i < kCovers.size(); ++i) shares_.at(x, y)[i] = kCovers[i](place, land_);
      }
    });
  }

  [[nodiscard]] Place placeAt(ivec2 cell, const Land& land, std::array<PatchNoise, 2>& noises) const {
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
            hollowness(90), hollowness(400),       {noises[0].at(inPatches), noises[1].at(1.4f * inPatches)}};
  }

  world::Surface surface_;
  Land land_;
  Region extent_;
  double resolution_ = 0;
  ivec2 samples_{0};
  dvec2 spacing_{0};
  import::OnceFlag worked_{};
  Raster<float> heights_;
  Raster<Shares> shares_;
};

}  // namespace

LandCover naturalCover(world::Surface& surface, const Land& land, const Field& clearing) {
  const auto relief = std::make_shared<Relief>(surface, land);
  const std::string climate = concat(nameOfBiome(land.biome), " ", land.treeLine, " ", land.snowLine);
  const uint64_t key = hashBytes(world::encodeRecord(surface.terrain()),
                                 hashBytes(Bytes(climate.begin(), climate.end()), kCoverRevision + clearing.key));
  const auto fieldOf = [&](size_t channel) {
    return Field{[relief, channel](dvec2 position) { return relief->coverAt(position, channel); }, relief->spacing(),
                 key + channel};
  };
  Field woods = fieldOf(0);
  if (clearing) {
    woods.at = [natural = woods.at, clearing](dvec2 position) {
      return glm::clamp(natural(position) - clearing.at(position), 0.0f, 1.0f);
    };
    woods.spacing = std::min(woods.spacing, clearing.spacing);
  }
  LandCover cover{.woods = {{.generated = woods}}};
  if (land.isAlpine()) cover.scree = {.generated = fieldOf(1)};
  if (land.hasSnow()) cover.snow = {.generated = fieldOf(2)};
  if (land.hasGlaciers()) cover.ice = {.generated = fieldOf(3)};
  if (land.isDry()) cover.bare = {.generated = fieldOf(4)};
  if (land.biome == Biome::Desert) cover.open = {.invert = true, .generated = fieldOf(4)};
  if (land.biome == Biome::Polar && cover.ice) cover.open = {.invert = true, .generated = fieldOf(3)};
  return cover;
}

}  // namespace farfield::builder

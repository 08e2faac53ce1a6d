#include "renderer/stress/native/views.h"

#include <algorithm>

#include "world/water.h"

namespace farfield::stress {
namespace {

constexpr int kSpotsPerSide = 24;
constexpr double kWalker = 1.7, kOverWood = 45, kAloft = 1200, kBeforeCliff = 25;

/// One point of a grid over the world's middle.
struct Spot {
  dvec2 position{0};
  world::GroundPoint ground;
  /// The upright area of the trees around it, in square metres.
  double foliage = 0;
};

class Finder {
 public:
  explicit Finder(stream::SiteFolder& site) : site_(site), surface_(site.surface()) {
    const Region world = site.manifest().terrain.heights.extent();
    step_ = 0.7 * world.size() / double(kSpotsPerSide);
    for (int i = 0; i < kSpotsPerSide * kSpotsPerSide; ++i) {
      const dvec2 position = 0.7 * world.low + step_ * (dvec2(ivec2(i % kSpotsPerSide, i / kSpotsPerSide)) + 0.5);
      Spot& spot = spots_.emplace_back(position, groundAt(position));
      for (const world::Tree& tree : treesAround(position, 30)) {
        const world::Species& species = site.manifest().species[tree.species];
        if (!species.isRock()) spot.foliage += species.height * species.radius * tree.scale * tree.scale;
      }
    }
  }

  /// Dense itself, among other woods, and not too steep to walk.
  [[nodiscard]] Spot deepestWood() const {
    return std::ranges::max(spots_, {}, [&](const Spot& spot) {
      return spot.foliage * meanNear(spot.position, &Spot::foliage) / (1 + glm::length(spot.ground.gradient));
    });
  }

  [[nodiscard]] dvec2 towardsMostWoods(dvec2 from) const {
    const std::array headings{dvec2(0, -1), dvec2(1, 0), dvec2(0, 1), dvec2(-1, 0)};
    return std::ranges::max(headings, {},
                            [&](dvec2 heading) { return meanNear(from + 3.0 * step_ * heading, &Spot::foliage); });
  }

  /// The place close by that is farthest from any trunk.
  dvec2 betweenTrunks(dvec2 around) {
    const std::vector<world::Tree> trees = treesAround(around, 30);
    std::array<dvec2, 81> places{};
    for (int i = 0; i < 81; ++i) places[size_t(i)] = around + dvec2(ivec2(i % 9, i / 9) - 4);
    return std::ranges::max(places, {}, [&](dvec2 place) {
      double nearest = INFINITY;
      for (const world::Tree& tree : trees) nearest = std::min(nearest, glm::distance(place, xz(tree.position)));
      return nearest;
    });
  }

  /// From the top of what stands highest above its surroundings, towards the world's middle.
  Camera onRidge() {
    const auto heightOf = [](const Spot& spot) { return spot.ground.height; };
    dvec2 top = std::ranges::max(spots_, {}, [&](const Spot& spot) {
                  return spot.ground.height - meanNear(spot.position, heightOf);
                }).position;
    for (int climb = 0; climb < 200; ++climb) top += dvec2(groundAt(top).gradient) * (0.01 * step_.x);
    return looking(top, 3 * kWalker, unitOr(-top), -10);
  }

  Camera beforeCliff() {
    const Spot face = std::ranges::max(spots_, {}, [](const Spot& spot) { return glm::length(spot.ground.gradient); });
    const dvec2 uphill = unitOr(face.ground.gradient);
    // Clear of the crags.
    dvec2 from = face.position - kBeforeCliff * uphill;
    const auto isCrag = [&](const world::Tree& tree) { return site_.manifest().species[tree.species].isCrag(); };
    for (int step = 0; step < 40 && std::ranges::any_of(treesAround(from, 14), isCrag); ++step) from -= 4.0 * uphill;
    return looking(from, 3 * kWalker, unitOr(uphill + dvec2(-uphill.y, uphill.x)), 5);
  }

  Camera looking(dvec2 from, double clearance, dvec2 heading, double pitchDegrees) {
    const double water = world::seaLevelAt(site_.manifest().climate, surface_, from).value_or(-INFINITY);
    const dvec3 eye(from.x, std::max(groundAt(from).height, water) + clearance, from.y);
    const dvec3 ahead(heading.x, std::tan(glm::radians(pitchDegrees)), heading.y);
    return {.eye = toVec3(eye), .at = toVec3(eye + 100.0 * ahead)};
  }

 private:
  static dvec2 unitOr(dvec2 way) { return glm::length(way) > 1e-6 ? glm::normalize(way) : dvec2(0, -1); }

  world::GroundPoint groundAt(dvec2 position) { return surface_.at(position).value_or(world::GroundPoint{}); }

  std::vector<world::Tree> treesAround(dvec2 position, double reach) {
    return world::treesIn(site_.manifest(), surface_, site_, {position - reach, position + reach})
        .value_or(std::vector<world::Tree>());
  }

  /// Over the spots within three steps.
  [[nodiscard]] double meanNear(dvec2 position, const std::function<double(const Spot&)>& valueOf) const {
    double sum = 0, count = 0;
    for (const Spot& spot : spots_) {
      if (glm::length((spot.position - position) / step_) > 3.1) continue;
      sum += valueOf(spot);
      ++count;
    }
    return sum / std::max(count, 1.0);
  }

  stream::SiteFolder& site_;
  world::Surface surface_;
  dvec2 step_;
  std::vector<Spot> spots_;
};

}  // namespace

Result<std::array<Camera, kViewNames.size()>> findViews(stream::SiteFolder& site) {
  Finder finder(site);
  const world::Viewpoint& start = site.manifest().start;
  const dvec2 wood = finder.betweenTrunks(finder.deepestWood().position), heading = finder.towardsMostWoods(wood);
  const std::array views{Camera{.eye = toVec3(start.eye), .at = toVec3(start.at)},
                         finder.looking(wood, kWalker, heading, 3),
                         finder.looking(wood, kOverWood, heading, -15),
                         finder.onRidge(),
                         finder.beforeCliff(),
                         finder.looking(wood, kAloft, heading, -25)};
  FF_CHECK(site.status());
  return views;
}

}  // namespace farfield::stress

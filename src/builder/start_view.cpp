#include "builder/start_view.h"

#include <algorithm>

#include "import/parallel.h"
#include "world/water.h"

namespace farfield::builder {
namespace {

constexpr double kEyeHeight = 1.7;
/// Rise per metre. It puts the horizon below the middle of the picture.
constexpr double kUpwardLook = 0.1;
constexpr int kHeadings = 12, kShortlistSide = 41;
constexpr size_t kFinalists = 16;
/// Around one finalist. In a denser wood, fewer metres are searched.
constexpr size_t kMostTreesWeighed = 30'000;
/// What a spot is still worth with a tree right before it.
constexpr double kLeastOpenAhead = 0.02;

/// Calls `visit` at the centres of a grid's cells.
void forGrid(const Region& region, int side, const auto& visit) {
  for (int i = 0; i < side * side; ++i) {
    visit(region.low + region.size() * (dvec2(ivec2(i % side, i / side)) + 0.5) / double(side));
  }
}

class Scout {
 public:
  explicit Scout(stream::SiteFolder& site, const std::function<bool(dvec2)>* isWet = nullptr)
      : site_(&site),
        isWet_(isWet),
        manifest_(&site.manifest()),
        surface_(site.surface()),
        extent_(manifest_->terrain.heights.extent()),
        heights_(manifest_->terrain.heightRange()) {
    const auto& species = manifest_->species;
    if (!species.empty()) tallest_ = &*std::ranges::max_element(species, {}, &world::Species::height);
  }

  /// The best few places of a coarse grid.
  std::vector<Outlook> shortlist() {
    const Region region = searched();
    const double resolution = std::max(extent_.size().x, extent_.size().y) / 1000;
    std::vector<Outlook> outlooks;
    forGrid(region, kShortlistSide, [&](dvec2 position) {
      // On level land, where nothing else differs, the middle wins.
      const double central =
          1 - 0.3 * glm::length((position - (region.low + region.high) / 2.0) / (region.size() + 1.0));
      const double place = footing(position, resolution) * (isNearWoods(position, resolution) ? 1 : 0.08) * central;
      Outlook& best = outlooks.emplace_back(position);
      for (int i = 0; i < kHeadings; ++i) {
        const double azimuth = 2 * kPi * i / kHeadings;
        const dvec2 heading(std::sin(azimuth), -std::cos(azimuth));
        const double score = place * worthOf(position, heading, resolution);
        if (score > best.score) best = {position, heading, score};
      }
    });
    std::ranges::stable_sort(outlooks, std::greater(), &Outlook::score);
    outlooks.resize(kFinalists);
    return outlooks;
  }

  /// The spot nearby from which trees hide least of it.
  Outlook stepIntoTheOpen(const Outlook& from) {
    double reach = 250;
    for (const world::Species& species : manifest_->species) {
      if (!species.listed) reach = std::min(reach, 70.0 * species.spacing);
    }
    const auto around = [&](double radius) {
      const dvec2 margin = extent_.size() / 50.0;
      return Region{glm::max(from.position - radius, extent_.low + margin),
                    glm::min(from.position + radius, extent_.high - margin)};
    };
    auto trees = world::treesIn(*manifest_, surface_, *site_, {from.position - reach, from.position + reach});
    if (trees && trees->size() > kMostTreesWeighed) {
      reach *= std::sqrt(double(kMostTreesWeighed) / double(trees->size()));
      const Region near{from.position - reach, from.position + reach};
      std::erase_if(*trees, [&](const world::Tree& tree) { return !near.contains(xz(tree.position)); });
    }
    Outlook best{from.position, from.heading};
    forGrid(around(0.7 * reach), 17, [&](dvec2 position) {
      const double view = scoreOf({position, from.heading});
      if (view * (1 + kLeastOpenAhead) <= best.score) return;
      const double score = view * (trees ? openness(position, from.heading, *trees) : 1);
      if (score > best.score) best = {position, from.heading, score};
    });
    return best;
  }

  double scoreOf(const Outlook& outlook) {
    return footing(outlook.position, 0) * worthOf(outlook.position, outlook.heading, 0);
  }

  /// Of the ground or the water over it.
  double heightAt(dvec2 position, double resolution) {
    const double ground = surface_.at(position, resolution).value_or(world::GroundPoint{}).height;
    return std::max(ground, waterAt(position, resolution));
  }

 private:
  double waterAt(dvec2 position, double resolution) {
    return world::seaLevelAt(manifest_->climate, surface_, position, resolution).value_or(-INFINITY);
  }

  /// Around the inventory if there is one, and away from the world's edge.
  [[nodiscard]] Region searched() const {
    const world::TreeList& list = manifest_->treeList;
    if (list.cells.empty()) return {extent_.low * 0.7, extent_.high * 0.7};
    const auto fullest =
        int(std::ranges::max_element(list.cells, {}, &world::TreeListCell::count) - list.cells.begin());
    Region region{dvec2(INFINITY), dvec2(-INFINITY)};
    const auto trees = site_->listedTrees({fullest % list.cellCount.x, fullest / list.cellCount.x});
    if (!trees || trees->empty()) return extent_;
    for (const world::Tree& tree : *trees) {
      region = {glm::min(region.low, xz(tree.position)), glm::max(region.high, xz(tree.position))};
    }
    return region;
  }

  /// From one on level, open ground to nearly zero on a cliff or in water.
  double footing(dvec2 position, double resolution) {
    const world::GroundPoint ground = surface_.at(position, resolution).value_or(world::GroundPoint{});
    const bool isWet = ground.height < waterAt(position, resolution) + 1 || (isWet_ && (*isWet_)(position));
    return (isWet ? 1e-6 : 1) * (1 - 0.8 * woodsAt(position, resolution)) /
           (1 + 7 * glm::dot(ground.gradient, ground.gradient));
  }

  /// The mask of the tallest species, if it has one.
  double woodsAt(dvec2 position, double resolution) {
    if (tallest_ == nullptr || tallest_->rule.mask < 0 || tallest_->listed) return 0;
    return surface_.mask(tallest_->rule.mask, position, resolution).value_or(0);
  }

  bool isNearWoods(dvec2 position, double resolution) {
    const double height = heightAt(position, resolution);
    return std::ranges::any_of(manifest_->species, [&](const world::Species& species) {
      const world::Rule& rule = species.rule;
      return !species.isRock() && species.height > tallest_->height / 3 && height >= rule.altitude.x &&
             height <= rule.altitude.y - species.treeLine / 2 &&
             (rule.mask < 0 || surface_.mask(rule.mask, position, 3 * resolution).value_or(0) > 0.1f);
    });
  }

  double worthOf(dvec2 from, dvec2 heading, double resolution) {
    // Any view that stays within the world is worth more than the best that does not.
    constexpr double kOffTheEdge = 1e-5;
    return light(heading) * vista(from, heading, resolution) * (seesEdge(from, heading, resolution) ? kOffTheEdge : 1);
  }

  /// Whether some part of a wide picture looks at an edge that is near, with no higher ground to hide it.
  bool seesEdge(dvec2 from, dvec2 heading, double resolution) {
    constexpr double kLeastRise = 0.02;
    const double eye = heightAt(from, resolution) + kEyeHeight, side = std::min(extent_.size().x, extent_.size().y);
    return std::ranges::any_of(std::array{0.0, -0.45, 0.45, -0.9, 0.9}, [&](double aside) {
      const dvec2 direction = glm::normalize(heading + aside * dvec2(-heading.y, heading.x));
      if (extent_.contains(from + direction * (0.45 * side))) return false;
      // The rim sinks into mist, and so hides nothing.
      for (double distance = side / 200; extent_.contains(from + direction * (distance + side / 14));
           distance *= 1.25) {
        if (heightAt(from + direction * distance, std::max(resolution, distance / 30)) > eye + kLeastRise * distance)
          return false;
      }
      return true;
    });
  }

  /// Light from the side shows relief, and from the front it dazzles.
  [[nodiscard]] double light(dvec2 heading) const {
    const double sun = glm::radians(manifest_->climate.sunAzimuth);
    return 1 - 0.4 * std::abs(glm::dot(heading, dvec2(std::sin(sun), -std::cos(sun))) + 0.35);
  }

  /// Grows with the angle that distant ground fills, and most with the world's summits and what is above the horizon.
  double vista(dvec2 from, dvec2 heading, double resolution) {
    const double eye = heightAt(from, resolution) + kEyeHeight;
    const double far = std::min(glm::length(extent_.size()) / 8, 4000.0);
    const double treeHeight = tallest_ == nullptr ? 0 : tallest_->height;
    double score = 0.01;
    for (const double aside : {-0.4, 0.0, 0.4}) {
      const dvec2 direction = heading + aside * dvec2(-heading.y, heading.x);
      double skyline = -0.2, distance = std::max(resolution, 8.0);
      while (distance < 9 * far && extent_.contains(from + direction * distance)) {
        const dvec2 position = from + direction * distance;
        const double detail = std::max(resolution, distance / 30), height = heightAt(position, detail);
        const double trees = distance < 30 * treeHeight ? treeHeight * woodsAt(position, detail) : 0;
        const double rise = std::min((height + trees - eye) / distance, 0.3);
        const double gained = std::max(rise - skyline, 0.0) + std::max(rise - std::max(skyline, 0.0), 0.0);
        const double loftiness = (height - heights_.x) / (heights_.y - heights_.x + 1);
        score += gained * std::min(distance / far, 1.0) * (0.5 + 3 * std::pow(loftiness, 3));
        skyline = std::max(skyline, rise);
        distance *= 1.25;
      }
    }
    return score;
  }

  /// Greatest with nothing close ahead, no crown overhead, and some trees in the picture.
  [[nodiscard]] double openness(dvec2 position, dvec2 heading, std::span<const world::Tree> trees) const {
    double ahead = 1, around = 1, company = 0;
    for (const world::Tree& tree : trees) {
      const world::Species& species = manifest_->species[tree.species];
      const dvec2 offset = xz(tree.position) - position;
      const double along = glm::dot(offset, heading), across = std::abs(offset.x * heading.y - offset.y * heading.x);
      const double radius = species.radius * tree.scale, height = species.height * tree.scale;
      if (std::max(std::abs(along), across) > 10 * height + 2 * radius) continue;
      around = std::min(around, glm::length(offset) / (1.5 * radius + 1));
      if (height < kEyeHeight || along <= 0) continue;
      if (across < 0.3 * along + radius) ahead = std::min(ahead, along / (8 * height));
      if (across < along) company += 2 * radius * height / glm::dot(offset, offset);
    }
    return (kLeastOpenAhead + ahead) * std::pow(around, 4) * std::min(0.25 + company, 1.0);
  }

  stream::SiteFolder* site_;
  const std::function<bool(dvec2)>* isWet_;
  const world::Manifest* manifest_;
  world::Surface surface_;
  Region extent_;
  dvec2 heights_;
  const world::Species* tallest_ = nullptr;
};

world::Viewpoint viewFromBest(std::span<const Outlook> outlooks, stream::SiteFolder& site) {
  const Outlook outlook = std::ranges::max(outlooks, {}, &Outlook::score);
  const dvec3 place(outlook.position.x, 0, outlook.position.y);
  return onFoot(site, {place, place + 100.0 * dvec3(outlook.heading.x, kUpwardLook, outlook.heading.y)});
}

}  // namespace

Result<world::Viewpoint> chooseStartView(stream::SiteFolder& site, const std::function<bool(dvec2)>& isWet) {
  std::vector<Outlook> finalists = Scout(site, &isWet).shortlist();
  import::parallelFor(int(finalists.size()),
                      [&](int i) { finalists[size_t(i)] = Scout(site, &isWet).stepIntoTheOpen(finalists[size_t(i)]); });
  const world::Viewpoint view = viewFromBest(finalists, site);
  FF_CHECK(site.status());
  return view;
}

world::Viewpoint chooseStartAmong(std::vector<Outlook> outlooks, stream::SiteFolder& site,
                                  const std::function<bool(dvec2)>& isWet) {
  Scout scout(site, &isWet);
  for (Outlook& outlook : outlooks) outlook.score *= scout.scoreOf(outlook);
  return viewFromBest(outlooks, site);
}

world::Viewpoint onFoot(stream::SiteFolder& site, const world::Viewpoint& view) {
  const dvec3 lift(0, Scout(site).heightAt(xz(view.eye), 0) + kEyeHeight - view.eye.y, 0);
  return {view.eye + lift, view.at + lift};
}

}  // namespace farfield::builder

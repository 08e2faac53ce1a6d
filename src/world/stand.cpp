#include "world/stand.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/hash.h"
#include "world/edits/solids_near.h"
#include "world/edits/sowing.h"
#include "world/edits/volumes_near.h"
#include "world/water.h"

namespace farfield::world {
namespace {

// A tree strays from its cell's centre by at most half this share of the spacing, so trunks stay 0.3 cells apart.
constexpr double kJitter = 0.7;

/// The ground and the clumps at every `step`th cell corner. Interpolating them is several times faster than a query.
class RuleLattice {
 public:
  /// Where the ground may have been `reshaped`, a clump share that the source's height rules out is kept, negated.
  RuleLattice(const Stand& stand, int step, ivec2 first, ivec2 last, bool reshaped)
      : stand_(stand), reshaped_(reshaped), step_(step), first_(first / step), nodes_((last - 1) / step - first_ + 2) {
    for (const Habitat& habitat : stand.habitats) {
      const auto alike = std::ranges::find_if(stand.habitats, [&](const Habitat& other) {
        return other.clumpSeed == habitat.clumpSeed && other.clumpsPerMetre == habitat.clumpsPerMetre;
      });
      noiseOf_[noises_.size()] = size_t(alike - stand.habitats.begin());
      noises_.emplace_back(habitat);
    }
  }

  bool fill(Surface& surface) {
    ground_.reserve(size_t(nodes_.x) * size_t(nodes_.y));
    clumps_.reserve(ground_.capacity() * stand_.habitats.size());
    bool complete = true;
    for (int i = 0; i < nodes_.x * nodes_.y; ++i) {
      const dvec2 position = stand_.cornerOf((first_ + ivec2(i % nodes_.x, i / nodes_.x)) * step_);
      const auto point = surface.sourceAt(position, kRuleResolution);
      complete = complete && point;
      if (!complete) continue;  // Going on asks for the other tiles too.
      ground_.emplace_back(float(point->height), point->gradient);
      addClumps(position, float(point->height));
    }
    return complete;
  }

  [[nodiscard]] bool barren() const {
    return std::ranges::all_of(clumps_, [](float share) { return share == 0; });
  }

  struct Place {
    size_t node;
    vec2 fraction;
  };
  [[nodiscard]] Place locate(ivec2 cell, vec2 withinCell) const {
    const ivec2 node = cell / step_;
    return {size_t((node.y - first_.y) * nodes_.x + node.x - first_.x),
            (vec2(cell - node * step_) + withinCell) / float(step_)};
  }

  [[nodiscard]] GroundPoint ground(const Place& place) const {
    const vec3* north = &ground_[place.node];
    const vec3* south = north + nodes_.x;
    const vec3 a = north[0] + (north[1] - north[0]) * place.fraction.x;
    const vec3 b = south[0] + (south[1] - south[0]) * place.fraction.x;
    const vec3 mixed = a + (b - a) * place.fraction.y;
    return {mixed.x, {mixed.y, mixed.z}};
  }

  /// Each species' clump share at one of the four nodes around, drawn by lot: interpolation on average.
  [[nodiscard]] const float* clumps(const Place& place, vec2 lot) const {
    const size_t node = place.node + (lot.x < place.fraction.x ? 1 : 0) + (lot.y < place.fraction.y ? nodes_.x : 0);
    return &clumps_[node * stand_.habitats.size()];
  }

 private:
  void addClumps(vec2 position, float altitude) {
    // Only ground steeper than a cliff could bring a tree of this node back into its range.
    const auto outOfRange = float(3 * step_ * stand_.spacing);
    uint32_t sampled = 0;
    for (size_t i = 0; i < stand_.habitats.size(); ++i) {
      const Habitat& habitat = stand_.dryHabitats[i];
      const bool inRange = altitude > habitat.altitude.x - outOfRange && altitude < habitat.altitude.y + outOfRange;
      const bool possible = inRange || reshaped_;
      const size_t source = noiseOf_[i];
      if (possible && habitat.clearingLevel > 0 && (sampled >> source & 1U) == 0) {
        lastNoise_[source] = noises_[source].at(position);
        sampled |= 1U << source;
      }
      clumps_.push_back(possible ? clumpShare(habitat, lastNoise_[source], altitude) * (inRange ? 1.0f : -1.0f) : 0);
    }
  }

  const Stand& stand_;
  bool reshaped_;
  int step_;
  ivec2 first_, nodes_;
  std::vector<vec3> ground_;
  std::vector<float> clumps_;
  /// For each species. Those that grow in the same patches read the noise of the first of them.
  std::vector<ClumpNoise> noises_;
  std::array<size_t, kMaxSpecies> noiseOf_{};
  std::array<float, kMaxSpecies> lastNoise_{};
};

int latticeStep(const Stand& stand, const Terrain& terrain) {
  const double sourceSpacing = std::min(terrain.heights.spacing.x, terrain.heights.spacing.y);
  const double wanted = terrain.detail.strength > 0 ? kRuleResolution : std::max(kRuleResolution, sourceSpacing / 2);
  return std::clamp(int(wanted / stand.spacing), 1, 4);
}

double maskResolution(const Stand& stand, double resolution) { return std::max(resolution, stand.spacing / 4); }

/// Finds out, before any costly work, that a tile of the masks is still on its way.
bool masksAtHand(const Stand& stand, Surface& surface, ivec2 first, ivec2 last, double resolution) {
  const auto masked = std::ranges::find_if(stand.habitats, [](const Habitat& habitat) { return habitat.mask >= 0; });
  if (masked == stand.habitats.end()) return true;
  const auto atHand = [&](ivec2 cell) {
    return surface.mask(masked->mask, stand.cornerOf(cell), maskResolution(stand, resolution)).has_value();
  };
  return atHand(first) && atHand(last) && atHand({first.x, last.y}) && atHand({last.x, first.y});
}

void layOnSlope(Tree& tree, const GroundPoint& ground) {
  // What it still sinks by covers the ground's own bend.
  constexpr float kSinkLeft = 0.25f;
  tree.lean = glm::floor(glm::clamp(xz(ground.normal()), -0.7f, 0.7f) / kLeanStep + 0.5f) * kLeanStep;
  tree.yaw = std::floor(tree.yaw / kLeaningYawStep) * kLeaningYawStep;
  tree.sink *= kSinkLeft;
}

class Planter {
 public:
  /// `edits` are the kinds that the cells may meet.
  Planter(const Manifest& manifest, const Stand& stand, Surface& surface, double resolution, EditKinds edits)
      : manifest_(manifest), stand_(stand), surface_(surface), resolution_(resolution), edits_(edits) {}

  /// False when a tile is missing.
  bool plant(ivec2 cell, const RuleLattice& lattice, std::vector<Tree>& trees) {
    const uint32_t key = stand_.seed + 4 * (uint32_t(cell.y) * uint32_t(stand_.cells.x) + uint32_t(cell.x));
    const uvec4 bits(hash(key), hash(key + 1), hash(key + 2), hash(key + 3));
    const dvec2 withinCell = 0.5 + (dvec2(bits.x, bits.y) * 0x1p-32 - 0.5) * kJitter;
    const dvec2 position = stand_.cornerOf(cell) + withinCell * stand_.spacing;
    const RuleLattice::Place place = lattice.locate(cell, withinCell);
    // In a sparse stand the lattice is too coarse to see a cliff, and a query for each tree costs little.
    const auto source =
        stand_.spacing > kRuleResolution ? surface_.sourceAt(position, kRuleResolution) : lattice.ground(place);
    auto ground = source ? edited(position, *source) : source;
    const auto water = seaLevelAt(manifest_.climate, surface_, position, maskResolution(stand_, resolution_));
    if (!ground || !water) return false;

    const std::vector<Habitat>& habitats = std::isinf(*water) ? stand_.dryHabitats : stand_.habitats;
    const uint32_t lots = hash(bits.w);
    const vec2 nodeLot = vec2(bits.x & 255, bits.y & 255) / 256.0f;
    const auto member = choose(habitats, position, *ground, lattice.clumps(place, nodeLot),
                               ground->height != source->height, unitFromHash(lots));
    if (!member) return false;
    const Habitat* habitat = *member < habitats.size() ? &habitats[*member] : nullptr;
    std::optional<uint32_t> sown;
    if ((edits_ & (kEditsPlants | kEditsFeatures)) != 0) {
      const auto planting = surface_.edits()->plantsAt(position);
      if (!planting) return false;
      if (habitat && (planting->cleared >> stand_.species[*member] & 1U) != 0) habitat = nullptr;
      if (!habitat) sown = drawSown(*planting, manifest_.species, stand_.species, ground->gradient, lots);
    }
    if (!habitat && !sown) return true;

    const float growth = habitat ? stunting(vigour(*habitat, float(ground->height))) : 1;
    if (resolution_ < kRuleResolution) {
      auto height = surface_.sourceHeight(position, resolution_);
      if (height && reshaped()) height = surface_.edits()->height(position, *height);
      if (!height) return false;
      ground->height = *height;
    }
    const vec2 altitudes = habitat ? habitat->altitude : vec2(*water + kShore, INFINITY);
    if (float(ground->height) < altitudes.x || float(ground->height) > altitudes.y) return true;

    if ((edits_ & kEditsFeatures) != 0) {
      const auto inland = inlandWaterAt(surface_, position, ground->height);
      if (!inland || inland->drowns(ground->height)) return inland.has_value();
    }

    if (habitat && reshaped() && manifest_.species[stand_.species[*member]].isCrag()) {
      const auto untouched = isUntouched(position, manifest_.species[stand_.species[*member]]);
      if (!untouched || !*untouched) return untouched.has_value();
    }

    Tree& tree = trees.emplace_back();
    tree.species = habitat ? stand_.species[*member] : sown.value_or(0);
    const Species& species = manifest_.species[tree.species];
    tree.position = {position.x, 0, position.y};
    tree.yaw = 2 * kPi * unitFromHash(bits.z);
    tree.scale = growth * (species.scale.x + (species.scale.y - species.scale.x) * unitFromHash(bits.w));
    tree.tint = float(lots & 255) / 255;
    root(tree, species, *ground);
    if (species.lies || (sown && species.isRock() && !species.isCrag())) layOnSlope(tree, *ground);
    return true;
  }

 private:
  [[nodiscard]] bool reshaped() const { return (edits_ & (kEditsHeights | kEditsFeatures)) != 0; }
  std::optional<GroundPoint> edited(dvec2 position, const GroundPoint& source) {
    return reshaped() ? surface_.edited(position, source, 0, kEditedSlopeStep) : source;
  }

  /// Whether edits have left the ground that a crag would cover as it was. A road's bank is steep, but no cliff.
  std::optional<bool> isUntouched(dvec2 position, const Species& crag) {
    for (int i = 0; i < 25; ++i) {
      const dvec2 at = position + dvec2(ivec2(i % 5, i / 5) - 2) * (0.4 * crag.radius * crag.scale.y);
      const auto source = surface_.sourceHeight(at, kRuleResolution);
      const auto height = source ? surface_.edits()->height(at, *source) : source;
      if (!height || *height != *source) return height ? std::optional(false) : std::nullopt;
    }
    return true;
  }

  /// Which of the stand's species takes the cell; their count for none.
  std::optional<size_t> choose(std::span<const Habitat> habitats, dvec2 position, const GroundPoint& ground,
                               const float* clumps, bool moved, float lot) {
    const float steepness = glm::dot(ground.gradient, ground.gradient);
    const size_t count = habitats.size();
    float total = 0;
    std::pair<int, float> masked{-1, 1};
    for (size_t i = 0; i < count; ++i) {
      const Habitat& habitat = habitats[i];
      const float clump = moved ? std::abs(clumps[i]) : clumps[i];
      float share = clump > 0 ? clump * groundShare(habitat, float(ground.height), steepness) : 0;
      if (share > 0 && habitat.mask >= 0) {
        if (masked.first != habitat.mask) {
          const auto value = surface_.mask(habitat.mask, position, maskResolution(stand_, resolution_));
          if (!value) return std::nullopt;
          masked = {habitat.mask, *value};
        }
        share *= masked.second;
      }
      sums_[i] = total += share;
    }
    const float drawn = lot * std::max(total, 1.0f);
    size_t member = 0;
    for (size_t i = 0; i < count; ++i) member += sums_[i] <= drawn ? 1 : 0;
    return member;
  }

  const Manifest& manifest_;
  const Stand& stand_;
  Surface& surface_;
  double resolution_;
  EditKinds edits_;
  std::array<float, kMaxSpecies> sums_{};
};

/// The single trees of the stand's species whose places lie in these cells.
bool addPlanted(const Manifest& manifest, const Stand& stand, Surface& surface, const Box& cells, const Region& region,
                std::vector<Tree>& trees) {
  std::vector<PlantedTree> near;
  if (!surface.edits()->addPlantedTrees(region, near)) return false;
  for (const PlantedTree& planted : near) {
    if (!cells.contains(glm::min(stand.cellAt(planted.at), stand.cells - 1)) ||
        std::ranges::find(stand.species, planted.species) == stand.species.end()) {
      continue;
    }
    const auto ground = surface.at(planted.at);
    if (!ground) return false;
    const Species& species = manifest.species[planted.species];
    const Tree tree{.position = {planted.at.x, 0, planted.at.y},
                    .yaw = planted.yaw,
                    .scale = planted.height / species.height,
                    .species = planted.species};
    root(trees.emplace_back(tree), species, *ground);
  }
  return true;
}

}  // namespace

std::vector<Stand> standsOf(const Manifest& manifest) {
  std::vector<Stand> stands;
  for (const bool listed : {false, true}) {
    for (uint32_t i = 0; i < manifest.species.size(); ++i) {
      const Species& species = manifest.species[i];
      if (species.listed != listed) continue;
      auto stand = std::ranges::find_if(
          stands, [&](const Stand& other) { return other.spacing == species.spacing && other.onlySown == listed; });
      if (stand == stands.end()) {
        // The slack keeps a world of a whole number of cells from losing one to rounding.
        const dvec2 cells = manifest.terrain.heights.extent().size() / double(species.spacing) * (1 + 1e-7);
        stand = stands.insert(stand, {species.spacing, glm::min(cells, 1e9), hash(uint32_t(stands.size())), listed});
      }
      const Species& ruled = listed ? Species{.density = 0} : species;
      stand->species.push_back(i);
      stand->habitats.emplace_back(ruled, manifest.climate);
      stand->dryHabitats.emplace_back(ruled, manifest.climate.dryMask < 0 ? manifest.climate : Climate());
    }
  }
  return stands;
}

bool placeTrees(const Manifest& manifest, const Stand& stand, Surface& surface, ivec2 first, ivec2 last,
                double resolution, std::vector<Tree>& trees) {
  last = glm::min(last, stand.cells);
  if (first.x >= last.x || first.y >= last.y) return true;
  // The outermost cells also have the single trees between them and the world's edge.
  const Region region = widened({stand.cornerOf(first), stand.cornerOf(last)}, dvec2(stand.spacing));
  const auto edits = surface.edits() ? surface.edits()->kindsIn(region) : EditKinds(0);
  if (!edits) return false;
  if ((*edits & kEditsFeatures) != 0 && !addPlanted(manifest, stand, surface, {first, last}, region, trees))
    return false;
  const bool sown = (*edits & (kEditsPlants | kEditsFeatures)) != 0;
  if (stand.onlySown && !sown) return true;
  if (!masksAtHand(stand, surface, first, last, resolution)) return false;
  RuleLattice lattice(stand, latticeStep(stand, manifest.terrain), first, last, (*edits & kEditsHeights) != 0);
  if (!lattice.fill(surface)) return false;
  if (lattice.barren() && !sown) return true;
  Planter planter(manifest, stand, surface, resolution, *edits);
  const size_t planted = trees.size();
  for (int y = first.y; y < last.y; ++y) {
    for (int x = first.x; x < last.x; ++x) {
      if (!planter.plant({x, y}, lattice, trees)) return false;
    }
  }
  return clearAroundSolids(manifest, surface, region, planted, trees) &&
         clearAroundOpenings(manifest, surface, region, planted, trees);
}

void root(Tree& tree, const Species& species, const GroundPoint& ground) {
  constexpr float kSteepestGradient = 2;
  tree.position.y = ground.height;
  tree.sink = std::min(glm::length(ground.gradient), kSteepestGradient) * species.trunkRadius * tree.scale;
}

}  // namespace farfield::world

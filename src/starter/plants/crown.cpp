#include <algorithm>

#include "starter/plants/growth.h"

namespace farfield::starter {
namespace {

vec3 candidateClump(const Crown& crown, Random& random) {
  const float share = random.unit();
  const float fromWidest =
      (share - crown.widestAt) / (share > crown.widestAt ? 1 - crown.widestAt : 1.2f * crown.widestAt);
  const float reach = (crown.radius - crown.clumpSize.x) * std::sqrt(1 - fromWidest * fromWidest);
  const float y = glm::mix(crown.base, crown.top - crown.clumpSize.y, share), turn = random.angle();
  // No crown is round.
  const float bulge = 0.85f + 0.3f * valueNoise(1.3f * heading(turn) + 4 * share, crown.seed);
  return vec3(1, 0, 1) * crown.trunk.at(std::min(y, crown.trunk.height)).centre + y * kUp +
         level(turn) * reach * bulge * std::sqrt(random.between(0.15f, 1));
}

/// Spread by Mitchell's best-candidate method, and ordered from the trunk outwards.
std::vector<vec3> placeClumps(const Crown& crown, Random& random) {
  std::vector<vec3> clumps;
  while (std::ssize(clumps) < crown.clumps) {
    vec3 best(0);
    float mostRoom = 0;
    for (int attempt = 0; attempt < 6; ++attempt) {
      const vec3 candidate = candidateClump(crown, random);
      float room = INFINITY;
      for (const vec3& other : clumps) room = std::min(room, glm::distance(candidate, other));
      if (room > mostRoom) std::tie(best, mostRoom) = std::pair(candidate, room);
    }
    clumps.push_back(best);
  }
  std::ranges::sort(clumps, {}, [](vec3 clump) { return glm::length(xz(clump)) + 0.15f * clump.y; });
  // A trunk that ends below its crown forks towards the rim first, and the middle hangs on those limbs.
  if (crown.trunk.height < crown.base) std::ranges::reverse(clumps);
  return clumps;
}

/// Limbs that each run from the trunk, or from an earlier limb, to one clump.
class Skeleton {
 public:
  explicit Skeleton(const Crown& crown) : crown_(crown) {
    for (size_t i = 0; i < kTrunkNodes; ++i) {
      const float y = glm::mix(std::min(0.7f * crown.base, 0.8f * crown.trunk.height), 0.95f * crown.trunk.height,
                               float(i) / (kTrunkNodes - 1));
      nodes_.push_back({crown.trunk.at(y).centre});
    }
  }

  void reach(vec3 clump, Random& random) {
    const auto cost = [&](const Node& node) {
      const vec3 step = clump - node.position;
      return glm::length(step) + 1.2f * std::max(crown_.limbRise * glm::length(xz(step)) - step.y, 0.0f);
    };
    auto parent = size_t(std::ranges::min_element(nodes_, {}, cost) - nodes_.begin());
    const vec3 fork = nodes_[parent].position;
    const vec3 bow = glm::distance(fork, clump) * (0.3f * random.direction() - 0.15f * kUp);
    for (size_t i = 1; i <= kLimbNodes; ++i) {
      const float t = float(i) / kLimbNodes;
      nodes_.push_back({glm::mix(fork, clump, t) + bow * t * (1 - t), parent});
      parent = nodes_.size() - 1;
    }
    for (; parent >= kTrunkNodes; parent = nodes_[parent].parent) ++nodes_[parent].clumps;
  }

  /// A limb's cross-section is in proportion to the foliage that it carries, as Leonardo observed.
  void addTo(Mesh& wood) const {
    const auto radiusOf = [&](const Node& node) { return 0.028f * crown_.clumpSize.x * std::sqrt(float(node.clumps)); };
    for (size_t first = kTrunkNodes; first < nodes_.size(); first += kLimbNodes) {
      std::vector<Ring> rings{
          {nodes_[nodes_[first].parent].position, 1.25f * radiusOf(nodes_[first]), crown_.limbTint}};
      for (const Node& node : std::span(nodes_).subspan(first, kLimbNodes)) {
        rings.push_back({node.position, radiusOf(node), crown_.limbTint});
      }
      if (nodes_[first + kLimbNodes - 1].clumps == 1) rings.back().radius = 0;
      wood.addLimb(rings, rings[0].radius > 0.07f ? 5 : 3);
    }
  }

 private:
  static constexpr size_t kTrunkNodes = 16, kLimbNodes = 3;

  struct Node {
    vec3 position{0};
    size_t parent = 0;
    int clumps = 0;
  };

  Crown crown_;
  std::vector<Node> nodes_;
};

void addClump(Mesh& foliage, const Crown& crown, vec3 centre, Random& random) {
  const vec3 size = vec3(crown.clumpSize.x, crown.clumpSize.y, crown.clumpSize.x) * random.between(0.75f, 1.2f);
  const vec3 stretch(1, crown.slenderness, 1);
  const vec3 outOfCrown = glm::normalize((centre - kUp * glm::mix(crown.base, crown.top, 0.25f)) / stretch);
  const vec3 tint = random.varied(vec3(0.8f), 0.2f);
  for (int i = 0; i < crown.cardsPerClump; ++i) {
    // Leaves gather on the side that has the light.
    const vec3 lit = glm::normalize(random.direction() + 0.35f * outOfCrown + 0.25f * kUp);
    const vec3 outwards = glm::normalize(lit + outOfCrown + 0.3f * kUp);
    const vec3 direction = vec3(0.7f, 0.3f, 0.7f) * outwards + 0.7f * random.direction() - crown.sprayDroop * kUp;
    const vec3 reach = glm::normalize(direction * stretch) * crown.cardLength * random.between(0.75f, 1.2f);
    vec3 base = centre + lit * size * random.between(0.45f, 0.95f) - 0.5f * reach;
    base.y = std::max(base.y, 0.3f * crown.cardLength - std::min(reach.y, 0.0f));
    foliage.addCard(
        {base, reach, outwards + 0.25f * kUp + 0.5f * random.direction(), outwards, random.varied(tint, 0.15f)});
  }
}

}  // namespace

Plant grow(Crown crown, Age age) {
  crown.seed += 100 * uint32_t(age);
  if (age == Age::Old) {
    crown.trunk.height *= 1.25f;
    crown.trunk.radius *= 1.35f;
    crown.trunk.crookedness *= 1.6f;
    crown.top *= 1.22f;
    crown.base = std::max(1.3f * crown.base, 0.45f * crown.top);
    crown.radius *= 1.15f;
    crown.widestAt = 0.5f;
    crown.clumps = crown.clumps * 4 / 5;
  } else if (age == Age::Young) {
    crown = {{3.6f, 0.04f, 0.15f}, 1,         4.2f, 1.6f, 0.45f, 18, 12, {0.45f, 0.25f}, 0.6f, 0.6f, 0.15f, 0.7f,
             crown.limbTint,       crown.seed};
  }
  Plant plant;
  Random random(crown.seed);
  Skeleton skeleton(crown);
  for (const vec3& clump : placeClumps(crown, random)) {
    skeleton.reach(clump, random);
    addClump(plant.foliage, crown, clump, random);
  }
  crown.trunk.addTo(plant.wood);
  skeleton.addTo(plant.wood);
  return plant;
}

}  // namespace farfield::starter

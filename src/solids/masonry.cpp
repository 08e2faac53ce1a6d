#include "solids/masonry.h"

#include <algorithm>

#include "core/hash.h"
#include "solids/houses.h"

namespace farfield::solids {
namespace {

/// In metres. The deck lies just over the road's own ground, where that runs on under its ends.
constexpr float kDeckLift = 0.02f, kParapetHeight = 0.8f, kParapetWidth = 0.4f, kCoping = 0.15f, kThinnestDeck = 0.3f;
constexpr Rgba kWallStone(118, 110, 96, 255), kTrimStone(134, 127, 113, 255), kSoffitStone(112, 107, 96, 255);

/// A point in a bay's own terms: metres along it, to its right, and its height.
struct Corner {
  float along, right, height;
  vec2 uv;
};

class BayMason {
 public:
  BayMason(const world::Bay& bay, dvec3 origin, world::Model& model)
      : bay_(bay),
        origin_(origin),
        model_(model),
        start_(bay.deck.front().along),
        length_(float(bay.deck.back().along - start_)),
        inner_(std::max(bay.halfWidth + 0.15f, 0.5f)),
        outer_(inner_ + kParapetWidth),
        // Courses run on from bay to bay.
        passed_(float(start_ - 512 * std::floor(start_ / 512))) {}

  void build(double tolerance, std::span<const world::GroundLayer> layers) {
    const std::vector<vec2> arch = archOf(tolerance);
    const bool trimmed = tolerance < kTrimSize;
    // Each stretch of the underside's outline is cut where the road has a point.
    for (size_t i = 1; i < arch.size(); ++i) {
      vec2 from = arch[i - 1];
      for (const world::ShapePoint& point : bay_.deck) {
        const auto along = float(point.along - start_);
        if (!trimmed || along <= from.x + 0.01f || along >= arch[i].x - 0.01f) continue;
        const vec2 to = glm::mix(from, arch[i], (along - from.x) / (arch[i].x - from.x));
        addStretch(from, to, trimmed, layers);
        from = to;
      }
      if (arch[i].x > from.x) addStretch(from, arch[i], trimmed, layers);
    }
    addVault(std::span(arch).subspan(1, arch.size() - 2), trimmed);
    for (const float side : {-1.0f, 1.0f}) {
      if (!bay_.first) addCutwater(side, trimmed);
      if (bay_.first) addPost(0.2f, side);
      if (bay_.last) addPost(length_ - 0.2f, side);
    }
    if (bay_.first) addWall({0, -outer_}, {0, outer_}, bay_.foot, deckAt(0), kWallStone);
    if (bay_.last) addWall({length_, -outer_}, {length_, outer_}, bay_.foot, deckAt(length_), kWallStone);
  }

 private:
  [[nodiscard]] world::ShapePoint pointAt(float along) const {
    size_t i = 1;
    while (i + 1 < bay_.deck.size() && bay_.deck[i].along < start_ + along) ++i;
    const world::ShapePoint &a = bay_.deck[i - 1], &b = bay_.deck[i];
    const double share = (start_ + along - a.along) / std::max(b.along - a.along, world::kPlaceStep);
    return {.at = a.at + (b.at - a.at) * share,
            .height = a.height + (b.height - a.height) * float(share),
            .heading = a.heading + (b.heading - a.heading) * float(share)};
  }
  [[nodiscard]] float deckAt(float along) const { return pointAt(along).height + kDeckLift; }

  /// The underside from end to end, as metres along and heights: down a pier, over half an ellipse, and down the other.
  [[nodiscard]] std::vector<vec2> archOf(double tolerance) const {
    const float half = std::max(length_ - bay_.piers.x - bay_.piers.y, 0.0f) / 2, middle = bay_.piers.x + half;
    const int steps = int(std::clamp(std::sqrt(half / (tolerance + 0.02)), 1.0, 10.0));
    std::vector<vec2> arch{{0, bay_.foot}, {bay_.piers.x, bay_.foot}};
    for (int step = -steps; step <= steps; ++step) {
      // A circle with no sines, whose last bits differ between platforms.
      const float t = float(step) / float(steps), along = middle + half * 2 * t / (1 + t * t);
      const float height = bay_.springing + (bay_.crown - bay_.springing) * (1 - t * t) / (1 + t * t);
      arch.emplace_back(along, std::min(height, deckAt(along) - kThinnestDeck));
    }
    arch.emplace_back(middle + half, bay_.foot);
    arch.emplace_back(length_, bay_.foot);
    return arch;
  }

  void addFace(const std::array<Corner, 4>& corners, Rgba color, uint8_t occlusion = 255) {
    const auto first = uint32_t(model_.vertices.size());
    for (const Corner& corner : corners) {
      const world::ShapePoint point = pointAt(corner.along);
      const dvec2 at = point.at + dvec2(-point.heading.y, point.heading.x) * double(corner.right);
      model_.vertices.push_back({dvec3(at.x, corner.height, at.y) - origin_, {}, corner.uv, color, occlusion});
    }
    world::Vertex* const own = &model_.vertices[first];
    const vec3 normal = glm::cross(own[2].position - own[0].position, own[3].position - own[1].position);
    for (int i = 0; i < 4; ++i) own[i].normal = normal / std::max(glm::length(normal), 1e-12f);
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) model_.indices.push_back(first + corner);
  }

  /// Upright, between two places that are given as metres along and to the right.
  void addWall(vec2 a, vec2 b, float bottom, float top, Rgba color) {
    const float u = passed_ + a.x + a.y, end = u + glm::distance(a, b);
    addFace({{{a.x, a.y, bottom, {u, bottom}},
              {b.x, b.y, bottom, {end, bottom}},
              {b.x, b.y, top, {end, top}},
              {a.x, a.y, top, {u, top}}}},
            color);
  }

  /// The deck, the parapets and the outer walls between two points of the underside.
  void addStretch(vec2 from, vec2 to, bool trimmed, std::span<const world::GroundLayer> layers) {
    const vec2 deck(deckAt(from.x), deckAt(to.x));
    // Between two points of the cross-section, as metres to the right and over the deck.
    const auto sweep = [&](vec2 a, vec2 b, Rgba color, const auto& uvOf, uint8_t occlusion) {
      addFace({{{from.x, a.x, deck.x + a.y, uvOf(from.x, a)},
                {to.x, a.x, deck.y + a.y, uvOf(to.x, a)},
                {to.x, b.x, deck.y + b.y, uvOf(to.x, b)},
                {from.x, b.x, deck.x + b.y, uvOf(from.x, b)}}},
              color, occlusion);
    };
    const world::GroundLayer* paving = bay_.material >= 0 ? &layers[size_t(bay_.material)] : nullptr;
    const vec2 tile = paving ? paving->tileSize : vec2(1);
    const auto passedTiles = float(start_ / tile.y - std::floor(start_ / tile.y));
    sweep(
        {-inner_, 0}, {inner_, 0},
        paving ? Rgba(srgbFromLinear(glm::clamp(paving->meanColor, 0.0f, 1.0f)) * 255.0f + 0.5f, bay_.material)
               : kWallStone,
        [&](float along, vec2 point) { return vec2(point.x / tile.x, -passedTiles - along / tile.y); }, 235);

    constexpr float kTop = kParapetHeight + kCoping, kLip = 0.05f, kBand = -0.16f;
    // The corners of one side's cross-section, from the deck over the parapet and down. Trim lies between those marked.
    const std::array<vec3, 11> trim{{{inner_, 0, 0},
                                     {inner_, kParapetHeight, 1},
                                     {inner_ - kLip, kParapetHeight, 1},
                                     {inner_ - kLip, kTop, 1},
                                     {outer_ + kLip, kTop, 1},
                                     {outer_ + kLip, kParapetHeight, 1},
                                     {outer_, kParapetHeight, 0},
                                     {outer_, 0, 1},
                                     {outer_ + 2 * kLip, -kLip / 2, 1},
                                     {outer_ + 2 * kLip, kBand, 1},
                                     {outer_, kBand, 0}}};
    const std::array<vec3, 4> plain{{{inner_, 0, 0}, {inner_, kTop, 1}, {outer_, kTop, 0}, {outer_, kBand, 0}}};
    const std::span<const vec3> section = trimmed ? std::span<const vec3>(trim) : plain;
    for (const float side : {-1.0f, 1.0f}) {
      for (size_t i = 1; i < section.size(); ++i) {
        const bool dressed = section[i - 1].z > 0;
        // A course of trim is one row of long stones.
        const auto uvOf = [&](float along, vec2 point) {
          return dressed ? vec2(0.6f * (passed_ + along),
                                (i < 7 ? 3.92f : 8.25f) + 0.45f * (std::abs(point.x) - outer_ + point.y))
                         : vec2(passed_ + along + 9 * side, point.y);
        };
        sweep(vec2(section[i - 1]) * vec2(side, 1), vec2(section[i]) * vec2(side, 1), dressed ? kTrimStone : kWallStone,
              uvOf, i == 1 ? 215 : 255);
      }
      const auto corner = [&](float along, float height) {
        return Corner{along, side * outer_, height, {passed_ + along, height}};
      };
      addFace(
          {corner(from.x, from.y), corner(to.x, to.y), corner(to.x, deck.y + kBand), corner(from.x, deck.x + kBand)},
          kWallStone);
    }
  }

  /// The inside of the opening, and the ring of wedges around each of its mouths.
  void addVault(std::span<const vec2> arch, bool trimmed) {
    const float ring = std::min(0.3f + 0.015f * length_, 0.7f), proud = outer_ + (trimmed ? 0.04f : 0);
    const auto outwards = [&](size_t i) {
      const vec2 way = arch[std::min(i + 1, arch.size() - 2)] - arch[std::max<size_t>(i - 1, 1)];
      const vec2 point = arch[i] + vec2(-way.y, way.x) * (ring / std::max(glm::length(way), 1e-6f));
      return vec2(point.x, std::min(point.y, deckAt(point.x) - 0.1f));
    };
    float round = 0;
    for (size_t i = 1; i < arch.size(); ++i) {
      const vec2 a = arch[i - 1], b = arch[i];
      const bool pier = i == 1 || i + 1 == arch.size();
      const float next = round + glm::distance(a, b), from = pier ? a.y : round, to = pier ? b.y : next;
      addFace({{{a.x, -proud, a.y, {-proud, from}},
                {a.x, proud, a.y, {proud, from}},
                {b.x, proud, b.y, {proud, to}},
                {b.x, -proud, b.y, {-proud, to}}}},
              kSoffitStone, pier ? 170 : 140);
      for (const float side : {-proud, proud}) {
        if (pier || !trimmed) break;
        const vec2 c = outwards(i), d = outwards(i - 1);
        // Narrow enough for few joints to fall within it.
        addFace({{{a.x, side, a.y, {0, from}},
                  {b.x, side, b.y, {0, to}},
                  {c.x, side, c.y, {0.25f, to}},
                  {d.x, side, d.y, {0.25f, from}}}},
                kTrimStone);
      }
      round = next;
    }
  }

  /// Upright walls around these places, under a roof that rises to a point.
  void addPillar(std::span<const vec2> places, float bottom, float top, vec3 peak) {
    for (size_t i = 1; i < places.size(); ++i) {
      const vec2 a = places[i - 1], b = places[i];
      addWall(a, b, bottom, top, kTrimStone);
      const Corner tip{peak.x, peak.y, peak.z, {glm::distance(a, b) / 2, 0.3f + peak.z - top}};
      addFace({{{a.x, a.y, top, {0, 0}}, {b.x, b.y, top, {glm::distance(a, b), 0}}, tip, tip}}, kTrimStone);
    }
  }

  /// The prow of the pier at the bay's start, and the pilaster over it.
  void addCutwater(float side, bool trimmed) {
    const float half = bay_.piers.x, top = std::min(bay_.springing + half, deckAt(0) - 1 - half);
    const std::array<vec2, 3> prow{{{-half, side * outer_}, {0, side * (outer_ + 1.3f * half)}, {half, side * outer_}}};
    addPillar(prow, bay_.foot, top, {0, side * outer_, top + half});
    if (!trimmed) return;
    const float face = side * (outer_ + 0.16f), width = 0.45f * half, height = deckAt(0) + kParapetHeight;
    const std::array<vec2, 4> pilaster{
        {{-width, side * outer_}, {-width, face}, {width, face}, {width, side * outer_}}};
    addPillar(pilaster, top, height, {0, side * outer_, height + kCoping});
  }

  /// Where a parapet ends.
  void addPost(float along, float side) {
    constexpr float kHalf = 0.3f;
    const float right = side * (inner_ + kParapetWidth / 2), top = deckAt(along) + kParapetHeight + 2 * kCoping;
    const std::array<vec2, 5> square{{{along - kHalf, right - kHalf},
                                      {along + kHalf, right - kHalf},
                                      {along + kHalf, right + kHalf},
                                      {along - kHalf, right + kHalf},
                                      {along - kHalf, right - kHalf}}};
    addPillar(square, bay_.foot, top, {along, right, top + kCoping});
  }

  const world::Bay& bay_;
  dvec3 origin_;
  world::Model& model_;
  double start_;
  float length_, inner_, outer_, passed_;
};

/// Houses of one size must not all vanish together.
double sizeOfHouse(const world::Solid& solid) { return solid.radius * (0.7 + 0.6 * unitFromHash(hash(solid.order))); }

/// From afar only the largest houses of a tile show, so that a city costs what its part of the picture does.
double smallestHouse(std::span<const world::Solid> solids, double tolerance) {
  constexpr double kHousesAtOneMetre = 3000;
  double smallest = tolerance;
  const auto shows = [&](const world::Solid& solid) { return solid.house() && sizeOfHouse(solid) > smallest; };
  while (double(std::ranges::count_if(solids, shows)) * tolerance * tolerance > kHousesAtOneMetre) smallest *= 1.1;
  return smallest;
}

}  // namespace

world::Model masonryOf(std::span<const world::Solid> solids, dvec3 origin, double tolerance,
                       std::span<const world::GroundLayer> layers) {
  world::Model model{.materials = {{.twoSided = true}}};
  const double smallest = smallestHouse(solids, tolerance);
  for (const world::Solid& solid : solids) {
    if (solid.house() && sizeOfHouse(solid) > smallest) appendHouse(solid, origin, tolerance, model);
    if (solid.bay() && solid.radius > tolerance) BayMason(*solid.bay(), origin, model).build(tolerance, layers);
  }
  model.lods.push_back({0, {{0, 0, uint32_t(model.indices.size())}}});
  return model;
}

}  // namespace farfield::solids

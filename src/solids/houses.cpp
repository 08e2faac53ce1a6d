#include "solids/houses.h"

#include <algorithm>
#include <numeric>

#include "core/hash.h"
#include "solids/masonry.layout.h"

namespace farfield::solids {
namespace {

using Roof = world::House::Roof;
using Rgb = glm::u8vec3;

constexpr std::array<Rgb, 6> kWalls{
    {{196, 188, 170}, {186, 166, 130}, {150, 138, 120}, {176, 150, 124}, {200, 196, 188}, {134, 124, 110}}};
/// In the order of House::Roof.
constexpr std::array<Rgb, 3> kRoofs{{{146, 84, 58}, {70, 72, 78}, {116, 114, 110}}};
constexpr Rgb kTimber(74, 52, 36);
constexpr float kPitch = 0.55f, kOverhang = 0.5f, kRoofThickness = 0.16f, kParapet = 0.5f;

float sideOf(vec3 a, vec3 b, vec3 c) { return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x); }

/// Cuts off one ear after another.
void forEachTriangle(std::span<const vec3> ring, auto&& visit) {
  std::vector<uint32_t> left(ring.size());
  std::iota(left.begin(), left.end(), 0);
  for (size_t i = 0, tries = 0; left.size() > 2;) {
    i %= left.size();
    const uvec3 ear(left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]);
    const vec3 a = ring[ear.x], b = ring[ear.y], c = ring[ear.z];
    const auto inside = [&](uint32_t other) {
      return other != ear.x && other != ear.y && other != ear.z &&
             std::min({sideOf(a, b, ring[other]), sideOf(b, c, ring[other]), sideOf(c, a, ring[other])}) >= 0;
    };
    // Rounding may leave a ring with no ear at all.
    if (++tries <= left.size() && (sideOf(a, b, c) < 0 || std::ranges::any_of(left, inside))) {
      ++i;
      continue;
    }
    visit(ear);
    left.erase(left.begin() + ptrdiff_t(i));
    tries = 0;
  }
}

/// The roof is two planes that meet over the middle of the house's box, cut to its outline.
class HouseMason {
 public:
  HouseMason(const world::Solid& solid, dvec3 origin, world::Model& model)
      : house_(*solid.house()),
        model_(model),
        middle_(solid.position - origin),
        reach_(house_.reach()),
        pitch_(house_.roof < Roof::Flat ? std::min(kPitch, world::kHighestRoof / (reach_.z + 0.1f)) : 0),
        lot_(hashCell(glm::clamp(xz(solid.position), -1e9, 1e9), 5)) {}

  void build(bool trimmed) {
    const std::vector<vec3>& ring = house_.corners;
    std::vector<vec3> eaves = ring;
    const bool overhangs = trimmed && pitch_ > 0;
    for (size_t i = 0; i < ring.size(); ++i) {
      const vec3 before = ring[(i + ring.size() - 1) % ring.size()], after = ring[(i + 1) % ring.size()];
      addWall(ring[i], after);
      const vec3 first = outwards(before, ring[i]), second = outwards(ring[i], after);
      if (overhangs) eaves[i] += (first + second) * (kOverhang / std::max(1 + glm::dot(first, second), 0.5f));
    }
    const float lift = overhangs ? kRoofThickness : 0;
    forEachTriangle(ring, [&](uvec3 ear) { addRoof({eaves[ear.z], eaves[ear.y], eaves[ear.x]}, lift); });
    for (size_t i = 0; overhangs && i < ring.size(); ++i)
      addUpright(eaves[i], eaves[(i + 1) % ring.size()], {.top = lift, .color = kTimber});
    if (trimmed) addDoor();
    if (overhangs && ring.size() == 4) addChimney();
  }

  /// Its box under its roof, in ten vertices. A face takes its looks from the first vertex of its triangles, so each of
  /// the four at the ground stands for a wall, and each end of the ridge for a side of the roof.
  void buildFromAfar() {
    const auto first = uint32_t(model_.vertices.size());
    const Rgba wall(shaded(kWalls[lot_ % kWalls.size()], 1), wgsl::kWallFinish);
    const Rgba roof(shaded(kRoofs[size_t(house_.roof)], 2), wgsl::kPlainFinish);
    const auto add = [&](vec3 position, vec3 normal, Rgba color) {
      model_.vertices.push_back(
          {middle_ + turned(position), turned(normal), {0, std::min(position.y, -1.0f)}, color, 255});
    };
    const std::array<vec3, 4> corners{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}};
    for (size_t i = 0; i < 4; ++i) {
      add(corners[i] * reach_ - vec3(0, reach_.y + world::kFoundation, 0), outwards(corners[i], corners[(i + 1) % 4]),
          wall);
      add(corners[i] * reach_, vec3(0, 1, 0), wall);
    }
    for (const float end : {-1.0f, 1.0f})
      add({end * reach_.x, pitch_ * reach_.z, 0}, glm::normalize(vec3(0, 1, end * pitch_)), roof);
    for (const uint32_t corner : {0, 1, 3, 0, 3, 2, 2, 3, 9, 2, 9, 5, 2, 5, 4, 4, 5, 7, 4, 7, 6,
                                  6, 7, 8, 6, 8, 1, 6, 1, 0, 8, 9, 3, 8, 3, 1, 9, 8, 7, 9, 7, 5})
      model_.indices.push_back(first + corner);
  }

 private:
  /// A face from a level `bottom`, or else from the roof, to `top` metres over the roof.
  struct Upright {
    std::optional<float> bottom;
    float top = 0;
    Rgb color;
    uint32_t finish = wgsl::kPlainFinish;
    /// See kWallFinish.
    uint8_t storeys = 0;
    /// The texture coordinates at its start and the height of the eaves, and how they grow along it and upwards.
    vec2 uv{0}, uvScale{1};
  };

  static vec3 outwards(vec3 a, vec3 b) { return glm::normalize(vec3(b.z - a.z, 0, a.x - b.x + 1e-9f)); }
  /// From its own axes to the world's.
  [[nodiscard]] vec3 turned(vec3 v) const {
    return {house_.ridge.x * v.x - house_.ridge.y * v.z, v.y, house_.ridge.y * v.x + house_.ridge.x * v.z};
  }
  [[nodiscard]] float roofAt(vec3 point) const { return pitch_ * (reach_.z - std::abs(point.z)); }
  [[nodiscard]] Rgb shaded(Rgb color, int which) const {
    return vec3(color) * (0.86f + 0.2f * unitFromHash(hash(lot_ + uint32_t(which))));
  }

  /// The vertices from `first` on become one convex face, and move into the mesh's space.
  void closeFace(size_t first) {
    if (model_.vertices.size() < first + 3) return model_.vertices.resize(first);
    const std::span face = std::span(model_.vertices).subspan(first);
    vec3 normal(0, 1e-12f, 0);
    for (size_t i = 0; i < face.size(); ++i) {
      vec3& position = face[i].position;
      position = middle_ + turned(position);
      if (i < 2) continue;
      normal += glm::cross(face[i - 1].position - face[0].position, position - face[0].position);
      for (const size_t corner : {size_t(0), i - 1, i}) model_.indices.push_back(uint32_t(first + corner));
    }
    for (world::Vertex& vertex : face) vertex.normal = glm::normalize(normal);
  }

  void addUpright(vec3 a, vec3 b, const Upright& face) {
    const size_t first = model_.vertices.size();
    const auto add = [&](vec3 point, float height) {
      const vec2 uv = face.uv + face.uvScale * vec2(glm::distance(xz(a), xz(point)), height);
      model_.vertices.push_back({{point.x, height, point.z}, {}, uv, Rgba(face.color, face.finish), face.storeys});
    };
    const bool gable = pitch_ > 0 && a.z * b.z < 0;
    const vec3 peak = gable ? glm::mix(a, b, a.z / (a.z - b.z)) : b;
    if (gable && !face.bottom) {
      addUpright(a, {peak.x, 0, 0}, face);
      return addUpright({peak.x, 0, 0}, b, face);
    }
    add(b, face.bottom.value_or(roofAt(b)));
    add(a, face.bottom.value_or(roofAt(a)));
    add(a, roofAt(a) + face.top);
    if (gable) add(peak, roofAt(peak) + face.top);
    add(b, roofAt(b) + face.top);
    closeFace(first);
  }

  /// The whole storeys between the eaves and ground of some height.
  static float storeysOver(float ground) {
    return std::clamp(std::floor(0.15f - ground / wgsl::kStorey), 0.0f, 255.0f);
  }
  static float baysIn(float length) { return std::floor(length / wgsl::kWindowBay + 0.3f); }

  void addWall(vec3 a, vec3 b) {
    const float length = std::max(glm::distance(xz(a), xz(b)), 0.01f), bays = baysIn(length);
    // A wall too short for a window shows only the pier between two.
    addUpright(a, b,
               {.bottom = -reach_.y - world::kFoundation,
                .top = pitch_ > 0 ? 0 : kParapet,
                .color = shaded(kWalls[lot_ % kWalls.size()], 1),
                .finish = wgsl::kWallFinish,
                .storeys = uint8_t(storeysOver(std::max(a.y, b.y))),
                .uv = {wgsl::kWindowBay * float((lot_ >> 8 & 15) * wgsl::kBaysPerStyle), 0},
                .uvScale = {std::max(bays, 0.2f) * wgsl::kWindowBay / length, 1}});
  }

  void addRoof(const std::array<vec3, 3>& triangle, float lift) {
    const Rgba color(shaded(kRoofs[size_t(house_.roof)], 2), pitch_ > 0 ? wgsl::kRoofFinish : wgsl::kPlainFinish);
    const auto add = [&](vec3 point) {
      model_.vertices.push_back({{point.x, roofAt(point) + lift, point.z}, {}, {point.x, std::abs(point.z)}, color});
    };
    for (const float side : {-1.0f, 1.0f}) {
      const size_t first = model_.vertices.size();
      for (size_t i = 0; i < 3; ++i) {
        const vec3 a = triangle[i], b = triangle[(i + 1) % 3];
        if (side * a.z >= 0) add(a);
        if (a.z * b.z < 0) add(glm::mix(a, b, a.z / (a.z - b.z)));
      }
      closeFace(first);
    }
  }

  /// In place of the window whose floor is nearest to the ground.
  void addDoor() {
    const std::vector<vec3>& ring = house_.corners;
    float least = INFINITY, floor = 0;
    vec3 foot(0), out(0);
    for (size_t i = 0; i < ring.size(); ++i) {
      const vec3 a = ring[i], b = ring[(i + 1) % ring.size()];
      const float bays = baysIn(glm::distance(xz(a), xz(b))), own = -wgsl::kStorey * storeysOver(std::max(a.y, b.y));
      const vec3 middle = glm::mix(a, b, (std::floor(bays / 2) + 0.5f) / std::max(bays, 1.0f));
      if (bays == 0 || own == 0 || std::abs(own - middle.y) >= least) continue;
      least = std::abs(own - middle.y);
      floor = least < 1 ? own : middle.y;
      foot = middle;
      out = outwards(a, b);
    }
    if (least == INFINITY) return;
    const size_t first = model_.vertices.size();
    for (const vec2 corner : {vec2(1, -1), vec2(-1, -1), vec2(-1, 2.3f), vec2(1, 2.3f)}) {
      const vec3 point = foot + 0.05f * out + vec3(-out.z, 0, out.x) * (0.7f * corner.x);
      model_.vertices.push_back({{point.x, floor + corner.y, point.z}, {}, corner, Rgba(kTimber, wgsl::kPlainFinish)});
    }
    closeFace(first);
  }

  void addChimney() {
    const vec3 middle(reach_.x * (unitFromHash(hash(lot_)) - 0.5f), 0, 0.25f * reach_.z);
    const std::array<vec3, 4> square{{{-0.4f, 0, -0.3f}, {0.4f, 0, -0.3f}, {0.4f, 0, 0.3f}, {-0.4f, 0, 0.3f}}};
    for (size_t i = 0; i < 4; ++i)
      addUpright(middle + square[i], middle + square[(i + 1) % 4], {0, 1.5f, kWalls.back(), wgsl::kStoneFinish, 255});
    for (const size_t i : {0, 2})
      addRoof({middle + square[(i + 2) % 4], middle + square[i + 1], middle + square[i]}, 1.4f);
  }

  const world::House& house_;
  world::Model& model_;
  vec3 middle_, reach_;
  float pitch_;
  uint32_t lot_;
};

}  // namespace

void appendHouse(const world::Solid& solid, dvec3 origin, double tolerance, world::Model& model) {
  // An outline strays from its box by up to about half its radius.
  const bool boxy = solid.house()->corners.size() == 4 || solid.radius < 4 * tolerance;
  HouseMason mason(solid, origin, model);
  tolerance >= 1 && boxy ? mason.buildFromAfar() : mason.build(tolerance < kTrimSize);
}

}  // namespace farfield::solids

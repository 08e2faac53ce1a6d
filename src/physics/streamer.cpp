#include "physics/streamer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/hash.h"

namespace farfield::physics {
namespace {

/// In seconds of a body's way: what it cannot do without, what is made beforehand, and what is fetched.
constexpr double kNeededSeconds = 0.1, kPreparedSeconds = 1, kFetchedSeconds = 4;
constexpr double kFastest = 400, kWidestBody = 100;
/// No more cells are begun once an update has made this many triangles: for what lies ahead; for bodies that have
/// just appeared, and after an edit; and for bodies that are under way.
constexpr size_t kWorkAhead = 400, kWorkForNew = 1500, kWorkForMoving = 15'000;
constexpr double kBlockSide = 64;
constexpr uint64_t kUpdatesKept = 120;

uint64_t keyOf(ivec2 at) { return uint64_t(uint32_t(at.x)) << 32 | uint32_t(at.y); }

world::Box squaresOver(const Region& region, double side) {
  return {ivec2(glm::floor(region.low / side)), ivec2(glm::floor(region.high / side)) + 1};
}

uint64_t hashOf(const Collider& collider) {
  uint64_t sum = 0;
  const auto mix = [&](const auto& items) {
    sum = hashBytes({reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(items[0])}, sum);
  };
  const Vec3& at = collider.position;
  mix(std::array{at.x, at.y, at.z, collider.radius, collider.height, double(collider.kind)});
  mix(collider.name);
  mix(collider.feature);
  mix(collider.vertices);
  return sum;
}

}  // namespace

/// A body, as seen from above.
struct Streamer::Mover {
  uint32_t index = 0;
  dvec2 place{0}, velocity{0};
  double radius = 0;

  /// Nothing for a body that can touch nothing soon.
  static std::optional<Mover> of(const Body& body, uint32_t index, const world::Manifest& manifest) {
    const dvec3 position = toGlm(body.position), velocity = toGlm(body.velocity);
    if (!std::isfinite(glm::dot(position, position) + glm::dot(velocity, velocity) + body.radius)) return std::nullopt;
    const Region around = world::widened(manifest.terrain.heights.extent(), dvec2(world::kLargestSolid));
    if (!around.contains(xz(position))) return std::nullopt;
    return Mover{index, xz(position), xz(velocity) * (kFastest / std::max(glm::length(xz(velocity)), kFastest)),
                 std::clamp(body.radius, 0.0, kWidestBody)};
  }

  [[nodiscard]] Region around(double seconds, double margin) const {
    const dvec2 then = place + seconds * velocity;
    return world::widened({then, then}, dvec2(radius + margin));
  }
  /// The margin is for a body that is pushed during the step.
  [[nodiscard]] world::Box needed() const {
    return squaresOver(world::hullOf(around(0, 1), around(kNeededSeconds, 1)), kCellSide);
  }
  /// Visits the squares within `margin` of its way, the nearest first, and most of them more than once.
  void forEachAhead(double seconds, double margin, double side, auto visit) const {
    const double stride = side / 2 / std::max(glm::length(velocity), 1e-3);
    for (int i = 0; i * stride <= seconds; ++i) squaresOver(around(i * stride, margin), side).forEach(visit);
  }
};

void Streamer::noticeChanges() {
  while (const auto change = scenery_.change(changesSeen_)) {
    ++changesSeen_;
    if ((change->kinds & ~(world::kEditsPaint | world::kEditsFades)) == 0) continue;
    const world::Box touched = squaresOver(world::widened(change->region, dvec2(maker_.plantReach())), kCellSide);
    for (auto& [key, cell] : cells_) cell.stale |= touched.contains(cell.at);
  }
}

void Streamer::release(std::span<const uint64_t> contents) {
  for (const uint64_t content : contents) {
    const auto given = given_.find(content);
    if (--given->second.holders > 0) continue;
    changes_.removed.push_back(given->second.id);
    given_.erase(given);
  }
}

void Streamer::fill(Cell& cell, std::vector<Collider> colliders) {
  const std::vector<uint64_t> before = std::exchange(cell.contents, {});
  for (Collider& collider : colliders) {
    work_ += collider.indices.size() / 3 + 1;
    Given& given = given_[cell.contents.emplace_back(hashOf(collider))];
    if (given.holders++ > 0) continue;
    given.id = collider.id = ++lastId_;
    changes_.added.push_back(std::move(collider));
  }
  release(before);
  if (std::exchange(cell.stale, false) && cell.contents != before) cell.changed = updates_;
}

const Streamer::Cell* Streamer::want(ivec2 at, size_t limit) {
  const auto found = cells_.find(keyOf(at));
  Cell* cell = found == cells_.end() ? nullptr : &found->second;
  if (cell ? cell->stale && work_ < std::min(limit, kWorkForNew) : work_ < limit) {
    if (auto colliders = maker_.make(at)) {
      cell = &cells_.try_emplace(keyOf(at), Cell{at}).first->second;
      fill(*cell, *std::move(colliders));
    }
  }
  if (cell) cell->wanted = updates_;
  return cell;
}

void Streamer::serve(const Mover& mover) {
  const bool underWay = cells_.contains(keyOf(glm::floor(mover.place / double(kCellSide))));
  bool waiting = false;
  mover.needed().forEach([&](ivec2 at) { waiting |= !want(at, underWay ? kWorkForMoving : kWorkForNew); });
  if (waiting) changes_.waiting.push_back(mover.index);
}

void Streamer::prepareAhead(const Mover& mover) {
  constexpr double kMargin = 2;
  mover.forEachAhead(kPreparedSeconds, kMargin, kCellSide, [&](ivec2 at) { want(at, kWorkAhead); });
}

void Streamer::prefetchAhead(const Mover& mover) {
  // The site forgets a request that is not repeated.
  mover.forEachAhead(kFetchedSeconds, kBlockSide / 2, kBlockSide, [&](ivec2 at) {
    constexpr size_t kWorkPerBlock = 50;
    if (fetched_.contains(keyOf(at)) || work_ >= kWorkForNew || !fetching_.insert(keyOf(at)).second) return;
    if (!maker_.prefetch({dvec2(at) * kBlockSide, dvec2(at + 1) * kBlockSide})) return;
    fetched_.insert(keyOf(at));
    work_ += kWorkPerBlock;
  });
}

void Streamer::dropUnwanted() {
  std::erase_if(cells_, [&](const auto& item) {
    const bool unwanted = updates_ - item.second.wanted > kUpdatesKept;
    if (unwanted) release(item.second.contents);
    return unwanted;
  });
  fetching_.clear();
  // The site's cache may have dropped their files since.
  if (updates_ % (8 * kUpdatesKept) == 0) fetched_.clear();
}

ColliderChanges Streamer::update(std::span<const Body> bodies) {
  ++updates_;
  work_ = 0;
  noticeChanges();
  std::vector<Mover> movers;
  for (uint32_t i = 0; i < bodies.size(); ++i) {
    if (const auto mover = Mover::of(bodies[i], i, scenery_.manifest())) movers.push_back(*mover);
  }
  for (const Mover& mover : movers) serve(mover);
  for (const Mover& mover : movers) prepareAhead(mover);
  for (const Mover& mover : movers) {
    prefetchAhead(mover);
    bool disturbed = false;
    mover.needed().forEach([&](ivec2 at) {
      const Cell* cell = want(at, 0);
      disturbed |= cell && cell->changed == updates_;
    });
    if (disturbed) changes_.disturbed.push_back(mover.index);
  }
  dropUnwanted();
  return std::exchange(changes_, {});
}

}  // namespace farfield::physics

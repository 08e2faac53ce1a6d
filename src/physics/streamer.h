#pragma once

#include <unordered_map>
#include <unordered_set>

#include "physics/cell_maker.h"

namespace farfield::physics {

/// Chooses which cells have colliders, and spreads the making of them over the updates. See farfield::Colliders.
class Streamer {
 public:
  /// The scenery must outlive it.
  explicit Streamer(Scenery& scenery) : scenery_(scenery), maker_(scenery) {}

  ColliderChanges update(std::span<const Body> bodies);

 private:
  struct Cell {
    ivec2 at{0};
    /// Hashes of its colliders.
    std::vector<uint64_t> contents;
    /// The updates in which it was last wanted, and last came out differently.
    uint64_t wanted = 0, changed = 0;
    bool stale = false;
  };
  /// A collider that the host has, and how many cells hold it.
  struct Given {
    uint32_t id = 0, holders = 0;
  };
  struct Mover;

  void noticeChanges();
  /// Makes the cell if it is missing or stale, unless this update has done `limit` of work. Null while it is missing.
  const Cell* want(ivec2 at, size_t limit);
  void fill(Cell& cell, std::vector<Collider> colliders);
  void release(std::span<const uint64_t> contents);
  void serve(const Mover& mover);
  void prepareAhead(const Mover& mover);
  void prefetchAhead(const Mover& mover);
  void dropUnwanted();

  Scenery& scenery_;
  CellMaker maker_;
  std::unordered_map<uint64_t, Cell> cells_;
  std::unordered_map<uint64_t, Given> given_;
  /// Blocks whose files have come, and those that this update has asked for in vain.
  std::unordered_set<uint64_t> fetched_, fetching_;
  uint64_t updates_ = 0;
  uint32_t changesSeen_ = 0, lastId_ = 0;
  /// Of this update. Work is counted in triangles.
  ColliderChanges changes_;
  size_t work_ = 0;
};

}  // namespace farfield::physics

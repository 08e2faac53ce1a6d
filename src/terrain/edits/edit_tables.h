#pragma once

#include "stream/site.h"
#include "terrain/edits/edit_pool.h"
#include "terrain/edits/edits.layout.h"
#include "terrain/stack/grid.h"

namespace farfield::terrain {

/// Part of the ground that must be worked out again, in the levels up to one.
struct Outdated {
  world::Change change;
  int coarsest = 0;
};

/// The tiles of the edits that lie in the stack's windows, on the GPU. As an EditSource it gives those, and asks for
/// nothing.
class EditTables final : public world::EditSource {
 public:
  EditTables(gpu::Device& device, stream::Site& site, int finestLevel);

  /// `windows` are the texels that each level holds, from the finest. Gives what `changes` and late tiles outdate.
  std::vector<Outdated> update(std::span<const Box> windows, std::span<const world::Change> changes);

  std::shared_ptr<const world::EditTile> editTile(world::TileKey key) override;
  [[nodiscard]] int finestLevel() const { return finest_; }
  [[nodiscard]] wgsl::EditFrame frameAround(dvec2 eye) const;
  /// What sheets.wgsl needs.
  [[nodiscard]] gpu::Scope scope() const;

 private:
  struct Slot {
    std::shared_ptr<const world::EditTile> tile;
    /// Its tile exists, and has not come.
    bool late = false;
    EditPool::Block sheets, shapes;
    /// `cell` is its part of these, or null where it shows what the slot above it does.
    std::shared_ptr<const world::Features> features;
    const world::Features::Cell* cell = nullptr;
    /// The bits of an entry for the own sheets down to here; and for the slots under it, if they have no tile.
    uvec2 own{0}, under{0};
    uint32_t shapesEntry = 0;
  };
  struct Level {
    Box tiles;
    std::vector<Slot> slots;
    std::vector<uvec4> entries;
    bool waiting = false;
  };

  static size_t slotOf(ivec2 at);
  void release(Slot& slot);
  void takeTile(world::TileKey key, const Slot* above, Slot& slot, std::vector<Outdated>& outdated);
  void takeFeatures(world::TileKey key, const Slot* above, Slot& slot);
  uvec4 entryOf(world::TileKey key, const Slot* above, Slot& slot) const;
  void fill(int level, const Box& tiles, std::vector<Outdated>& outdated);

  gpu::Device& device_;
  stream::Site& site_;
  world::EditGrid grid_;
  int finest_;
  /// From the finest.
  std::vector<Level> levels_;
  EditPool pool_;
};

}  // namespace farfield::terrain

#pragma once

#include <set>

#include "editor/ancestors.h"
#include "editor/volumes/mesher.h"

namespace farfield::editor {

/// Keeps the volumes in the tiles true to their edits and to the finished height field. A tile is meshed from all the
/// edits that reach it, so what it holds does not depend on the order in which they changed.
class Volumes {
 public:
  /// As for Layout.
  using Shown = std::function<const Edit*(uint32_t order)>;

  Volumes(const world::Manifest& manifest, world::TileSource& tiles, TileStore& store, Ancestors& ancestors,
          Shown shown)
      : manifest_(manifest), tiles_(tiles), store_(store), ancestors_(ancestors), shown_(std::move(shown)) {}

  void redefine(uint32_t order) { redefined_.insert(order); }
  /// The height field has changed.
  void reshape(const Region& region);
  /// The tiles already hold this edit.
  void adopt(uint32_t order, const Edit& edit);
  /// After the features have been laid. If the store is incomplete then, it forgets all since the last call.
  void update(const std::function<void(double)>& report);

 private:
  using WorkPointer = std::shared_ptr<const Work>;
  /// The tiles to mesh, by their codes; and whether it is only the ground that has changed there.
  using Due = std::map<uint64_t, bool>;

  [[nodiscard]] double margin() const;
  void mark(const Region& region, bool onlyGround);
  /// Marks where `own` has what `other` lacks.
  void markUnshared(const Work& own, const Work& other);
  void markReshaped(const Region& region);
  /// Softening carries a change on to all that it reaches.
  void markSoftened();
  void replace(uint32_t order, Land& land);
  /// Replaces the adopted tunnels that this update may affect, and those that share a tile with one that it does.
  void gradeAdopted(Land& land);
  /// A tunnel is marched if a carving reaches it, and swept otherwise.
  void chooseMarched();
  void markTunnel(const Tunnel& tunnel, const Region& within);
  /// Whether all that this update does is to dig or fill on at the end of the list.
  [[nodiscard]] bool onlyGrows() const;
  /// Makes room for what the tiles that are due will sample, and drops what no longer holds.
  void keepSampled();
  void sweep(TileKey key, Land& land);
  /// False if it stays as it was.
  bool remake(TileKey key, bool onlyGround, RockField& field, Land& land);
  /// Keeps what an update has done, or takes it back.
  void finish();

  const world::Manifest& manifest_;
  world::TileSource& tiles_;
  TileStore& store_;
  Ancestors& ancestors_;
  Shown shown_;
  /// By their orders.
  std::map<uint32_t, WorkPointer> works_;
  /// The tunnels among those whose heights have not been needed yet.
  std::set<uint32_t> ungraded_;
  /// Of some tiles that were meshed lately, and the order of the work that may grow on them.
  std::map<uint64_t, Sampled> sampled_;
  uint32_t growing_ = 0;

  // Of one update.
  std::set<uint32_t> redefined_;
  std::vector<Region> reshaped_, changed_;
  /// What `works_` had before; null for nothing.
  std::map<uint32_t, WorkPointer> replaced_;
  Due due_;
  /// The codes of the tiles whose tunnels are to be swept.
  std::set<uint64_t> unswept_;
};

}  // namespace farfield::editor

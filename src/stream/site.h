#pragma once

#include "farfield/source.h"
#include "gpu/device.h"
#include "stream/tile_relief.h"
#include "stream/unpack.h"
#include "world/placement.h"

namespace farfield::stream {

/// Keeps a request alive. Dropping it cancels the request, whose callback is then never called.
using Request = std::shared_ptr<void>;

/// Lower comes first. Values between these are fine.
constexpr float kFirstPicture = 0, kVisibleDetail = 10, kLater = 20;

struct Traffic {
  uint64_t bytesFetched = 0, cachedBytes = 0;
  uint32_t pending = 0, finished = 0;
  /// Files that have failed, and have not come since.
  uint32_t missing = 0;
};

/// An open site, whose files arrive by priority, verified, with bounded retries and within a memory budget.
class Site final : public world::TileSource,
                   public world::TreeListSource,
                   public world::EditSource,
                   public world::PropSource {
 public:
  static constexpr uint64_t kDefaultCacheBytes = 96 << 20;

  /// Beyond `cacheBytes` of decoded tiles and cells, those that were asked for longest ago are dropped.
  Site(std::shared_ptr<Source> source, world::Manifest manifest, uint64_t cacheBytes = kDefaultCacheBytes);
  ~Site() override;

  [[nodiscard]] const world::Manifest& manifest() const;
  [[nodiscard]] world::Surface surface() { return {manifest().terrain, *this}; }

  /// `done` is called from `update`, and only with the right bytes. A file whose retries run out goes to `takeErrors`,
  /// as does an error that `done` returns. Work that is too much for one frame belongs in `unpack`, which follows it.
  [[nodiscard]] Request load(const world::FileRef& file, float priority, std::function<Status(Bytes)> done,
                             Unpack unpack = nullptr);
  /// The same for a WebP file; see gpu::decodeImage.
  [[nodiscard]] Request loadImage(gpu::Device& device, const world::FileRef& file, float priority,
                                  std::function<Status(gpu::Texture)> done);

  /// A tile or cell that is no longer asked for is cancelled.
  std::shared_ptr<const world::Tile> tile(const world::Pyramid& pyramid, world::TileKey key) override;
  std::shared_ptr<const std::vector<world::Tree>> listedTrees(ivec2 cell) override;
  std::shared_ptr<const world::EditTile> editTile(world::TileKey key) override;
  std::shared_ptr<const world::Model> propModel(uint32_t index) override;
  /// The same for the model of a prop or a species, by the manifest's own reference to it.
  std::shared_ptr<const world::Model> model(const world::FileRef& file);
  /// A tile, at the most urgent priority that anyone gave since the last update.
  std::shared_ptr<const StreamedTile> tile(const world::Pyramid& pyramid, world::TileKey key, float priority);
  /// The tile's retries have run out, and it has not come since.
  [[nodiscard]] bool failed(const world::Pyramid& pyramid, world::TileKey key) const;

  /// Null until it has edits, or `revise` has been called.
  world::EditSource* edits() override;
  /// Replaces tiles of the edits.
  void revise(const world::Revision& revision);
  /// There has been a revision, if only an empty one.
  [[nodiscard]] bool beingEdited() const;
  /// It has lakes or rivers, or has had them.
  [[nodiscard]] bool hasInlandWater() const;
  /// Replaces a rule, which changes the whole world.
  void setRule(size_t layer, const world::Rule& rule);
  void setSpecies(size_t index, const world::Species& species);
  void setSeaLevel(std::optional<float> level);
  /// What those have changed since the last call.
  std::vector<world::Change> takeChanges();
  [[nodiscard]] bool changed() const;
  /// For other readers: all changes are numbered from zero. One that is long past is given as the whole world's, and
  /// one that has not happened as nothing.
  [[nodiscard]] std::optional<world::Change> change(uint32_t serial) const;

  /// Tries once more each file that could not be fetched.
  void retry();
  /// How many files `retry` has brought. When it grows, work that was given up for want of a file is worth doing again.
  [[nodiscard]] uint32_t recovered() const;

  /// Starts requests and hands over what has arrived: a frame's worth, or with `immediate`, all of it.
  void update(double seconds, bool immediate);
  /// Nothing is queued, under way or waiting for a retry.
  [[nodiscard]] bool idle() const;
  [[nodiscard]] Traffic traffic() const;
  std::vector<Error> takeErrors();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farfield::stream

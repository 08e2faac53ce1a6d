#pragma once

#include <filesystem>

#include "world/placement.h"

namespace farfield::stream {

/// A site on disk for the tools: everything is at hand when asked for, from any thread, within a memory budget.
class SiteFolder final : public world::TileSource,
                         public world::TreeListSource,
                         public world::EditSource,
                         public world::PropSource {
 public:
  static Result<std::shared_ptr<SiteFolder>> open(const std::filesystem::path& folder);
  /// For a site that is being built, whose manifest is not yet on disk.
  SiteFolder(std::filesystem::path folder, world::Manifest manifest);
  ~SiteFolder() override;

  [[nodiscard]] const world::Manifest& manifest() const { return manifest_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] world::Surface surface() { return {manifest().terrain, *this}; }
  [[nodiscard]] Result<Bytes> read(const world::FileRef& file) const;

  /// Null only when the file is missing or damaged; `status` then says so.
  std::shared_ptr<const world::Tile> tile(const world::Pyramid& pyramid, world::TileKey key) override;
  std::shared_ptr<const std::vector<world::Tree>> listedTrees(ivec2 cell) override;
  std::shared_ptr<const world::EditTile> editTile(world::TileKey key) override;
  std::shared_ptr<const world::Model> propModel(uint32_t index) override;
  world::EditSource* edits() override { return manifest_.edits.packs.empty() ? nullptr : this; }
  [[nodiscard]] Status status() const;

 private:
  class Cache;

  std::filesystem::path folder_;
  world::Manifest manifest_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace farfield::stream

#pragma once

#include <filesystem>
#include <functional>

#include "builder/store/build_memory.h"
#include "builder/store/site_pages.h"
#include "core/progress.h"
#include "world/manifest.h"
#include "world/record_files.h"

namespace farfield::builder {

/// Adds content-named files to a site's folder. The site that was there stays whole until `commit` replaces its
/// manifest, and files that Farfield did not write are never touched.
class SiteWriter {
 public:
  /// Nothing is created until the first file is added.
  static Result<std::unique_ptr<SiteWriter>> open(const std::filesystem::path& folder, const Progress& progress = {},
                                                  BuildMemory::Owner owner = BuildMemory::Owner::Site);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// From any thread.
  Result<world::FileRef> add(std::span<const uint8_t> content);
  [[nodiscard]] Result<Bytes> read(const world::FileRef& file) const;

  /// What an earlier build, even a killed one, made for `key` (a hash of all inputs and options), if the files that
  /// it refers to are still there; otherwise what `make` returns. T is a record (world/record.h).
  template <class T>
  Result<T> cached(uint64_t key, const std::function<Result<T>()>& make) {
    if (std::optional<T> earlier = recall<T>(key)) return *std::move(earlier);
    FF_TRY(T made, make());
    FF_CHECK(remember(key, made));
    return made;
  }

  /// The two halves of `cached`.
  template <class T>
  std::optional<T> recall(uint64_t key) {
    Result<T> earlier = world::decodeRecord<T>(memory_.read(key));
    if (!earlier) return std::nullopt;
    std::vector<world::FileRef> files;
    world::collectFiles(*earlier, files);
    return holds(files) ? std::optional<T>(*std::move(earlier)) : std::nullopt;
  }
  template <class T>
  Status remember(uint64_t key, const T& made) {
    return memory_.write(key, world::encodeRecord(made));
  }

  /// Adds a file of the viewer, under a fixed name that may hold folders. It appears with `commit`. A file of that
  /// name that the user wrote or changed is kept instead.
  void addPage(const std::string& name, std::span<const uint8_t> content) { pages_.add(name, content); }

  /// Copies in the work that a shard left in another folder.
  Status adopt(const std::filesystem::path& shardFolder);

  /// Publishes the manifest, then removes our own files that it no longer refers to.
  Status commit(const world::Manifest& manifest);

 private:
  SiteWriter(const std::filesystem::path& folder, const Progress& progress, BuildMemory::Owner owner)
      : folder_(folder), memory_(folder, owner, progress), pages_(folder, progress) {}

  [[nodiscard]] bool holds(std::span<const world::FileRef> files) const;
  void removeLeftovers(std::span<const world::FileRef> kept);

  std::filesystem::path folder_;
  BuildMemory memory_;
  SitePages pages_;
};

}  // namespace farfield::builder

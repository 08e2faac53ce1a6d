#pragma once

#include <filesystem>
#include <functional>

#include "world/manifest.h"

namespace farfield::build {

/// Adds content-named files to a site's folder. The site that was there stays whole until `commit` replaces its
/// manifest, and files that Farfield did not write are never touched.
class SiteWriter {
 public:
  static Result<std::unique_ptr<SiteWriter>> open(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& folder() const;

  /// From any thread.
  Result<world::FileRef> add(std::span<const uint8_t> content);

  /// What an earlier build, even a killed one, made for `key` (a hash of all inputs and options), if the files that
  /// it refers to are still there; otherwise what `make` returns. T is a record (world/record.h).
  template <class T>
  Result<T> cached(uint64_t key, const std::function<Result<T>()>& make);

  /// Adds a file of the viewer, under a fixed name that may hold folders.
  Status addPage(const std::string& name, std::span<const uint8_t> content);

  /// Copies in the work that a shard left in another folder.
  Status adopt(const std::filesystem::path& shardFolder);

  /// Publishes the manifest, then removes our own files that it no longer refers to.
  Status commit(const world::Manifest& manifest);
};

}  // namespace farfield::build

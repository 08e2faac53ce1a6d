#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <span>

#include "core/progress.h"
#include "core/result.h"
#include "farfield/source.h"

namespace farfield::builder {

/// Where a shard keeps its memos, which travel with it. Earlier releases kept those of a site there too.
constexpr const char* kMemoFolder = ".farfield";

/// Memos: what builds remember, each under a hash of all that it depends on, in order to resume and to reuse their
/// work. They may quote the sources, so those of a site lie in the user's cache and never in what is published.
class BuildMemory {
 public:
  enum class Owner { Site, Shard };

  BuildMemory(const std::filesystem::path& folder, Owner owner, Progress progress);

  /// Empty when there is none. This and `write` may be called from any thread.
  Bytes read(uint64_t key);
  /// A site can be built without its memory, so only a shard's failure to write is an error.
  Status write(uint64_t key, std::span<const uint8_t> record);

  /// Copies in the memos that a shard left in its folder.
  Status adopt(const std::filesystem::path& shardFolder);

  /// Removes the memos that this build has not used, any in the site itself, and those of sites that are gone.
  void tidy();

 private:
  /// Marks a memo as part of this build, and gives its path.
  std::filesystem::path use(uint64_t key);

  std::filesystem::path site_, memos_;
  Owner owner_;
  Progress progress_;
  std::mutex mutex_;
  std::set<uint64_t> used_;
  std::once_flag labelled_, complained_;
};

}  // namespace farfield::builder

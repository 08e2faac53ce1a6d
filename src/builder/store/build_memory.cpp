#include "builder/store/build_memory.h"

#include <algorithm>
#include <cstring>

#include "builder/store/hashed_files.h"
#include "core/hash.h"
#include "core/native/file.h"
#include "import/material/poly_haven.h"
#include "world/manifest.h"

namespace farfield::builder {
namespace {

namespace fs = std::filesystem;

/// The file beside a site's memos that holds the site's path.
constexpr const char* kSiteLabel = "site";

Bytes labelOf(const fs::path& site) {
  const std::u8string text = site.u8string();
  return {text.begin(), text.end()};
}

/// The same however the user spells it.
fs::path resolved(const fs::path& folder) {
  std::error_code error;
  const fs::path path = fs::weakly_canonical(fs::absolute(folder, error), error);
  return path.has_filename() ? path : path.parent_path();
}

void removeMemos(const fs::path& memos, const std::set<uint64_t>& kept) {
  std::error_code notEmpty;
  for (const HashedFile& memo : hashedFilesIn(memos)) {
    if (memo.draft || !kept.contains(memo.hash)) fs::remove(memo.path, notEmpty);
  }
  fs::remove(memos, notEmpty);
}

}  // namespace

BuildMemory::BuildMemory(const fs::path& folder, Owner owner, Progress progress)
    : site_(resolved(folder)),
      memos_(owner == Owner::Shard ? folder / kMemoFolder
                                   : import::PolyHaven::fromEnvironment().cache / "builds" /
                                         hashedName(hashBytes(labelOf(site_))).stem()),
      owner_(owner),
      progress_(std::move(progress)) {}

fs::path BuildMemory::use(uint64_t key) {
  const std::scoped_lock lock(mutex_);
  used_.insert(key);
  return memos_ / hashedName(key);
}

Bytes BuildMemory::read(uint64_t key) {
  const Result<Bytes> memo = readFile(use(key));
  uint64_t checksum = 0;
  if (!memo || memo->size() < sizeof checksum) return {};
  std::memcpy(&checksum, memo->data(), sizeof checksum);
  Bytes record(memo->begin() + sizeof checksum, memo->end());
  return checksum == hashBytes(record, world::kFormatVersion) ? record : Bytes();
}

Status BuildMemory::write(uint64_t key, std::span<const uint8_t> record) {
  const uint64_t checksum = hashBytes(record, world::kFormatVersion);
  Bytes memo(sizeof checksum + record.size());
  std::memcpy(memo.data(), &checksum, sizeof checksum);
  std::ranges::copy(record, memo.begin() + sizeof checksum);
  Status written = writeWithFolders(use(key), memo);
  if (owner_ == Owner::Shard) return written;
  if (written) std::call_once(labelled_, [&] { written = writeWithFolders(memos_ / kSiteLabel, labelOf(site_)); });
  if (written) return {};
  std::call_once(complained_, [&] {
    progress_.note(concat("The next build cannot reuse this one's work: ", written.error().message,
                          ". Set FARFIELD_CACHE to a folder that can be written."));
  });
  return {};
}

Status BuildMemory::adopt(const fs::path& shardFolder) {
  BuildMemory shard(shardFolder, Owner::Shard, progress_);
  for (const HashedFile& memo : hashedFilesIn(shard.memos_)) {
    if (const Bytes record = shard.read(memo.hash); !record.empty()) FF_CHECK(write(memo.hash, record));
  }
  used_.clear();
  return {};
}

void BuildMemory::tidy() {
  removeMemos(memos_, used_);
  removeMemos(site_ / kMemoFolder, {});
  std::error_code error;
  for (const fs::directory_entry& other : fs::directory_iterator(memos_.parent_path(), error)) {
    const Result<Bytes> label = readFile(other.path() / kSiteLabel);
    if (!label || fs::exists(std::u8string(label->begin(), label->end()), error)) continue;
    fs::remove(other.path() / kSiteLabel, error);
    removeMemos(other.path(), {});
  }
}

}  // namespace farfield::builder

#include "build/site_writer.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <tbb/parallel_for_each.h>

#include "core/hash.h"
#include "core/native/file.h"

namespace farfield::build {
namespace {

namespace fs = std::filesystem;

/// What builds remember, which a site does not need in order to be shown.
constexpr const char* kMemoFolder = ".farfield";

/// Data files and memos are both named by a hash.
fs::path hashedName(uint64_t hash) { return fs::path(world::FileRef{hash}.name()).filename(); }

struct HashedFile {
  fs::path path;
  uint64_t hash = 0;
  /// An unfinished write; see writeFile.
  bool draft = false;
};

std::vector<HashedFile> hashedFilesIn(const fs::path& folder) {
  std::vector<HashedFile> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    uint64_t hash = 0;
    std::from_chars(name.data(), name.data() + name.size(), hash, 16);
    const std::string ours = hashedName(hash).string();
    const bool draft = name.starts_with(ours + ".") && name.ends_with(".part");
    if (name == ours || draft) files.push_back({entry.path(), hash, draft});
  }
  return files;
}

Status writeWithFolders(const fs::path& path, std::span<const uint8_t> content) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) return fail("cannot create ", path.parent_path().string(), ": ", error.message());
  return writeFile(path, content);
}

/// The memo whose presence says that Farfield wrote this content under this name.
uint64_t pageReceipt(const std::string& name, std::span<const uint8_t> content) {
  return hashBytes(content, hashBytes(Bytes(name.begin(), name.end())));
}

}  // namespace

Result<std::unique_ptr<SiteWriter>> SiteWriter::open(const fs::path& folder, const Progress& progress) {
  std::error_code error;
  if (folder.empty()) return fail("the name of the site's folder is empty.");
  if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
    return fail(folder.string(), " is a file. Name a folder for the site.");
  }
  const fs::path manifest = folder / world::kManifestName;
  if (fs::exists(manifest, error) && !fs::exists(folder / kMemoFolder, error)) {
    FF_TRY(const Bytes bytes, readFile(manifest));
    if (!world::isManifest(bytes)) {
      return fail(manifest.string(), " was not written by Farfield. Move it away, or name another folder.");
    }
  }
  return std::unique_ptr<SiteWriter>(new SiteWriter(folder, progress));
}

Result<world::FileRef> SiteWriter::add(std::span<const uint8_t> content) {
  const auto file = world::FileRef::of(content);
  if (file && !read(file)) FF_CHECK(writeWithFolders(folder_ / file.name(), content));
  return file;
}

Result<Bytes> SiteWriter::read(const world::FileRef& file) const {
  FF_TRY(Bytes bytes, readFile(folder_ / file.name()));
  FF_CHECK(file.verify(bytes));
  return bytes;
}

bool SiteWriter::holds(std::span<const world::FileRef> files) const {
  std::atomic<bool> all = true;
  tbb::parallel_for_each(files, [&](const world::FileRef& file) {
    if (all && !read(file)) all = false;
  });
  return all;
}

fs::path SiteWriter::useMemo(uint64_t key) {
  const std::scoped_lock lock(mutex_);
  usedMemos_.insert(key);
  return folder_ / kMemoFolder / hashedName(key);
}

Bytes SiteWriter::readMemo(uint64_t key) {
  const Result<Bytes> memo = readFile(useMemo(key));
  uint64_t checksum = 0;
  if (!memo || memo->size() < sizeof checksum) return {};
  std::memcpy(&checksum, memo->data(), sizeof checksum);
  Bytes record(memo->begin() + sizeof checksum, memo->end());
  return checksum == hashBytes(record, world::kFormatVersion) ? record : Bytes();
}

Status SiteWriter::writeMemo(uint64_t key, std::span<const uint8_t> record) {
  const uint64_t checksum = hashBytes(record, world::kFormatVersion);
  Bytes memo(sizeof checksum + record.size());
  std::memcpy(memo.data(), &checksum, sizeof checksum);
  std::ranges::copy(record, memo.begin() + sizeof checksum);
  return writeWithFolders(useMemo(key), memo);
}

Status SiteWriter::addPage(const std::string& name, std::span<const uint8_t> content) {
  const std::scoped_lock lock(mutex_);
  pages_[name].assign(content.begin(), content.end());
  return {};
}

Status SiteWriter::adopt(const fs::path& shardFolder) {
  std::error_code error;
  if (!fs::is_directory(shardFolder / kMemoFolder, error)) {
    return fail(shardFolder.string(), " holds no shard. Name a folder that 'farfield build --shard' wrote.");
  }
  if (fs::equivalent(shardFolder, folder_, error)) return {};
  for (const std::string_view part : {"data", kMemoFolder}) {
    for (const HashedFile& file : hashedFilesIn(shardFolder / part)) {
      if (file.draft) continue;
      FF_TRY(const Bytes bytes, readFile(file.path));
      const bool damagedData = part != kMemoFolder && hashBytes(bytes) != file.hash;
      if (!damagedData) FF_CHECK(writeWithFolders(folder_ / part / file.path.filename(), bytes));
    }
  }
  return {};
}

/// Writes the pages that are to change beside the memos, so that publishing them takes no more room on the disk.
Result<std::vector<std::string>> SiteWriter::stagePages() {
  std::vector<std::string> staged;
  for (const auto& [name, content] : pages_) {
    FF_CHECK(writeMemo(pageReceipt(name, content), {}));
    std::error_code error;
    if (fs::exists(fs::symlink_status(folder_ / name, error))) {
      const Result<Bytes> present = readFile(folder_ / name);
      if (present && *present == content) continue;
      if (!present || !fs::exists(folder_ / kMemoFolder / hashedName(pageReceipt(name, *present)), error)) {
        progress_.note(concat("Kept your ", (folder_ / name).string(), ". Remove it to get Farfield's own."));
        continue;
      }
    }
    FF_CHECK(writeFile(folder_ / kMemoFolder / hashedName(pageReceipt(name, {})), content));
    fs::create_directories((folder_ / name).parent_path(), error);
    staged.push_back(name);
  }
  return staged;
}

Status SiteWriter::commit(const world::Manifest& manifest) {
  const Bytes bytes = world::encodeManifest(manifest);
  if (const auto readable = world::decodeManifest(bytes); !readable)
    return readable.error().in("the world is not valid");
  const std::vector<world::FileRef> files = world::filesOf(manifest);
  std::error_code error;
  for (const world::FileRef& file : files) {
    if (fs::file_size(folder_ / file.name(), error) != file.bytes) {
      return fail((folder_ / file.name()).string(), " went missing. Is another build writing to this folder?");
    }
  }
  FF_TRY(const auto staged, stagePages());
  FF_CHECK(writeWithFolders(folder_ / world::kManifestName, bytes));
  for (const std::string& name : staged) {
    fs::rename(folder_ / kMemoFolder / hashedName(pageReceipt(name, {})), folder_ / name, error);
    if (error) return fail("cannot write ", (folder_ / name).string(), ": ", error.message());
  }
  removeLeftovers(files);
  return {};
}

void SiteWriter::removeLeftovers(std::span<const world::FileRef> kept) {
  std::error_code ignored;
  for (const HashedFile& file : hashedFilesIn(folder_ / "data")) {
    if (!file.draft) {
      if (std::ranges::binary_search(kept, file.hash, {}, &world::FileRef::hash)) continue;
      // Only a file of ours is named by its own content.
      const Result<Bytes> content = readFile(file.path);
      if (!content || hashBytes(*content) != file.hash) continue;
    }
    fs::remove(file.path, ignored);
  }
  for (const HashedFile& memo : hashedFilesIn(folder_ / kMemoFolder)) {
    if (memo.draft || !usedMemos_.contains(memo.hash)) fs::remove(memo.path, ignored);
  }
}

}  // namespace farfield::build

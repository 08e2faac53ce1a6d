#include "builder/site_writer.h"

#include <algorithm>
#include <atomic>

#include "builder/store/hashed_files.h"
#include "core/hash.h"
#include "core/native/file.h"
#include "import/parallel.h"

namespace farfield::builder {

namespace fs = std::filesystem;

Result<std::unique_ptr<SiteWriter>> SiteWriter::open(const fs::path& folder, const Progress& progress,
                                                     BuildMemory::Owner owner) {
  std::error_code error;
  if (folder.empty()) return fail("the name of the site's folder is empty.");
  if (fs::exists(folder, error) && !fs::is_directory(folder, error)) {
    return fail(folder.string(), " is a file. Name a folder for the site.");
  }
  const fs::path manifest = folder / world::kManifestName;
  if (fs::exists(manifest, error) && hashedFilesIn(folder / "data").empty()) {
    FF_TRY(const Bytes bytes, readFile(manifest));
    if (!world::isManifest(bytes)) {
      return fail(manifest.string(), " was not written by Farfield. Move it away, or name another folder.");
    }
  }
  std::unique_ptr<SiteWriter> writer(new SiteWriter(folder, progress, owner));
  if (owner == BuildMemory::Owner::Site) FF_CHECK(writer->memory_.adopt(folder));
  return writer;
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
  import::parallelFor(int(files.size()), [&](int i) {
    if (all && !read(files[size_t(i)])) all = false;
  });
  return all;
}

Status SiteWriter::adopt(const fs::path& shardFolder) {
  std::error_code error;
  if (!fs::is_directory(shardFolder / kMemoFolder, error)) {
    return fail(shardFolder.string(), " holds no shard. Name a folder that 'farfield build --shard' wrote.");
  }
  if (fs::equivalent(shardFolder, folder_, error)) return {};
  for (const HashedFile& file : hashedFilesIn(shardFolder / "data")) {
    if (file.draft) continue;
    FF_TRY(const Bytes bytes, readFile(file.path));
    if (hashBytes(bytes) == file.hash) FF_CHECK(add(bytes));
  }
  return memory_.adopt(shardFolder);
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
  FF_CHECK(pages_.stage());
  FF_CHECK(writeWithFolders(folder_ / world::kManifestName, bytes));
  FF_CHECK(pages_.publish());
  removeLeftovers(files);
  memory_.tidy();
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
}

}  // namespace farfield::builder

#include "stream/native/site_folder.h"

#include <list>
#include <map>
#include <mutex>

#include "core/native/file.h"
#include "world/edits/edit_codec.h"
#include "world/tile_codec.h"

namespace farfield::stream {
namespace {

constexpr size_t kFolderCacheBytes = 384 << 20;

using world::memoryOf;
size_t memoryOf(const world::Tile& tile) { return tile.values.size() * sizeof(float); }
size_t memoryOf(const std::vector<world::Tree>& trees) { return trees.size() * sizeof(world::Tree); }

class FolderSource final : public Source {
 public:
  explicit FolderSource(std::filesystem::path folder) : folder_(std::move(folder)) {}
  void fetch(uint32_t /*id*/, const std::string& name, Done done) override { done(readFile(folder_ / name)); }

 private:
  std::filesystem::path folder_;
};

}  // namespace

/// Decoded files, of which the longest unused go first, and the first error.
class SiteFolder::Cache {
 public:
  /// What the file belongs to, and which of its files it is.
  using Key = std::pair<const void*, uint64_t>;

  template <class T>
  std::shared_ptr<const T> get(Key key, const std::function<Result<T>()>& decode) {
    std::unique_lock lock(mutex_);
    if (const auto found = places_.find(key); found != places_.end()) {
      entries_.splice(entries_.begin(), entries_, found->second);
      return std::static_pointer_cast<const T>(found->second->value);
    }
    lock.unlock();
    Result<T> decoded = decode();
    lock.lock();
    if (!decoded && status_) status_ = decoded.error();
    const auto value = decoded ? std::make_shared<const T>(*std::move(decoded)) : nullptr;
    if (!places_.contains(key)) insert({key, value, value ? memoryOf(*value) : 0});
    return value;
  }

  Status status() {
    const std::scoped_lock lock(mutex_);
    return status_;
  }

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const void> value;
    size_t bytes = 0;
  };

  void insert(const Entry& entry) {
    places_[entry.key] = entries_.insert(entries_.begin(), entry);
    for (bytes_ += entry.bytes; bytes_ > kFolderCacheBytes; entries_.pop_back()) {
      bytes_ -= entries_.back().bytes;
      places_.erase(entries_.back().key);
    }
  }

  std::mutex mutex_;
  std::list<Entry> entries_;
  std::map<Key, std::list<Entry>::iterator> places_;
  size_t bytes_ = 0;
  Status status_;
};

Result<std::shared_ptr<SiteFolder>> SiteFolder::open(const std::filesystem::path& folder) {
  const auto path = folder / world::kManifestName;
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    return fail(folder.string(), " is not a Farfield site: it has no ", world::kManifestName,
                ". Make one with 'farfield build'.");
  }
  FF_TRY(const Bytes bytes, readFile(path));
  auto manifest = world::decodeManifest(bytes);
  if (!manifest) return manifest.error().in(path.string());
  return std::make_shared<SiteFolder>(folder, *std::move(manifest));
}

SiteFolder::SiteFolder(std::filesystem::path folder, world::Manifest manifest)
    : folder_(std::move(folder)), manifest_(std::move(manifest)), cache_(std::make_unique<Cache>()) {}

SiteFolder::~SiteFolder() = default;

Result<Bytes> SiteFolder::read(const world::FileRef& file) const {
  FF_TRY(Bytes bytes, readFile(folder_ / file.name()));
  if (const Status sound = file.verify(bytes); !sound) return sound.error().in(folder_.string());
  return bytes;
}

std::shared_ptr<const world::Tile> SiteFolder::tile(const world::Pyramid& pyramid, world::TileKey key) {
  const world::FileRef& file = pyramid.record(key).file;
  return cache_->get<world::Tile>({&pyramid, file.hash}, [&]() -> Result<world::Tile> {
    FF_TRY(const Bytes bytes, read(file));
    return world::decodeTile(pyramid, bytes);
  });
}

std::shared_ptr<const std::vector<world::Tree>> SiteFolder::listedTrees(ivec2 cell) {
  using Trees = std::vector<world::Tree>;
  const world::TreeList& list = manifest_.treeList;
  const size_t index = size_t(cell.y) * size_t(list.cellCount.x) + size_t(cell.x);
  return cache_->get<Trees>({&list, index}, [&]() -> Result<Trees> {
    if (!list.cells[index].file) return Trees();
    FF_TRY(const Bytes bytes, read(list.cells[index].file));
    return world::decodeTrees(bytes, list.regionOf(cell), manifest_.species.size());
  });
}

std::shared_ptr<const world::EditTile> SiteFolder::editTile(world::TileKey key) {
  if (manifest_.edits.packs.empty()) return world::emptyEditTile();
  const uint64_t code = world::EditGrid(manifest_.terrain.heights).codeOf(key);
  const world::FileRef& file = manifest_.edits.packOf(code).file;
  const auto tiles = cache_->get<world::EditTiles>({&manifest_.edits, file.hash}, [&]() -> Result<world::EditTiles> {
    FF_TRY(const Bytes bytes, read(file));
    return world::decodeEditPack(manifest_, bytes);
  });
  return tiles ? world::tileIn(*tiles, code) : nullptr;
}

std::shared_ptr<const world::Model> SiteFolder::propModel(uint32_t index) {
  return cache_->get<world::Model>({&manifest_.props, index}, [&]() -> Result<world::Model> {
    FF_TRY(const Bytes bytes, read(manifest_.props[index].model));
    return world::decodeModel(bytes);
  });
}

Status SiteFolder::status() const { return cache_->status(); }

}  // namespace farfield::stream

std::shared_ptr<farfield::Source> farfield::folderSource(const std::string& folder) {
  return std::make_shared<stream::FolderSource>(folder);
}

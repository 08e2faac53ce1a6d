#include "stream/site.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "gpu/image_decoder.h"
#include "stream/downloads.h"
#include "world/edits/edit_codec.h"
#include "world/tile_codec.h"

namespace farfield::stream {
namespace {

/// A layer that spreads its work over frames does not ask for everything in each of them.
constexpr uint64_t kUpdatesBeforeCancelling = 8;
constexpr float kBytesPerFrame = 256 << 10;
/// For a file that is only checked and copied before it is unpacked.
constexpr float kCopiedBytesPerFrame = 2 << 20;
constexpr float kLeastImageCost = 0.05f;
/// Somebody waits for the answer to a query, so its tile is as urgent as the nearest in view.
constexpr float kQueried = kVisibleDetail - 2.5f;

/// More are joined, since nothing may be there to take them.
constexpr size_t kMostChanges = 32;

/// A decoded tile or cell, or the request for one.
struct Cached {
  std::shared_ptr<const void> value;
  std::shared_ptr<Download> download;
  uint64_t bytes = 0;
  uint64_t lastAsked = 0;
};

/// A tile between its arrival and its place in the cache.
struct TileUnpacking {
  std::optional<world::TileDecoder> decoder;
  std::shared_ptr<StreamedTile> tile = std::make_shared<StreamedTile>();
};

struct ImageRequest {
  Request bytes;
  world::FileRef file;
  std::function<Status(gpu::Texture)> done;
  std::optional<Result<gpu::Texture>> decoded;
};

}  // namespace

struct Site::State {
  State(std::shared_ptr<Source> source, world::Manifest manifest, uint64_t budget)
      : manifest(std::move(manifest)),
        editGrid(this->manifest.terrain.heights),
        downloads(std::move(source)),
        budget(budget) {}

  world::Manifest manifest;
  world::EditGrid editGrid;
  /// Tiles that an editor has replaced, by their codes.
  std::optional<std::unordered_map<uint64_t, std::shared_ptr<const world::EditTile>>> revised;
  bool revisedWater = false;
  std::vector<world::Change> changes;
  /// The latest, by their numbers.
  std::array<world::Change, 256> changeLog;
  uint32_t changeCount = 0;
  Downloads downloads;
  /// By the address of the manifest's reference to the file.
  std::unordered_map<const world::FileRef*, Cached> cache;
  std::vector<std::weak_ptr<ImageRequest>> decoding;
  std::vector<Error> errors;
  uint64_t budget, cachedBytes = 0, updates = 1;
  uint32_t refusedImages = 0;
  std::optional<double> lastSeconds;

  Cached& ask(const world::FileRef& file, float priority) {
    Cached& entry = cache[&file];
    if (entry.download && (entry.lastAsked != updates || priority < entry.download->priority)) {
      entry.download->priority = priority;
    }
    entry.lastAsked = updates;
    return entry;
  }

  void note(const world::Change& change) {
    changeLog[changeCount++ % changeLog.size()] = change;
    if (changes.size() < kMostChanges) return changes.push_back(change);
    changes.back() = {world::EditKinds(changes.back().kinds | change.kinds),
                      world::hullOf(changes.back().region, change.region)};
  }

  void store(Cached& entry, std::shared_ptr<const void> value, uint64_t bytes) {
    entry.value = std::move(value);
    entry.bytes = bytes + sizeof(Cached);
    cachedBytes += entry.bytes;
  }

  Download tileDownload(const world::Pyramid& pyramid, world::TileKey key, Cached& entry) {
    const auto unpacking = std::make_shared<TileUnpacking>();
    const bool heights = &pyramid == &manifest.terrain.heights;
    const ivec2 cells = ((pyramid.samples - 2) >> key.level) + 1 - key.at * pyramid.tileCells;
    if (heights) unpacking->tile->relief = ReliefMap(pyramid.tileCells, glm::min(cells, pyramid.tileCells));
    const auto open = [unpacking, &pyramid](const Bytes& bytes) -> Status {
      FF_TRY(unpacking->decoder, world::TileDecoder::open(pyramid, bytes));
      return {};
    };
    const auto unpack = [this, unpacking, &entry](float& workLeft) -> Result<bool> {
      StreamedTile& tile = *unpacking->tile;
      const size_t before = tile.values.size();
      FF_CHECK(unpacking->decoder->decodeBand(tile));
      tile.relief.extend(tile);
      workLeft -= float(tile.values.size() - before) / kSamplesPerFrame;
      if (!unpacking->decoder->finished()) return false;
      store(entry, unpacking->tile, tile.values.size() * sizeof(float));
      return true;
    };
    const world::FileRef& file = pyramid.record(key).file;
    return {.file = file, .cost = float(file.bytes) / kCopiedBytesPerFrame, .done = open, .unpack = unpack};
  }

  /// A failed one stays until it comes, since whoever wanted it may have stopped asking only because it failed.
  void dropUnasked() {
    std::erase_if(cache, [&](const auto& item) {
      const Cached& entry = item.second;
      return !entry.value && !entry.download->failed && updates - entry.lastAsked > kUpdatesBeforeCancelling;
    });
  }

  /// What the last frame asked for stays, or a view that needs more than the budget would never finish loading.
  void evict() {
    while (cachedBytes > budget) {
      const auto oldest = std::ranges::min_element(
          cache, {}, [](const auto& item) { return item.second.value ? item.second.lastAsked : UINT64_MAX; });
      if (oldest->second.lastAsked == updates) return;
      cachedBytes -= oldest->second.bytes;
      cache.erase(oldest);
    }
  }

  void handOverImages() {
    for (const auto& weak : std::exchange(decoding, {})) {
      const auto image = weak.lock();
      if (!image) continue;
      if (!image->decoded) {
        decoding.push_back(weak);
        continue;
      }
      const Result<gpu::Texture> texture = *std::exchange(image->decoded, std::nullopt);
      const Status status = texture ? image->done(*texture) : Status(texture.error());
      if (status) continue;
      ++refusedImages;
      errors.push_back(status.error().in(image->file.name()));
    }
  }
};

Site::Site(std::shared_ptr<Source> source, world::Manifest manifest, uint64_t cacheBytes)
    : state_(std::make_unique<State>(std::move(source), std::move(manifest), cacheBytes)) {}

Site::~Site() = default;

const world::Manifest& Site::manifest() const { return state_->manifest; }

Request Site::load(const world::FileRef& file, float priority, std::function<Status(Bytes)> done, Unpack unpack) {
  const float cost = float(file.bytes) / (unpack ? kCopiedBytesPerFrame : kBytesPerFrame);
  return state_->downloads.add({file, priority, cost, std::move(done), std::move(unpack)});
}

Request Site::loadImage(gpu::Device& device, const world::FileRef& file, float priority,
                        std::function<Status(gpu::Texture)> done) {
  auto request = std::make_shared<ImageRequest>(ImageRequest{.file = file, .done = std::move(done)});
  const std::weak_ptr weak = request;
  const auto decode = [&device, weak, state = state_.get()](const Bytes& bytes) -> Status {
    state->decoding.push_back(weak);
    gpu::decodeImage(device, bytes, weak, [weak](Result<gpu::Texture> texture) {
      if (const auto image = weak.lock()) image->decoded = std::move(texture);
    });
    return {};
  };
  request->bytes =
      state_->downloads.add({file, priority, std::max(float(file.bytes) / kBytesPerFrame, kLeastImageCost), decode});
  return request;
}

std::shared_ptr<const world::Tile> Site::tile(const world::Pyramid& pyramid, world::TileKey key) {
  return tile(pyramid, key, kQueried - 0.125f * float(key.level));
}

std::shared_ptr<const StreamedTile> Site::tile(const world::Pyramid& pyramid, world::TileKey key, float priority) {
  Cached& entry = state_->ask(pyramid.record(key).file, priority);
  if (!entry.download) {
    entry.download = state_->downloads.add(state_->tileDownload(pyramid, key, entry));
    entry.download->priority = priority;
  }
  return std::static_pointer_cast<const StreamedTile>(entry.value);
}

bool Site::failed(const world::Pyramid& pyramid, world::TileKey key) const {
  const auto found = state_->cache.find(&pyramid.record(key).file);
  return found != state_->cache.end() && found->second.download->failed;
}

std::shared_ptr<const std::vector<world::Tree>> Site::listedTrees(ivec2 cell) {
  using Trees = std::vector<world::Tree>;
  const world::TreeList& list = manifest().treeList;
  const bool listed = cell.x >= 0 && cell.y >= 0 && cell.x < list.cellCount.x && cell.y < list.cellCount.y;
  const world::FileRef* file = listed ? &list.cells[size_t(cell.y) * list.cellCount.x + cell.x].file : nullptr;
  if (!file || !*file) return std::make_shared<Trees>();

  Cached& entry = state_->ask(*file, kVisibleDetail);
  if (!entry.download) {
    const auto decode = [region = list.regionOf(cell), &entry, state = state_.get()](const Bytes& bytes) -> Status {
      FF_TRY(auto trees, world::decodeTrees(bytes, region, state->manifest.species.size()));
      const uint64_t size = trees.size() * sizeof(world::Tree);
      state->store(entry, std::make_shared<Trees>(std::move(trees)), size);
      return {};
    };
    entry.download = state_->downloads.add({*file, kVisibleDetail, float(file->bytes) / kBytesPerFrame, decode});
  }
  return std::static_pointer_cast<const Trees>(entry.value);
}

std::shared_ptr<const world::EditTile> Site::editTile(world::TileKey key) {
  State& state = *state_;
  const uint64_t code = state.editGrid.codeOf(key);
  if (state.revised) {
    if (const auto found = state.revised->find(code); found != state.revised->end()) return found->second;
  }
  if (state.manifest.edits.packs.empty()) return world::emptyEditTile();
  const world::FileRef& file = state.manifest.edits.packOf(code).file;
  const float priority = code == 0 ? kFirstPicture : kQueried;
  Cached& entry = state.ask(file, priority);
  if (!entry.download) {
    const auto decode = [&entry, &state](const Bytes& bytes) -> Status {
      FF_TRY(auto tiles, world::decodeEditPack(state.manifest, bytes));
      const uint64_t size = world::memoryOf(tiles);
      state.store(entry, std::make_shared<world::EditTiles>(std::move(tiles)), size);
      return {};
    };
    entry.download = state.downloads.add({file, priority, float(file.bytes) / kSamplesPerFrame, decode});
  }
  return entry.value ? world::tileIn(*static_cast<const world::EditTiles*>(entry.value.get()), code) : nullptr;
}

std::shared_ptr<const world::Model> Site::propModel(uint32_t index) { return model(manifest().props[index].model); }

std::shared_ptr<const world::Model> Site::model(const world::FileRef& file) {
  State& state = *state_;
  Cached& entry = state.ask(file, kVisibleDetail);
  if (!entry.download) {
    const auto decode = [&entry, &state](const Bytes& bytes) -> Status {
      FF_TRY(auto model, world::decodeModel(bytes));
      const uint64_t size = world::memoryOf(model);
      state.store(entry, std::make_shared<world::Model>(std::move(model)), size);
      return {};
    };
    entry.download = state.downloads.add({file, kVisibleDetail, float(file.bytes) / kBytesPerFrame, decode});
  }
  if (!entry.value && entry.download->failed) return std::make_shared<world::Model>();
  return std::static_pointer_cast<const world::Model>(entry.value);
}

world::EditSource* Site::edits() { return state_->revised || !manifest().edits.packs.empty() ? this : nullptr; }

bool Site::beingEdited() const { return state_->revised.has_value(); }

bool Site::hasInlandWater() const { return state_->revisedWater || manifest().hasInlandWater(); }

void Site::revise(const world::Revision& revision) {
  State& state = *state_;
  if (!beingEdited()) state.note({});
  auto& revised = state.revised ? *state.revised : state.revised.emplace();
  for (const auto& [code, tile] : revision.tiles) {
    revised[code] = tile;
    state.revisedWater |= tile->features && std::ranges::any_of(tile->features->whole().shapes, &world::Shape::isWater);
    if (code != 0) continue;
    state.manifest.edits.rise = tile->summary.rise;
    state.manifest.edits.fall = tile->summary.fall;
    // It never shrinks, so that undoing changes no shader.
    state.manifest.edits.bulk = std::max(state.manifest.edits.bulk, tile->summary.bulk);
    state.manifest.edits.volumes |= (tile->summary.kinds & world::kEditsVolume) != 0;
  }
  for (const world::Change& change : revision.changes) state.note(change);
}

void Site::setRule(size_t layer, const world::Rule& rule) {
  state_->manifest.layers[layer].rule = rule;
  state_->manifest.layers[layer].spare = false;
  state_->note({world::kEditsPaint | world::kEditsRules, manifest().terrain.heights.extent()});
}

void Site::setSpecies(size_t index, const world::Species& species) {
  state_->manifest.species[index] = species;
  state_->note({world::kEditsPlants | world::kEditsRules, manifest().terrain.heights.extent()});
}

void Site::setSeaLevel(std::optional<float> level) {
  if (std::exchange(state_->manifest.climate.waterLevel, level) == level) return;
  state_->note({world::kEditsPaint | world::kEditsPlants | world::kEditsRules, manifest().terrain.heights.extent()});
}

std::vector<world::Change> Site::takeChanges() { return std::exchange(state_->changes, {}); }

bool Site::changed() const { return !state_->changes.empty(); }

std::optional<world::Change> Site::change(uint32_t serial) const {
  const auto& log = state_->changeLog;
  if (serial >= state_->changeCount) return std::nullopt;
  if (state_->changeCount - serial <= log.size()) return log[serial % log.size()];
  return world::Change{world::kEditsAll, manifest().terrain.heights.extent()};
}

void Site::retry() { state_->downloads.retry(); }

uint32_t Site::recovered() const { return state_->downloads.recovered(); }

void Site::update(double seconds, bool immediate) {
  State& state = *state_;
  // A clock that stands still or is set back must not hold up retries for ever.
  const double elapsed = std::max(seconds - state.lastSeconds.value_or(seconds), 0.001);
  state.lastSeconds = seconds;
  state.dropUnasked();
  state.downloads.update(elapsed, immediate, state.errors);
  state.handOverImages();
  state.evict();
  ++state.updates;
}

bool Site::idle() const { return state_->downloads.pending() == 0 && state_->decoding.empty(); }

Traffic Site::traffic() const {
  return {.bytesFetched = state_->downloads.bytesFetched(),
          .cachedBytes = state_->cachedBytes,
          .pending = state_->downloads.pending() + uint32_t(state_->decoding.size()),
          .finished = state_->downloads.finished(),
          .missing = state_->downloads.missing() + state_->refusedImages};
}

std::vector<Error> Site::takeErrors() { return std::exchange(state_->errors, {}); }

}  // namespace farfield::stream

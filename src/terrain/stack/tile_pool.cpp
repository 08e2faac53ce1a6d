#include "terrain/stack/tile_pool.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace farfield::terrain {
namespace {

/// What ordinary motion needs. A jump or a still picture takes more for some frames.
constexpr size_t kUsualPassingBytes = 2 << 20;
constexpr uint64_t kUploadsBeforeShrinking = 30;
constexpr size_t kWordsPerWrite = 1 << 16;

}  // namespace

TilePool::TilePool(gpu::Device& device, const world::Pyramid& pyramid, bool heights, size_t keptTiles)
    : device_(device),
      channels_(pyramid.channels),
      heights_(heights),
      wholeTile_(Box{ivec2(0), ivec2(pyramid.tileCells + 1)}.grown(world::Tile::kApron)),
      slots_(keptTiles),
      kept_(device.createBuffer("terrain tiles", keptTiles * wordsOf(wholeTile_) * sizeof(uint32_t))) {}

size_t TilePool::wordsOf(const Box& samples) const {
  return size_t(samples.area()) * size_t(divideRoundingUp(channels_, 4));
}

void TilePool::stage(const world::Tile& tile, const Box& samples) {
  const ivec2 size = samples.size();
  const size_t first = staged_.size();
  staged_.resize(first + wordsOf(samples));
  for (int channel = 0; channel < channels_; ++channel) {
    for (int y = 0; y < size.y; ++y) {
      const float* from = tile.address(samples.low.x, samples.low.y + y, channel);
      uint32_t* to = &staged_[first + size_t(channel / 4 * size.y + y) * size_t(size.x)];
      if (heights_) {
        std::memcpy(to, from, size.x * sizeof(float));
        continue;
      }
      for (int x = 0; x < size.x; ++x)
        to[x] |= uint32_t(glm::clamp(from[x] * 255 + 0.5f, 0.0f, 255.0f)) << channel % 4 * 8;
    }
  }
}

size_t TilePool::flush(const gpu::Buffer& buffer, size_t firstWord) {
  device_.write(buffer, staged_, firstWord * sizeof(uint32_t));
  const size_t words = staged_.size();
  staged_.clear();
  return words;
}

wgsl::StackCutting TilePool::cut(const TilePointer& tile, const Box& samples, bool morphing) {
  auto slot = std::ranges::find_if(slots_, [&](const Slot& held) { return held.tile.lock() == tile; });
  const auto idlest = std::ranges::min_element(slots_, {}, &Slot::lastUse);
  if (slot == slots_.end() && morphing && idlest->lastUse < uploads_) {
    slot = idlest;
    slot->tile = tile;
    stage(*tile, wholeTile_);
    flush(kept_, size_t(slot - slots_.begin()) * wordsOf(wholeTile_));
  }
  if (slot != slots_.end()) {
    slot->lastUse = uploads_;
    return {wholeTile_.low, wholeTile_.size(), uint32_t(size_t(slot - slots_.begin()) * wordsOf(wholeTile_)), 1};
  }
  // Past the tile's edge, its outermost samples repeat.
  const auto inTile = [&](ivec2 at) { return glm::clamp(at, wholeTile_.low, wholeTile_.high - 1); };
  const Box part{inTile(samples.low), inTile(samples.high - 1) + 1};
  passingParts_.emplace_back(tile, part);
  return {part.low, part.size(), uint32_t(std::exchange(passingWords_, passingWords_ + wordsOf(part))), 0};
}

gpu::Scope TilePool::upload() {
  const size_t bytes = std::max(std::exchange(passingWords_, 0) * sizeof(uint32_t), kUsualPassingBytes);
  if (bytes > kUsualPassingBytes) lastCrowded_ = uploads_;
  if (passing_.size < bytes || (passing_.size > bytes && uploads_ - lastCrowded_ > kUploadsBeforeShrinking))
    passing_ = device_.createBuffer("terrain cuttings", bytes);
  size_t written = 0;
  for (const auto& [tile, part] : std::exchange(passingParts_, {})) {
    stage(*tile, part);
    if (staged_.size() >= kWordsPerWrite) written += flush(passing_, written);
  }
  flush(passing_, written);
  ++uploads_;
  return gpu::Scope().set("stackKeptSamples", kept_).set("stackPassingSamples", passing_);
}

}  // namespace farfield::terrain

#include "impostor/atlas_set.h"

#include <algorithm>
#include <bit>

#include "gpu/compression/compression.h"

namespace farfield::impostor {
namespace {

/// Atlases are filtered and encoded until a frame has done this many texels.
constexpr uint64_t kTexelsPerFrame = 1 << 20;

/// Room that one species no longer needs goes to another only after so many updates with no change. Each such move
/// makes new textures, and while the eye climbs, the other's need is about to fall too.
constexpr int kCalmUpdates = 60;

bool complete(const AtlasTextures& maps) { return maps.color && maps.normal && maps.shape; }

std::vector<world::Atlas> atlasesOf(const world::Manifest& manifest) {
  std::vector<world::Atlas> atlases;
  atlases.reserve(manifest.species.size());
  for (const world::Species& species : manifest.species) atlases.push_back(species.atlas);
  return atlases;
}

}  // namespace

void defineBlend(gpu::Scope& scope, Blend blend) {
  scope.define("IMPOSTOR_FOUR_TILES", blend == Blend::FourTiles).define("IMPOSTOR_ONE_TILE", blend == Blend::OneTile);
}

AtlasSet::AtlasSet(gpu::Device& device, stream::Site& site, uint64_t budgetBytes)
    : AtlasSet(device, site, atlasesOf(site.manifest()), budgetBytes) {}

AtlasSet::AtlasSet(gpu::Device& device, stream::Site& site, std::vector<world::Atlas> atlases, uint64_t budgetBytes)
    : device_(device),
      site_(site),
      budgetBytes_(budgetBytes),
      streams_(atlases.size()),
      pool_(device, std::move(atlases)) {}

void AtlasSet::need(size_t species, float pixelsOnScreen) {
  const int largest = pool_.atlas(species).levels.back().tilePixels;
  int needed = world::kMinTilePixels;
  while (needed < largest && float(needed) < pixelsOnScreen) needed *= 2;
  const int before = std::exchange(streams_[species].needed, needed);
  if (needed == before) return;
  const bool starved = std::ranges::any_of(streams_, [](const Stream& each) { return each.allowed < each.needed; });
  const bool urgent = needed > std::max(before, streams_[species].allowed) || !starved || updatesToSharing_ == 0;
  updatesToSharing_ = urgent ? 0 : kCalmUpdates;
}

gpu::Scope AtlasSet::update(gpu::Frame& frame) {
  encoderReady_ = encoderReady_ || frame.immediate || gpu::prepareEncoder(frame.commands);
  if (encoderReady_) installArrivals(frame.immediate);
  if (updatesToSharing_ && (frame.immediate || (*updatesToSharing_)-- == 0)) shareBudget();
  for (size_t species = 0; species < streams_.size(); ++species) {
    const Stream& stream = streams_[species];
    pool_.shrink(species, stream.allowed);
    const int held = pool_.tilePixels(species);
    const int next = held == 0 && !frame.immediate ? world::kMinTilePixels : stream.allowed;
    if (const int wanted = next > held ? next : 0; wanted != stream.loading) load(species, wanted);
    pool_.expect(species, stream.loading);
  }
  return pool_.update(frame.commands);
}

void AtlasSet::installArrivals(bool all) {
  uint64_t texels = 0;
  for (size_t species = 0; species < streams_.size() && (all || texels < kTexelsPerFrame); ++species) {
    Stream& stream = streams_[species];
    if (!complete(stream.arrived)) continue;
    texels += uint64_t(stream.arrived.color.size.x) * stream.arrived.color.size.y;
    const Status installed = pool_.install(species, stream.loading, std::exchange(stream.arrived, {}));
    if (!installed) device_.report(installed.error());
  }
}

bool AtlasSet::settled() const {
  for (size_t species = 0; species < streams_.size(); ++species) {
    if (pool_.tilePixels(species) != streams_[species].allowed) return false;
  }
  return !updatesToSharing_;
}

// What is held stays while there is room. Then what is not needed goes first, and after it the largest tiles.
void AtlasSet::shareBudget() {
  updatesToSharing_.reset();
  std::vector<int> sizes(streams_.size());
  for (size_t i = 0; i < sizes.size(); ++i) sizes[i] = std::max(streams_[i].needed, pool_.tilePixels(i));
  const auto expendability = [&](size_t i) {
    return std::tuple(sizes[i] > streams_[i].needed, sizes[i], sizes[i] > pool_.tilePixels(i));
  };
  while (!sizes.empty() && pool_.bytesFor(sizes).value_or(UINT64_MAX) > budgetBytes_) {
    size_t loser = 0;
    for (size_t i = 1; i < sizes.size(); ++i) loser = expendability(i) >= expendability(loser) ? i : loser;
    if (sizes[loser] == world::kMinTilePixels) break;
    sizes[loser] /= 2;
  }
  for (size_t i = 0; i < streams_.size(); ++i) streams_[i].allowed = sizes[i];
}

void AtlasSet::load(size_t species, int tilePixels) {
  Stream& stream = streams_[species];
  stream.loading = tilePixels;
  stream.arrived = {};
  stream.requests = {};
  if (tilePixels == 0) return;

  const auto index = size_t(std::countr_zero(unsigned(tilePixels / world::kMinTilePixels)));
  const world::AtlasLevel& level = pool_.atlas(species).levels[index];
  const float priority = index == 0 ? stream::kFirstPicture + 1 : stream::kVisibleDetail + float(index);
  const auto request = [&](const world::FileRef& file, gpu::Texture& map) {
    return site_.loadImage(device_, file, priority, [this, species, &stream, &map](gpu::Texture texture) -> Status {
      map = std::move(texture);
      if (!complete(stream.arrived)) return {};
      Status fits = pool_.check(species, stream.loading, stream.arrived);
      if (!fits) stream.arrived = {};
      return fits;
    });
  };
  stream.requests = {request(level.color, stream.arrived.color), request(level.normal, stream.arrived.normal),
                     request(level.shape, stream.arrived.shape)};
}

}  // namespace farfield::impostor

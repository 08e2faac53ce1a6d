#include "material/ground_materials.h"

#include <algorithm>
#include <bitset>
#include <utility>

#include "gpu/compression/compression.h"
#include "material/layer_set.h"
#include "material/map_download.h"
#include "terrain/cache/ground_cache.h"

namespace farfield::material {
namespace {

/// Maps are unpacked on the GPU until a frame has done this many texels.
constexpr uint32_t kTexelsPerFrame = 512 * 512;
constexpr float kCoarsePriority = stream::kFirstPicture + 5, kFinePriority = stream::kVisibleDetail + 5;
/// The rules' finest noise has texels of this many metres.
constexpr double kFinestMixTexel = 0.125;
constexpr int kMixTexelsPerFrame = 400'000;

Land landOf(const world::Manifest& manifest) {
  const world::Terrain& terrain = manifest.terrain;
  const vec2 heights = terrain.heightRange();
  // A coarse drape is a blur from near by, and a fine one is worth keeping.
  return {.heightRange = heights,
          .drapeDistance = std::clamp(40 * float(terrain.drape.spacing.x), 60.0f, 600.0f),
          .seaLevel = manifest.climate.waterLevel.value_or(Land().seaLevel),
          .shoreLayers = manifest.shoreLayers()};
}

}  // namespace

struct GroundMaterials::Layers {
  struct Transfer {
    uint32_t layer = 0;
    std::unique_ptr<MapDownload> download;

    [[nodiscard]] bool complete() const { return download->complete(); }
  };

  Layers(gpu::Device& device, stream::Site& site, std::span<const world::GroundLayer> layers)
      : set(device, layers, landOf(site.manifest())),
        world(site.manifest().terrain.heights.extent()),
        nearest(device.createSampler({.repeat = true, .linear = false, .linearMips = false})) {}

  /// A spare layer waits until something may show it.
  void request(gpu::Device& device, stream::Site& site) {
    const auto& layers = site.manifest().layers;
    for (uint32_t i = 0; i < layers.size(); ++i) {
      const bool lines = layers[i].shore && site.manifest().climate.waterLevel;
      if (requested[i] || (layers[i].spare && !site.edits() && !lines)) continue;
      requested.set(i);
      float priority = kCoarsePriority;
      for (const auto& files : layers[i].maps) {
        transfers.push_back({i, std::make_unique<MapDownload>(device, site, files, priority)});
        priority = kFinePriority + float(i) / world::kMaxGroundLayers;
      }
    }
  }

  void unpack(gpu::Frame& frame) {
    if (transfers.empty() || (!frame.immediate && !gpu::prepareEncoder(frame.commands))) return;
    uint32_t texels = 0;
    std::erase_if(transfers, [&](const Transfer& transfer) {
      if (!transfer.complete() || (texels >= kTexelsPerFrame && !frame.immediate)) return false;
      const StoredMaps& maps = transfer.download->maps();
      set.store(frame.commands, transfer.layer, maps);
      texels += maps.color.size.x * maps.color.size.y;
      return true;
    });
  }

  /// Adds what mix_cache.wgsl needs for all that is nearer along the view axis than `materials.nearReach`.
  void cacheMixes(gpu::Frame& frame, const terrain::Ground& ground, Materials& materials) {
    const double reach = materials.nearReach * glm::length(frame.view.ray({0, 0}));
    const auto layout =
        terrain::GroundCache::Layout::reaching(reach, world, kFinestMixTexel, std::max(ground.windowSide / 2, 256));
    // The reach changes with the eye's height and the quality, so levels to spare are kept.
    if (!mixes || mixes->layout().side != layout.side || mixes->layout().levels < layout.levels)
      mixes.emplace(frame.commands.device(), world, layout);
    for (const auto& [kinds, region] : ground.changed) {
      if ((kinds & (world::kEditsHeights | world::kEditsPaint)) != 0) mixes->refresh(region);
    }
    const wgsl::CacheShape shape =
        mixes->update(frame, {"material/mix_cache.wgsl", "fillMixCache"},
                      {&frame.scope, &ground.scope, &materials.scope}, ground.clearance, kMixTexelsPerFrame);
    materials.scope.set("mixCacheShape", frame.commands.uniform(shape));
    materials.scope.set("mixCache", mixes->texture()).set("mixCacheSampler", nearest);
  }

  LayerSet set;
  Region world;
  gpu::Sampler nearest;
  std::optional<terrain::GroundCache> mixes;
  std::vector<Transfer> transfers;
  std::bitset<world::kMaxGroundLayers> requested;
  /// The mixes have the patches of ground cover.
  bool covered = false;
};

GroundMaterials::GroundMaterials(gpu::Device& device, stream::Site& site, const Settings& settings)
    : device_(device), site_(site), settings_(settings) {}
GroundMaterials::~GroundMaterials() = default;

Materials GroundMaterials::update(gpu::Frame& frame, const terrain::Ground& ground, float leastReach) {
  const world::Manifest& manifest = site_.manifest();
  Materials materials{.nearReach = leastReach,
                      .layered = settings_.ground != Ground::Plain && !manifest.layers.empty()};
  materials.scope.define("GROUND_LAYERS", materials.layered);
  if (!materials.layered) {
    layers_.reset();
    materials.scope.set("plainGroundColor", frame.commands.uniform(vec4(settings_.plainColor, 1)));
    materials.scope.define("GROUND_BARE_DRAPE", settings_.ground != Ground::Plain && manifest.terrain.drape);
    return materials;
  }
  materials.covered = settings_.cover;
  if (!layers_) layers_ = std::make_unique<Layers>(device_, site_, manifest.layers);
  if (std::exchange(layers_->covered, settings_.cover) != settings_.cover) layers_->mixes.reset();
  if (layers_->set.makeRoom(frame.commands, layers_->set.mapSideFor(frame.view))) {
    layers_->transfers.clear();
    layers_->requested.reset();
  }
  layers_->request(device_, site_);
  if (!ground.revised.empty()) layers_->set.takeRules(manifest.layers, landOf(manifest));
  layers_->unpack(frame);
  const LayerSet& set = layers_->set;
  Settings settings = settings_;
  settings.selfShadows &= settings.parallax != Parallax::Flat;
  materials.scope.add(set.scope(frame, settings));
  if (settings.nearBand) materials.nearReach = std::max(leastReach, set.nearReach(frame.view, settings));
  const bool cached = set.varied() && settings.nearBand;
  materials.near.define("NEAR_GROUND").define("CACHED_MIX", cached).define("BLEND_BY_HEIGHT", set.blends());
  materials.far.define("NEAR_GROUND", false).define("CACHED_MIX", false).define("BLEND_BY_HEIGHT", false);
  cached ? layers_->cacheMixes(frame, ground, materials) : layers_->mixes.reset();
  return materials;
}

bool GroundMaterials::settled() const {
  if (!layers_) return true;
  return std::ranges::none_of(layers_->transfers, &Layers::Transfer::complete) &&
         (!layers_->mixes || layers_->mixes->settled());
}

}  // namespace farfield::material

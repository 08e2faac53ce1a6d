#include "material/ground_materials.h"

#include <algorithm>

#include "material/layer_set.h"
#include "material/map_download.h"

namespace farfield::material {
namespace {

/// Maps are unpacked on the GPU until a frame has done this many texels.
constexpr uint32_t kTexelsPerFrame = 512 * 512;
constexpr float kCoarsePriority = stream::kFirstPicture + 5, kFinePriority = stream::kVisibleDetail + 5;

Land landOf(const world::Terrain& terrain) {
  const vec2 heights = terrain.heightRange();
  // A coarse drape is a blur from near by, and a fine one is worth keeping.
  return {.heightRange = heights,
          .level = heights.x == heights.y,
          .drapeDistance = std::clamp(40 * float(terrain.drape.spacing.x), 60.0f, 600.0f)};
}

}  // namespace

struct GroundMaterials::Layers {
  struct Transfer {
    uint32_t layer = 0;
    std::unique_ptr<MapDownload> download;

    [[nodiscard]] bool complete() const { return download->complete(); }
  };

  Layers(gpu::Device& device, stream::Site& site, std::span<const world::GroundLayer> layers)
      : set(device, layers, landOf(site.manifest().terrain)) {
    for (uint32_t i = 0; i < layers.size(); ++i) {
      float priority = kCoarsePriority;
      for (const auto& files : layers[i].maps) {
        transfers.push_back({i, std::make_unique<MapDownload>(device, site, files, priority)});
        priority = kFinePriority + float(i) / world::kMaxGroundLayers;
      }
    }
  }

  void unpack(gpu::Frame& frame) {
    uint32_t texels = 0;
    std::erase_if(transfers, [&](const Transfer& transfer) {
      if (!transfer.complete() || (texels >= kTexelsPerFrame && !frame.immediate)) return false;
      const StoredMaps& maps = transfer.download->maps();
      set.store(frame.commands, transfer.layer, maps);
      texels += maps.color.size.x * maps.color.size.y;
      return true;
    });
  }

  LayerSet set;
  std::vector<Transfer> transfers;
};

GroundMaterials::GroundMaterials(gpu::Device& device, stream::Site& site, const Settings& settings)
    : device_(device), site_(site), settings_(settings) {}
GroundMaterials::~GroundMaterials() = default;

void GroundMaterials::update(gpu::Frame& frame) {
  const world::Manifest& manifest = site_.manifest();
  if (settings_.ground == Ground::Plain || manifest.layers.empty()) {
    layers_.reset();
    frame.scope.set("plainGroundColor", frame.commands.uniform(vec4(settings_.plainColor, 1)));
    frame.scope.define("GROUND_BARE_DRAPE", settings_.ground != Ground::Plain && manifest.terrain.drape);
    return;
  }
  if (!layers_) layers_ = std::make_unique<Layers>(device_, site_, manifest.layers);
  layers_->unpack(frame);
  layers_->set.publish(frame, settings_);
}

bool GroundMaterials::settled() const {
  return !layers_ || std::ranges::none_of(layers_->transfers, &Layers::Transfer::complete);
}

}  // namespace farfield::material

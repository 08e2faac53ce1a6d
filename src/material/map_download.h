#pragma once

#include "material/map_arrays.h"
#include "stream/site.h"
#include "world/ground/relief_file.h"

namespace farfield::material {

/// The three files of a layer's maps at one resolution, on their way to the GPU. Dropping it cancels them.
class MapDownload {
 public:
  MapDownload(gpu::Device& device, stream::Site& site, const world::GroundMapFiles& files, float priority);
  MapDownload(const MapDownload&) = delete;
  MapDownload& operator=(const MapDownload&) = delete;

  [[nodiscard]] bool complete() const { return maps_.color && maps_.finish && maps_.relief && !relief_; }
  [[nodiscard]] const StoredMaps& maps() const { return maps_; }

 private:
  Result<bool> decodeStrip(float& workLeft);

  gpu::Device& device_;
  StoredMaps maps_;
  /// While it has strips to decode.
  std::optional<world::ReliefFile> relief_;
  int nextStrip_ = 0;
  std::array<stream::Request, 3> requests_;
};

}  // namespace farfield::material

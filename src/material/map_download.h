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

  /// All files have arrived, and only `decodeStrip` remains to be done.
  [[nodiscard]] bool arrived() const { return maps_.color && maps_.finish && relief_; }
  /// Does about a millisecond of work. True once `maps` is complete.
  Result<bool> decodeStrip();
  [[nodiscard]] const StoredMaps& maps() const { return maps_; }

 private:
  gpu::Device& device_;
  StoredMaps maps_;
  std::optional<world::ReliefFile> relief_;
  int nextStrip_ = 0;
  std::array<stream::Request, 3> requests_;
};

}  // namespace farfield::material

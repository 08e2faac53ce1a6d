#pragma once

#include "core/image.h"
#include "stream/native/site_folder.h"

namespace farfield::cli {

/// A grid of vertices on the ground, in world positions. Each cell is split from its north-east to its south-west.
struct TerrainMesh {
  /// Their pixels go on past the grid, with the vertices that volumes add.
  Raster<vec3> positions, normals;
  /// The most that the middle of an edge strays from the ground, in metres.
  double error = 0;

  std::vector<uint32_t> triangles;
};

/// Without a spacing, it is as fine as a centimetre of error needs, up to about a million vertices.
Result<TerrainMesh> meshOfRegion(stream::SiteFolder& site, const Region& region, std::optional<double> spacing);

enum class GltfForm { Binary, Text };

std::string encodeGltf(const TerrainMesh& mesh, GltfForm form);

}  // namespace farfield::cli

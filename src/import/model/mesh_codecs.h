#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "core/result.h"
#include "world/model.h"

namespace farfield::import {

// What meshoptimizer and Draco do. Each platform calls its own build of them.

/// The options of meshopt_simplifyWithAttributes.
struct Collapsing {
  size_t indexCount = 0;
  /// In the vertices' unit.
  float tolerance = 0;
  /// Keeps the texture in place.
  float uvWeight = 0;
  bool prune = false, permissive = false;
  /// The triangles use few of the vertices.
  bool sparse = false;
};

struct Collapsed {
  std::vector<uint32_t> indices;
  float error = 0;
};

Collapsed collapseEdges(std::span<const world::Vertex> vertices, std::span<const uint32_t> indices,
                        const Collapsing& how);

void orderForVertexCache(std::span<uint32_t> indices, size_t vertexCount);

/// A buffer view of EXT_meshopt_compression, whose stride fits its mode and its filter.
struct MeshoptView {
  std::string mode, filter;
  size_t count = 0, stride = 0;
};

/// Nothing if it is damaged.
std::optional<Bytes> decodeMeshopt(std::span<const uint8_t> packed, const MeshoptView& view);

struct DracoAttribute {
  size_t width = 0;
  std::vector<double> values;
  /// The largest value of its type, if that is an integer and Draco has not divided by it; else one.
  double unit = 1;
};

struct DracoMesh {
  std::vector<uint32_t> indices;
  /// By their unique IDs.
  std::map<uint32_t, DracoAttribute> attributes;
};

/// Asked with the counts of triangles and vertices, before they take any memory where the decoder allows that.
using DracoSizeCheck = std::function<Status(uint64_t triangles, uint64_t vertices)>;

/// With those of the attributes `ids` that it has.
Result<DracoMesh> decodeDraco(std::span<const uint8_t> packed, std::span<const uint32_t> ids,
                              const DracoSizeCheck& check);

inline Error damagedDraco() { return fail("its Draco data is damaged. Download or export it again."); }

}  // namespace farfield::import

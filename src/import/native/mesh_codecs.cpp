#include "import/model/mesh_codecs.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <meshoptimizer.h>

namespace farfield::import {
namespace {

/// The counts that follow the header, by which the decoder takes memory. The Draco bitstream specification gives
/// their order.
Status checkStatedSize(draco::DecoderBuffer buffer, const DracoSizeCheck& check) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return damagedDraco();
  // glTF allows version 2.2 alone, but the decoder reads earlier ones.
  const int version = 10 * header.version_major + header.version_minor;
  if ((header.flags & METADATA_FLAG_MASK) != 0) {
    draco::GeometryMetadata metadata;
    if (!draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) return damagedDraco();
  }
  const bool sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
  const auto take = [&](uint32_t& count) {
    return version >= (sequential ? 22 : 20) ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count);
  };
  uint8_t traversal = 0;
  uint32_t faces = 0, points = 0;
  const bool read = sequential
                        ? take(faces) && take(points)
                        : buffer.Decode(&traversal) && (version >= 22 || take(points)) && take(points) && take(faces);
  if (!read) return damagedDraco();
  return check(faces, points);
}

DracoAttribute valuesOf(const draco::PointAttribute& stored, uint32_t points) {
  DracoAttribute attribute{stored.num_components(), std::vector<double>(size_t(points) * stored.num_components())};
  for (draco::PointIndex point(0); point < points; ++point) {
    stored.ConvertValue(stored.mapped_index(point), &attribute.values[point.value() * attribute.width]);
  }
  if (!stored.normalized() && draco::IsDataTypeIntegral(stored.data_type())) {
    const bool isSigned = stored.data_type() == draco::DT_INT8 || stored.data_type() == draco::DT_INT16;
    attribute.unit = std::exp2(8 * draco::DataTypeLength(stored.data_type()) - int(isSigned)) - 1;
  }
  return attribute;
}

bool decodeMeshoptInto(uint8_t* to, std::span<const uint8_t> packed, const MeshoptView& view) {
  const auto& [mode, filter, count, stride] = view;
  if (mode == "INDICES") return meshopt_decodeIndexSequence(to, count, stride, packed.data(), packed.size()) == 0;
  if (mode != "ATTRIBUTES") return meshopt_decodeIndexBuffer(to, count, stride, packed.data(), packed.size()) == 0;
  if (meshopt_decodeVertexBuffer(to, count, stride, packed.data(), packed.size()) != 0) return false;
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(to, count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(to, count, stride);
  if (filter == "COLOR") meshopt_decodeFilterColor(to, count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(to, count, stride);
  return true;
}

}  // namespace

Collapsed collapseEdges(std::span<const world::Vertex> vertices, std::span<const uint32_t> indices,
                        const Collapsing& how) {
  Collapsed result{std::vector<uint32_t>(indices.size())};
  const std::array weights = {how.uvWeight, how.uvWeight};
  const unsigned options = meshopt_SimplifyErrorAbsolute | (how.prune ? meshopt_SimplifyPrune : 0) |
                           (how.permissive ? meshopt_SimplifyPermissive : 0) |
                           (how.sparse ? meshopt_SimplifySparse : 0);
  const world::Vertex& first = vertices[0];
  result.indices.resize(meshopt_simplifyWithAttributes(
      result.indices.data(), indices.data(), indices.size(), &first.position.x, vertices.size(), sizeof(first),
      &first.uv.x, sizeof(first), weights.data(), how.uvWeight > 0 ? weights.size() : 0, nullptr, how.indexCount,
      how.tolerance, options, &result.error));
  return result;
}

void orderForVertexCache(std::span<uint32_t> indices, size_t vertexCount) {
  meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertexCount);
}

std::optional<Bytes> decodeMeshopt(std::span<const uint8_t> packed, const MeshoptView& view) {
  Bytes bytes(view.count * view.stride);
  return decodeMeshoptInto(bytes.data(), packed, view) ? std::optional(std::move(bytes)) : std::nullopt;
}

Result<DracoMesh> decodeDraco(std::span<const uint8_t> packed, std::span<const uint32_t> ids,
                              const DracoSizeCheck& check) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
  FF_CHECK(checkStatedSize(buffer, check));
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) return damagedDraco();
  const draco::Mesh& from = *decoded.value();
  DracoMesh mesh;
  for (draco::FaceIndex face(0); face < from.num_faces(); ++face) {
    for (const draco::PointIndex point : from.face(face)) mesh.indices.push_back(point.value());
  }
  for (const uint32_t id : ids) {
    const draco::PointAttribute* stored = from.GetAttributeByUniqueId(id);
    if (!stored || stored->num_components() == 0 || stored->num_components() > 4 || mesh.attributes.contains(id))
      continue;
    mesh.attributes[id] = valuesOf(*stored, from.num_points());
  }
  return mesh;
}

}  // namespace farfield::import

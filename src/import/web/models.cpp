#include <algorithm>
#include <bit>
#include <cfloat>

#include "import/model/assimp_model.h"
#include "import/model/mesh_codecs.h"
#include "import/web/host.h"

namespace farfield::import {
namespace {

/// As studio/builder/services/simplifying.ts takes a mesh: five floats for each vertex, and then the indices.
struct PackedMesh {
  std::vector<uint32_t> words;
  /// The vertices' indices in the whole.
  std::vector<uint32_t> used;
};

/// With only the vertices that are used, so that each of many leaves costs no more than its own.
PackedMesh packed(std::span<const world::Vertex> vertices, std::span<const uint32_t> indices) {
  PackedMesh mesh{.used = {indices.begin(), indices.end()}};
  std::ranges::sort(mesh.used);
  mesh.used.erase(std::ranges::unique(mesh.used).begin(), mesh.used.end());
  for (const uint32_t index : mesh.used) {
    const world::Vertex& v = vertices[index];
    for (const float value : {v.position.x, v.position.y, v.position.z, v.uv.x, v.uv.y})
      mesh.words.push_back(std::bit_cast<uint32_t>(value));
  }
  for (const uint32_t index : indices)
    mesh.words.push_back(uint32_t(std::ranges::lower_bound(mesh.used, index) - mesh.used.begin()));
  return mesh;
}

}  // namespace

Collapsed collapseEdges(std::span<const world::Vertex> vertices, std::span<const uint32_t> indices,
                        const Collapsing& how) {
  const PackedMesh mesh = packed(vertices, indices);
  const HostValue request{
      {"vertices", mesh.used.size()}, {"indexCount", how.indexCount}, {"tolerance", std::min(how.tolerance, FLT_MAX)},
      {"uvWeight", how.uvWeight},     {"prune", how.prune},           {"permissive", how.permissive}};
  const auto error = askHost("simplify", request, std::as_bytes(std::span(mesh.words)));
  if (!error) return {{indices.begin(), indices.end()}};
  Collapsed result{hostData<uint32_t>(), error->get<float>()};
  for (uint32_t& index : result.indices) index = mesh.used[index];
  return result;
}

void orderForVertexCache(std::span<uint32_t> indices, size_t /*vertexCount*/) {
  if (!indices.empty() && askHost("orderTriangles", {}, std::as_bytes(indices))) takeHostData(indices.data());
}

std::optional<Bytes> decodeMeshopt(std::span<const uint8_t> packed, const MeshoptView& view) {
  const HostValue request{{"mode", view.mode}, {"filter", view.filter}, {"count", view.count}, {"stride", view.stride}};
  return askHost("decodeMeshopt", request, std::as_bytes(packed)) ? std::optional(hostData<uint8_t>()) : std::nullopt;
}

Result<DracoMesh> decodeDraco(std::span<const uint8_t> packed, std::span<const uint32_t> ids,
                              const DracoSizeCheck& check) {
  FF_TRY(const HostValue found, askHost("decodeDraco", std::vector(ids.begin(), ids.end()), std::as_bytes(packed)));
  if (found.is_null()) return damagedDraco();
  const size_t triangles = found.at("triangles"), points = found.at("points");
  FF_CHECK(check(triangles, points));
  const std::vector<uint32_t> words = hostData<uint32_t>();
  std::span rest(words);
  const auto take = [&](size_t count) { return std::exchange(rest, rest.subspan(count)).first(count); };
  DracoMesh mesh;
  std::ranges::copy(take(3 * triangles), std::back_inserter(mesh.indices));
  for (const HostValue& from : found.at("attributes")) {
    DracoAttribute attribute{.width = from.at("width"), .unit = from.at("unit")};
    for (const uint32_t word : take(attribute.width * points)) attribute.values.push_back(std::bit_cast<float>(word));
    mesh.attributes[from.at("id")] = std::move(attribute);
  }
  return mesh;
}

Result<SourceModel> readWithAssimp(ModelFolder& /*folder*/) {
  return needsTheCommand("the browser reads only glTF models. Export it as a .glb file.");
}

}  // namespace farfield::import

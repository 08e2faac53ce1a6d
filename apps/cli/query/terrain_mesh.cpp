#include "cli/query/terrain_mesh.h"

#include <cpl_string.h>
#include <nlohmann/json.hpp>
#include <tbb/parallel_for.h>

namespace farfield::cli {
namespace {

constexpr double kMeshTolerance = 0.008;
constexpr int kBlockCells = 16;
constexpr double kUsualVertices = 1.5e6, kMaxVertices = 4097.0 * 4097;

dvec2 cellsAcross(const Region& region, dvec2 spacing) {
  return glm::max(glm::ceil(region.size() / spacing - 1e-6), 1.0);
}

double vertexCount(const Region& region, dvec2 spacing) {
  const dvec2 vertices = cellsAcross(region, spacing) + 1.0;
  return vertices.x * vertices.y;
}

double strayOf(const Raster<vec3>& positions, world::Surface& surface) {
  double worst = 0;
  const auto measure = [&](dvec3 a, dvec3 b) {
    const dvec3 middle = (a + b) / 2.0;
    worst = std::max(worst, std::abs(surface.height(xz(middle)).value_or(middle.y) - middle.y));
  };
  for (int y = 1; y < positions.size.y; ++y) {
    for (int x = 1; x < positions.size.x; ++x) {
      measure(positions.at(x, y), positions.at(x - 1, y));
      measure(positions.at(x, y), positions.at(x, y - 1));
      measure(positions.at(x - 1, y), positions.at(x, y - 1));
    }
  }
  return worst;
}

/// Fills the vertices of one block of cells, and gives how far its triangles stray, while its tiles are at hand.
double sampleBlock(world::Surface surface, const Region& region, ivec2 first, TerrainMesh& mesh) {
  const ivec2 cells = mesh.positions.size - 1;
  Raster<vec3> positions(glm::min(cells - first, kBlockCells) + 1);
  for (int y = 0; y < positions.size.y; ++y) {
    for (int x = 0; x < positions.size.x; ++x) {
      const ivec2 at = first + ivec2(x, y);
      // The ground is read where the vertex is once it has been rounded to floats.
      const vec2 position = glm::mix(region.low, region.high, dvec2(at) / dvec2(cells));
      const world::GroundPoint ground = surface.at(position).value_or(world::GroundPoint());
      positions.at(x, y) = {position.x, ground.height, position.y};
      const bool isNeighbours = (x == 0 && first.x > 0) || (y == 0 && first.y > 0);
      if (isNeighbours) continue;
      mesh.positions.at(at.x, at.y) = positions.at(x, y);
      mesh.normals.at(at.x, at.y) = ground.normal();
    }
  }
  return strayOf(positions, surface);
}

TerrainMesh sampleMesh(stream::SiteFolder& site, const Region& region, dvec2 spacing) {
  const ivec2 cells = cellsAcross(region, spacing), blocks = divideRoundingUp(cells, ivec2(kBlockCells));
  TerrainMesh mesh{Raster<vec3>(cells + 1), Raster<vec3>(cells + 1)};
  std::vector<double> strays(size_t(blocks.x) * size_t(blocks.y));
  tbb::parallel_for(0, int(strays.size()), [&](int i) {
    strays[size_t(i)] = sampleBlock(site.surface(), region, ivec2(i % blocks.x, i / blocks.x) * kBlockCells, mesh);
  });
  mesh.error = std::ranges::max(strays);
  return mesh;
}

std::vector<uint32_t> gridTriangles(uvec2 size) {
  std::vector<uint32_t> indices;
  for (uint32_t y = 0; y + 1 < size.y; ++y) {
    for (uint32_t x = 0; x + 1 < size.x; ++x) {
      const uint32_t north = y * size.x + x, south = north + size.x;
      indices.insert(indices.end(), {north, south, north + 1, north + 1, south, south + 1});
    }
  }
  return indices;
}

template <class T>
std::string_view bytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string glbOf(std::string json, const std::string& buffer) {
  json.resize(divideRoundingUp(json.size(), size_t(4)) * 4, ' ');
  const auto word = [](size_t value) { return std::string(bytesOf(std::vector{uint32_t(value)})); };
  std::string file = concat("glTF", word(2), word(28 + json.size() + buffer.size()), word(json.size()), "JSON", json,
                            word(buffer.size()), std::string_view("BIN\0", 4));
  return file += buffer;
}

}  // namespace

Result<TerrainMesh> meshOfRegion(stream::SiteFolder& site, const Region& region, std::optional<double> spacing) {
  dvec2 step = spacing ? dvec2(*spacing) : site.manifest().terrain.heights.spacing;
  if (spacing && vertexCount(region, step) > kMaxVertices) {
    return fail("the mesh would have ", vertexCount(region, step), " vertices, and the limit is 4097 x 4097. ",
                "Give a wider --spacing or a smaller --region.");
  }
  while (!spacing && vertexCount(region, step) > kUsualVertices) step *= 2;
  TerrainMesh mesh = sampleMesh(site, region, step);
  while (!spacing && mesh.error > kMeshTolerance && vertexCount(region, step / 2.0) <= kUsualVertices) {
    mesh = sampleMesh(site, region, step /= 2);
  }
  FF_CHECK(site.status());
  return mesh;
}

std::string encodeGltf(const TerrainMesh& mesh, GltfForm form) {
  using nlohmann::json;
  constexpr int kFloat = 5126, kUnsignedInt = 5125, kVertexBuffer = 34962, kIndexBuffer = 34963;
  json gltf =
      json::parse(R"({"asset": {"version": "2.0", "generator": "Farfield"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "terrain", "mesh": 0}],
    "meshes": [{"name": "terrain", "primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}]})");
  std::string buffer;
  const auto add = [&](const auto& values, const char* type, int component, int target) {
    gltf["accessors"].push_back({{"bufferView", gltf["bufferViews"].size()},
                                 {"count", values.size()},
                                 {"type", type},
                                 {"componentType", component}});
    gltf["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytesOf(values).size()}, {"target", target}});
    buffer += bytesOf(values);
  };
  add(mesh.positions.pixels, "VEC3", kFloat, kVertexBuffer);
  add(mesh.normals.pixels, "VEC3", kFloat, kVertexBuffer);
  add(gridTriangles(mesh.positions.size), "SCALAR", kUnsignedInt, kIndexBuffer);

  vec3 low(INFINITY), high(-INFINITY);
  for (const vec3 position : mesh.positions.pixels) {
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  gltf["accessors"][0]["min"] = {low.x, low.y, low.z};
  gltf["accessors"][0]["max"] = {high.x, high.y, high.z};
  gltf["buffers"][0]["byteLength"] = buffer.size();
  if (form == GltfForm::Binary) return glbOf(gltf.dump(), buffer);
  const std::unique_ptr<char, VSIFreeReleaser> base64(
      CPLBase64Encode(int(buffer.size()), reinterpret_cast<const GByte*>(buffer.data())));
  gltf["buffers"][0]["uri"] = concat("data:application/octet-stream;base64,", base64.get());
  return gltf.dump();
}

}  // namespace farfield::cli

#include "cli/query/terrain_mesh.h"

#include <cpl_string.h>
#include <nlohmann/json.hpp>
#include <tbb/parallel_for.h>

#include "world/edits/volumes_near.h"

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

uint32_t addVertex(TerrainMesh& mesh, vec3 position, vec3 normal) {
  mesh.positions.pixels.push_back(position);
  mesh.normals.pixels.push_back(normal);
  return uint32_t(mesh.positions.pixels.size() - 1);
}

/// The triangles of the grid, but for what openings cut from it.
void addGround(world::Surface surface, const Region& region, TerrainMesh& mesh) {
  const auto addCell = [&](uint32_t northWest, uint32_t northEast, uint32_t southWest, uint32_t southEast) {
    mesh.triangles.insert(mesh.triangles.end(), {northWest, southWest, northEast, northEast, southWest, southEast});
  };
  const auto addPart = [&](const Region& part) {
    const auto first = uint32_t(mesh.positions.pixels.size());
    for (const dvec2 at : {part.low, {part.high.x, part.low.y}, {part.low.x, part.high.y}, part.high}) {
      const world::GroundPoint ground = surface.at(at).value_or(world::GroundPoint());
      addVertex(mesh, {at.x, ground.height, at.y}, ground.normal());
    }
    addCell(first, first + 1, first + 2, first + 3);
  };
  const uvec2 size = mesh.positions.size;
  for (uint32_t y = 0; y + 1 < size.y; ++y) {
    const auto placeOf = [&](uint32_t vertex) { return dvec2(xz(mesh.positions.pixels[vertex])); };
    const auto openings = world::Openings::in(
        surface, {{region.low.x, placeOf(y * size.x).y}, {region.high.x, placeOf((y + 1) * size.x).y}});
    for (uint32_t x = 0; x + 1 < size.x; ++x) {
      const uint32_t north = y * size.x + x, south = north + size.x;
      const Region cell{placeOf(north), placeOf(south + 1)};
      if (openings && !openings->empty() && openings->any(cell, &world::Opening::cut)) {
        openings->forEachWholePart(cell, addPart);
      } else {
        addCell(north, north + 1, south, south + 1);
      }
    }
  }
}

/// Each triangle of a volume that begins in the region.
void addWalls(stream::SiteFolder& site, const Region& region, TerrainMesh& mesh) {
  const world::EditGrid grid(site.manifest().terrain.heights);
  std::vector<world::VolumePointer> volumes;
  world::gatherVolumes(grid, site.edits(), grid.volumeLevel, region, volumes);
  for (const world::VolumePointer& volume : volumes) {
    const auto positionOf = [&](uint32_t vertex) { return volume->low + dvec3(volume->offsetOf(vertex)); };
    // The grid has taken zero.
    std::vector<uint32_t> numbers(volume->vertices.size());
    for (size_t i = 0; i < volume->triangles.size(); i += 3) {
      if (!region.contains(xz(positionOf(volume->triangles[i])))) continue;
      for (const uint32_t vertex : std::span(volume->triangles).subspan(i, 3)) {
        if (numbers[vertex] == 0)
          numbers[vertex] =
              addVertex(mesh, positionOf(vertex), glm::normalize(vec3(volume->vertices[vertex].normal) + 1e-6f));
        mesh.triangles.push_back(numbers[vertex]);
      }
    }
  }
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
  addGround(site.surface(), region, mesh);
  addWalls(site, region, mesh);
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
  add(mesh.triangles, "SCALAR", kUnsignedInt, kIndexBuffer);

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

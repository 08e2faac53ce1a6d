#include "import/model/gltf/gltf_primitive.h"

#include <numeric>

#include "import/model/gltf/gltf_skin.h"
#include "import/model/mesh_codecs.h"

namespace farfield::import::gltf {
namespace {

constexpr int kTriangles = 4, kStrip = 5, kFan = 6;

std::vector<uint32_t> triangleList(std::vector<uint32_t> indices, int mode) {
  if (mode == kTriangles) return indices;
  std::vector<uint32_t> list;
  for (size_t i = 0; i + 2 < indices.size(); ++i) {
    const size_t odd = mode == kStrip ? i % 2 : 0;
    list.insert(list.end(), {indices[mode == kFan ? 0 : i], indices[i + 1 + odd], indices[i + 2 - odd]});
  }
  return list;
}

/// A primitive's attributes and triangles, whether they are in accessors or compressed with Draco.
class Geometry {
 public:
  Geometry(File& file, const Json& primitive)
      : file_(&file),
        primitive_(&primitive),
        extension_(&member(primitive, "extensions", "KHR_draco_mesh_compression")) {}

  Status expandDraco() {
    if (extension_->empty()) return {};
    FF_TRY(const auto bytes, file_->bufferView(extension_->at("bufferView")));
    std::vector<uint32_t> ids;
    for (const Json& id : extension_->at("attributes")) ids.push_back(id);
    // Only what the document declares was counted against the limits.
    const auto check = [declared = sizeOf(*file_, *primitive_)](uint64_t triangles, uint64_t vertices) -> Status {
      if (triangles <= declared.triangles && vertices <= std::max(declared.vertices, 3 * triangles)) return {};
      return fail("its Draco data does not match its accessors. Export it again.");
    };
    FF_TRY(draco_, decodeDraco(bytes, ids, check));
    return {};
  }

  /// Empty if the primitive lacks it.
  Result<Numbers> attribute(const std::string& name) {
    const Json& attributes = primitive_->at("attributes");
    if (!attributes.contains(name)) return Numbers{};
    if (!draco_ || !extension_->at("attributes").contains(name)) return file_->accessor(attributes[name]);

    const auto stored = draco_->attributes.find(extension_->at("attributes")[name]);
    if (stored == draco_->attributes.end()) return fail("its Draco data lacks ", name, ". Export it again.");
    Numbers numbers{stored->second.width, stored->second.values};
    // Draco normalises by its own flag, which encoders need not set.
    if (file_->item("accessors", attributes[name]).value("normalized", false)) {
      for (double& value : numbers.values) value /= stored->second.unit;
    }
    return numbers;
  }

  Result<std::vector<uint32_t>> triangles(size_t vertexCount) {
    if (draco_) return draco_->indices;
    std::vector<uint32_t> indices;
    if (primitive_->contains("indices")) {
      FF_TRY(const Numbers numbers, file_->accessor(primitive_->at("indices")));
      for (const double index : numbers.values) indices.push_back(index >= 0 && index < ~0U ? uint32_t(index) : ~0U);
    } else {
      indices.resize(vertexCount);
      std::iota(indices.begin(), indices.end(), 0);
    }
    return triangleList(std::move(indices), primitive_->value("mode", kTriangles));
  }

 private:
  File* file_;
  const Json* primitive_;
  const Json* extension_;
  std::optional<DracoMesh> draco_;
};

Status checkCount(const Numbers& numbers, size_t positions, const std::string& name) {
  if (numbers.count() == positions) return {};
  return fail("a mesh has ", positions, " positions but ", numbers.count(), " of ", name, ".");
}

/// Adds what the primitive's morph targets do to one attribute.
Status morph(File& file, const Json& primitive, std::span<const double> weights, const std::string& name,
             Numbers& numbers) {
  const Json& targets = member(primitive, "targets");
  for (size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
    if (weights[target] == 0 || !targets.at(target).contains(name)) continue;
    FF_TRY(const Numbers moves, file.accessor(targets[target][name]));
    FF_CHECK(checkCount(moves, numbers.count(), "a morph target"));
    for (size_t i = 0; i < numbers.count(); ++i) {
      for (size_t k = 0; k < std::min(numbers.width, moves.width); ++k) {
        numbers.values[i * numbers.width + k] += weights[target] * moves.values[i * moves.width + k];
      }
    }
  }
  return {};
}

Result<std::vector<Influences>> influencesOf(Geometry& geometry, size_t positions) {
  constexpr size_t kMostSets = 8;
  std::vector<Influences> sets;
  while (sets.size() < kMostSets) {
    const std::string joints = concat("JOINTS_", sets.size()), weights = concat("WEIGHTS_", sets.size());
    Influences set;
    FF_TRY(set.joints, geometry.attribute(joints));
    if (set.joints.count() == 0) break;
    FF_TRY(set.weights, geometry.attribute(weights));
    FF_CHECK(checkCount(set.joints, positions, joints));
    FF_CHECK(checkCount(set.weights, positions, weights));
    sets.push_back(std::move(set));
  }
  return sets;
}

}  // namespace

PrimitiveSize sizeOf(const File& file, const Json& primitive) {
  const int mode = primitive.value("mode", kTriangles);
  if (mode < kTriangles || mode > kFan || !member(primitive, "attributes").contains("POSITION")) return {};
  const auto countOf = [&](const Json& accessor) { return sizeOr(file.item("accessors", accessor), "count"); };
  const uint64_t vertices = countOf(primitive["attributes"]["POSITION"]);
  const uint64_t corners = primitive.contains("indices") ? countOf(primitive["indices"]) : vertices;
  if (corners < 3) return {};
  return {mode == kTriangles ? corners / 3 : corners - 2, vertices};
}

Result<SourceMesh> readPrimitive(File& file, const Json& primitive, const Material& material, const Pose& pose) {
  Geometry geometry(file, primitive);
  FF_CHECK(geometry.expandDraco());
  SourceMesh mesh{.material = material.index};
  const auto fill = [&](const std::string& name, const auto& assign) -> Status {
    FF_TRY(Numbers numbers, geometry.attribute(name));
    if (name == "POSITION") mesh.vertices.resize(numbers.count(), {.normal = vec3(0)});
    if (numbers.count() == 0) return {};
    FF_CHECK(checkCount(numbers, mesh.vertices.size(), name));
    FF_CHECK(morph(file, primitive, pose.weights, name, numbers));
    for (size_t i = 0; i < numbers.count(); ++i) assign(mesh.vertices[i], vec4(numbers.at(i)));
    return {};
  };
  FF_CHECK(fill("POSITION", [](world::Vertex& vertex, vec4 value) { vertex.position = value; }));
  FF_CHECK(fill("NORMAL", [](world::Vertex& vertex, vec4 value) { vertex.normal = value; }));
  FF_CHECK(fill("COLOR_0", [](world::Vertex& vertex, vec4 value) { vertex.color = packColor(value); }));
  FF_CHECK(fill(concat("TEXCOORD_", material.uv.set), [&](world::Vertex& vertex, vec4 value) {
    vertex.uv = material.uv.transform * vec3(value.x, value.y, 1);
  }));
  FF_TRY(mesh.indices, geometry.triangles(mesh.vertices.size()));
  if (pose.joints.empty()) return mesh;
  FF_TRY(const auto influences, influencesOf(geometry, mesh.vertices.size()));
  FF_CHECK(applySkin(mesh, influences, pose.joints));
  return mesh;
}

}  // namespace farfield::import::gltf

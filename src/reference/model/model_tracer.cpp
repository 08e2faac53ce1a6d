#include "reference/model/model_tracer.h"

#include <algorithm>

#include <embree4/rtcore.h>

#include "core/native/webp.h"
#include "reference/model/texture.h"

namespace farfield::reference {
namespace {

/// All that the alpha test reads, side by side, because a ray through a crown runs it dozens of times.
struct Cutout {
  std::array<vec2, 3> uv{};
  /// The material's alpha times each corner's.
  std::array<float, 3> alpha{};
  float cutoff = 0;
  const Raster<uint8_t>* image = nullptr;
  bool twoSided = false;
};

template <class T>
T interpolate(const T& a, const T& b, const T& c, vec2 weights) {
  return a * (1 - weights.x - weights.y) + b * weights.x + c * weights.y;
}

bool isSolid(const Cutout& cutout, vec2 weights) {
  if (cutout.cutoff == 0) return true;
  float alpha = interpolate(cutout.alpha[0], cutout.alpha[1], cutout.alpha[2], weights);
  if (cutout.image) {
    const vec2 uv = interpolate(cutout.uv[0], cutout.uv[1], cutout.uv[2], weights);
    alpha *= sampleRepeating(*cutout.image, uv, [](uint8_t texel) { return float(texel); }) / 255;
  }
  return alpha >= cutout.cutoff;
}

bool isFromBehind(const RTCRay& ray, const RTCHit& hit) {
  return hit.Ng_x * ray.dir_x + hit.Ng_y * ray.dir_y + hit.Ng_z * ray.dir_z > 0;
}

/// Embree calls this for every candidate hit of a single ray, and drops those that it marks as not valid.
template <bool CullsBackFaces>
void filterHit(const RTCFilterFunctionNArguments* arguments) {
  const auto& hit = *reinterpret_cast<const RTCHit*>(arguments->hit);
  const Cutout& cutout = static_cast<const Cutout*>(arguments->geometryUserPtr)[hit.primID];
  const bool culled =
      CullsBackFaces && !cutout.twoSided && isFromBehind(*reinterpret_cast<RTCRay*>(arguments->ray), hit);
  if (culled || !isSolid(cutout, {hit.u, hit.v})) *arguments->valid = 0;
}

RTCRay embreeRay(const ModelRay& ray) {
  return {.org_x = ray.origin.x,
          .org_y = ray.origin.y,
          .org_z = ray.origin.z,
          .tnear = ray.from,
          .dir_x = ray.direction.x,
          .dir_y = ray.direction.y,
          .dir_z = ray.direction.z,
          .tfar = ray.to,
          .mask = ~0U};
}

vec3 unitOr(vec3 v, vec3 otherwise) { return glm::dot(v, v) > 1e-30f ? glm::normalize(v) : otherwise; }

/// `mapped` follows glTF: X along rising u, Y square to that and to the normal, on the side of falling v.
vec3 applyNormalMap(vec3 normal, vec3 mapped, const world::Vertex& a, const world::Vertex& b, const world::Vertex& c) {
  const vec2 uvB = b.uv - a.uv, uvC = c.uv - a.uv;
  const float handedness = glm::sign(uvB.x * uvC.y - uvB.y * uvC.x);
  const vec3 toB = handedness * (b.position - a.position), toC = handedness * (c.position - a.position);
  const vec3 alongU = toB * uvC.y - toC * uvB.y, alongV = toC * uvB.x - toB * uvC.x;
  const vec3 tangent = unitOr(alongU - normal * glm::dot(alongU, normal), vec3(0));
  const vec3 across = glm::cross(normal, tangent), bitangent = across * -glm::sign(glm::dot(across, alongV));
  return unitOr(mapped.x * tangent + mapped.y * bitangent + mapped.z * normal, normal);
}

}  // namespace

struct ModelTracer::Mesh {
  std::vector<world::Vertex> vertices;
  std::vector<world::ModelMaterial> materials;
  std::vector<Image> images;
  std::vector<Raster<uint8_t>> alphas;
  /// For each triangle.
  std::vector<uvec3> corners;
  std::vector<uint32_t> materialOf;
  std::vector<Cutout> cutouts;
  std::shared_ptr<RTCSceneTy> scene;

  Status decodeImages(const world::Model& model) {
    for (const Bytes& file : model.images) {
      FF_TRY(images.emplace_back(), decodeWebp(file));
      Raster<uint8_t>& alpha = alphas.emplace_back(images.back().size);
      std::ranges::transform(images.back().pixels, alpha.pixels.begin(), [](Rgba texel) { return texel.a; });
    }
    return {};
  }

  void addTriangle(uvec3 triangle, uint32_t materialIndex) {
    const world::ModelMaterial& material = materials[materialIndex];
    Cutout cutout{.cutoff = material.alphaCutoff,
                  .image = material.colorImage < 0 ? nullptr : &alphas[material.colorImage],
                  .twoSided = material.twoSided};
    for (int i = 0; i < 3; ++i) {
      cutout.uv[i] = vertices[triangle[i]].uv;
      cutout.alpha[i] = material.color.a * unitsOf(vertices[triangle[i]].color).a;
    }
    corners.push_back(triangle);
    materialOf.push_back(materialIndex);
    cutouts.push_back(cutout);
  }

  Status buildScene() {
    const std::shared_ptr<RTCDeviceTy> device(rtcNewDevice(nullptr), rtcReleaseDevice);
    RTCGeometry geometry = rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, vertices.data(),
                               offsetof(world::Vertex, position), sizeof(world::Vertex), vertices.size());
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, corners.data(), 0, sizeof(uvec3),
                               corners.size());
    rtcSetGeometryUserData(geometry, cutouts.data());
    rtcSetGeometryIntersectFilterFunction(geometry, filterHit<true>);
    rtcSetGeometryOccludedFilterFunction(geometry, filterHit<false>);
    rtcCommitGeometry(geometry);

    // The device must outlive the scene.
    scene.reset(rtcNewScene(device.get()), [device](RTCScene done) { rtcReleaseScene(done); });
    rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
    rtcAttachGeometry(scene.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene.get());
    if (const RTCError error = rtcGetDeviceError(device.get())) return fail("Embree: ", rtcGetErrorString(error));
    return {};
  }
};

Result<ModelTracer> ModelTracer::of(const world::Model& model) {
  const auto mesh = std::make_shared<Mesh>(Mesh{.vertices = model.vertices, .materials = model.materials});
  FF_CHECK(mesh->decodeImages(model));
  for (const world::ModelPart& part : model.lods.front().parts) {
    for (uint32_t i = part.firstIndex; i < part.firstIndex + part.indexCount; i += 3) {
      mesh->addTriangle({model.indices[i], model.indices[i + 1], model.indices[i + 2]}, part.material);
    }
  }
  FF_CHECK(mesh->buildScene());

  ModelTracer tracer;
  tracer.mesh_ = mesh;
  for (const world::Vertex& vertex : model.vertices) {
    Bounds& bounds = tracer.bounds_;
    bounds = {std::min(bounds.bottom, vertex.position.y), std::max(bounds.top, vertex.position.y),
              std::max(bounds.radius, glm::length(xz(vertex.position)))};
  }
  return tracer;
}

std::optional<ModelHit> ModelTracer::trace(const ModelRay& ray) const {
  RTCRayHit query{.ray = embreeRay(ray), .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
  rtcIntersect1(mesh_->scene.get(), &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  return ModelHit{query.ray.tfar, query.hit.primID, {query.hit.u, query.hit.v}, isFromBehind(query.ray, query.hit)};
}

bool ModelTracer::blocks(const ModelRay& ray) const {
  RTCRay query = embreeRay(ray);
  rtcOccluded1(mesh_->scene.get(), &query);
  return query.tfar < 0;
}

ModelSurface ModelTracer::surfaceAt(const ModelHit& hit) const {
  const uvec3 corners = mesh_->corners[hit.triangle];
  const world::Vertex &a = mesh_->vertices[corners.x], &b = mesh_->vertices[corners.y], &c = mesh_->vertices[corners.z];
  const world::ModelMaterial& material = mesh_->materials[mesh_->materialOf[hit.triangle]];
  const vec2 uv = interpolate(a.uv, b.uv, c.uv, hit.weights);

  vec3 albedo =
      vec3(material.color) * interpolate(linearOf(a.color), linearOf(b.color), linearOf(c.color), hit.weights);
  if (material.colorImage >= 0) albedo *= sampleRepeating(mesh_->images[material.colorImage], uv, linearOf);

  const vec3 face = unitOr(glm::cross(b.position - a.position, c.position - a.position), {0, 1, 0});
  vec3 normal = unitOr(interpolate(a.normal, b.normal, c.normal, hit.weights), face);
  if (material.normalImage >= 0) {
    const vec3 mapped = 2.0f * vec3(sampleRepeating(mesh_->images[material.normalImage], uv, unitsOf)) - 1.0f;
    normal = applyNormalMap(normal, mapped, a, b, c);
  }
  const float side = hit.fromBehind ? -1 : 1;
  const vec4 finish = material.finishImage < 0 ? vec4(0, material.roughness, material.metal, 0)
                                               : sampleRepeating(mesh_->images[material.finishImage], uv, unitsOf);
  vec3 emission = material.emission;
  if (material.emissionImage >= 0) emission *= sampleRepeating(mesh_->images[material.emissionImage], uv, linearOf);
  return {albedo, side * normal, side * face, finish.g, material.translucency, finish.b, emission};
}

}  // namespace farfield::reference

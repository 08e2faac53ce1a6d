#include "impostor/gpu_model.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "gpu/compression/compression.h"
#include "gpu/image_decoder.h"
#include "gpu/paint.h"
#include "impostor/tile_choice.h"

namespace farfield::impostor {
namespace {

/// For each vertex, the ways that u and v grow on the triangles around it.
std::vector<glm::mat2x3> uvAxesOf(const world::Model& model) {
  std::vector<glm::mat2x3> axes(model.vertices.size(), glm::mat2x3(0));
  for (size_t i = 0; i + 2 < model.indices.size(); i += 3) {
    const auto corners = std::span(model.indices).subspan(i, 3);
    const auto &a = model.vertices[corners[0]], &b = model.vertices[corners[1]], &c = model.vertices[corners[2]];
    const vec2 toB = b.uv - a.uv, toC = c.uv - a.uv;
    const glm::mat2 adjugate = glm::sign(toB.x * toC.y - toB.y * toC.x) * glm::mat2(toC.y, -toB.y, -toC.x, toB.x);
    const glm::mat2x3 own = glm::mat2x3(b.position - a.position, c.position - a.position) * adjugate;
    for (const uint32_t corner : corners) axes[corner] += own;
  }
  return axes;
}

uint32_t packTangent(vec3 normal, const glm::mat2x3& uvAxes) {
  const vec3 flat = uvAxes[0] - normal * glm::dot(normal, uvAxes[0]);
  const vec3 tangent = flat / std::max(glm::length(flat), 1e-18f);
  // In glTF, green points up the image, against v.
  return glm::packSnorm4x8(vec4(tangent, -glm::sign(glm::dot(glm::cross(normal, tangent), uvAxes[1]))));
}

wgsl::ModelMaterial uniformOf(const world::ModelMaterial& material) {
  return {.color = material.color,
          .alphaCutoff = material.alphaCutoff,
          .roughness = material.roughness,
          .translucency = material.translucency,
          .emission = material.emission,
          .metal = material.metal};
}

gpu::Texture createModelImage(gpu::Device& device, WGPUTextureFormat format, uvec2 size, bool mipmapped = true) {
  return device.createTexture({.label = "model image",
                               .format = format,
                               .size = size,
                               .usage = WGPUTextureUsage_RenderAttachment,
                               .mips = mipmapped ? gpu::fullMipCount(size) : 1});
}

uint32_t halvingsToFit(uvec2 size, uint32_t maxPixels) {
  return std::bit_width((std::max(size.x, size.y) - 1) / maxPixels);
}

gpu::Texture withoutFinestMips(gpu::Commands& commands, const gpu::Texture& whole, uint32_t count) {
  if (count == 0) return whole;
  gpu::Texture rest = createModelImage(commands.device(), whole.format, gpu::regionSize(whole, {.mip = count}));
  for (uint32_t mip = 0; mip < rest.mips; ++mip) commands.copy(whole, {.mip = mip + count}, rest, {.mip = mip});
  return rest;
}

gpu::Texture colorMips(gpu::Commands& commands, const gpu::Texture& decoded, const gpu::Buffer& material,
                       bool mipmapped) {
  gpu::Texture colors = createModelImage(commands.device(), WGPUTextureFormat_RGBA8UnormSrgb, decoded.size, mipmapped);
  gpu::Scope scope;
  scope.set("decodedImage", decoded).set("imageMaterial", material);
  paint(commands, {"impostor/model_images.wgsl", "premultiply"}, scope, colors, {});
  if (colors.mips > 1) paint(commands, {"impostor/model_images.wgsl", "countCovered"}, scope, colors, {.mip = 1});
  fillMips(commands, colors, {.mip = 1}, colors.mips);
  return colors;
}

gpu::Texture plainMips(gpu::Commands& commands, const gpu::Texture& decoded) {
  gpu::Texture mips = createModelImage(commands.device(), WGPUTextureFormat_RGBA8Unorm, decoded.size);
  commands.copy(decoded, {}, mips, {});
  fillMips(commands, mips, {}, mips.mips);
  return mips;
}

/// A compressed copy of a whole chain of mips, if the device and its size allow one. `colors` come out straight.
gpu::Texture compacted(gpu::Commands& commands, const gpu::Texture& plain, bool colors) {
  gpu::Device& device = commands.device();
  const WGPUTextureFormat format = gpu::compactFormat(device, plain.format, plain.size);
  if (format == plain.format) return plain;
  gpu::Texture compact =
      device.createTexture({.label = "model image", .format = format, .size = plain.size, .mips = plain.mips});
  for (uint32_t mip = 0; mip < plain.mips; ++mip) {
    const gpu::Texture level = device.view(plain, {.mip = mip});
    if (colors) {
      const gpu::Texture straight = gpu::painted(commands, {"impostor/model_images.wgsl", "straighten"},
                                                 gpu::Scope().set("premultipliedMip", level), level.size);
      gpu::storeCompactly(commands, straight, compact, {.mip = mip}, {.shown = level, .alphaIsCoverage = true});
    } else {
      gpu::storeCompactly(commands, level, compact, {.mip = mip}, {.channels = {1, 1, 1, 0}});
    }
  }
  return compact;
}

}  // namespace

std::vector<wgsl::PackedModelVertex> packVertices(const world::Model& model) {
  const std::vector<glm::mat2x3> uvAxes = uvAxesOf(model);
  std::vector<wgsl::PackedModelVertex> packed;
  packed.reserve(model.vertices.size());
  for (const world::Vertex& vertex : model.vertices) {
    const uvec2 normal(octahedralFromDirection(vertex.normal + vec3(0, 1e-9f, 0)) * 2047.0f + 2048.5f);
    packed.push_back({.x = vertex.position.x,
                      .y = vertex.position.y,
                      .z = vertex.position.z,
                      .normalAndOcclusion = normal.x | normal.y << 12 | uint32_t(vertex.occlusion) << 24,
                      .u = vertex.uv.x,
                      .v = vertex.uv.y,
                      .color = std::bit_cast<uint32_t>(vertex.color),
                      .tangent = packTangent(vertex.normal, uvAxes[packed.size()])});
  }
  return packed;
}

GpuModel::GpuModel(gpu::Device& device, const world::Model& model, WithoutImages /*tag*/)
    : vertices_(device.createBuffer("model vertices", packVertices(model))),
      indices_(device.createBuffer("model indices", model.indices, WGPUBufferUsage_Index | WGPUBufferUsage_Storage)),
      vertexCount_(uint32_t(model.vertices.size())),
      vertexColors_(std::ranges::any_of(model.vertices, [](const auto& vertex) { return vertex.color != Rgba(255); })),
      lods_(model.lods) {
  const gpu::Sampler repeating = device.createSampler({.repeat = true});
  std::vector<vec4> rows;
  std::vector<uvec2> motions;
  for (const world::Motion& motion : model.motions) {
    motions.emplace_back(rows.size(), motion.rows.size() / 3 - 1);
    rows.insert(rows.end(), motion.rows.begin(), motion.rows.end());
  }
  if (!rows.empty()) motions_ = device.createBuffer("model motions", rows);
  for (const world::ModelMaterial& material : model.materials) {
    wgsl::ModelMaterial values = uniformOf(material);
    if (material.motion >= 0) values.motion = motions[size_t(material.motion)];
    materials_->push_back(
        {material, values, device.createBuffer("material", std::array{values}, WGPUBufferUsage_Uniform), repeating});
  }
}

GpuModel::GpuModel(gpu::Device& device, const world::Model& model, uint32_t maxImagePixels)
    : GpuModel(device, model, WithoutImages()) {
  for (size_t image = 0; image < model.images.size(); ++image) {
    const auto decoded = [=, &device, &materials = *materials_](const Result<gpu::Texture>& texture) {
      if (texture) return attach(device, materials, int(image), *texture, maxImagePixels, true);
      for (Material& material : materials) material.status = texture.error();
    };
    gpu::decodeImage(device, model.images[image], materials_, decoded);
  }
}

GpuModel::GpuModel(gpu::Device& device, const world::Model& model, std::span<const Image> images)
    : GpuModel(device, model, WithoutImages()) {
  for (size_t image = 0; image < images.size(); ++image) {
    const gpu::Texture texture = device.createTexture({.label = "decoded image", .size = uvec2(images[image].size)});
    device.write(texture, images[image].pixels);
    attach(device, *materials_, int(image), texture, kWholeImages, false);
  }
}

void GpuModel::attach(gpu::Device& device, std::span<Material> materials, int image, const gpu::Texture& texture,
                      uint32_t maxImagePixels, bool mipmapped) {
  gpu::Commands commands(device);
  const uint32_t halvings = halvingsToFit(texture.size, maxImagePixels);
  const vec2 size(gpu::regionSize(texture, {.mip = halvings}));
  const float octaves = 0.5f * std::log2(size.x * size.y);
  const bool compact = maxImagePixels != kWholeImages;
  // Materials that cut an image out alike share its mips.
  gpu::Texture colors, plain;
  float colorsCutoff = -1;
  for (Material& material : materials) {
    const world::ModelMaterial& source = material.source;
    if (source.colorImage == image) {
      material.values.imageOctaves.x = octaves;
      material.values.imageReduced = halvings > 0 ? 1 : 0;
      const float cutoff = source.alphaCutoff / std::max(source.color.a, 1e-6f);
      if (std::exchange(colorsCutoff, cutoff) != cutoff) {
        colors = withoutFinestMips(commands, colorMips(commands, texture, material.uniform, mipmapped), halvings);
        if (compact) colors = compacted(commands, colors, true);
      }
      material.colors = colors;
    }
    if (source.normalImage == image) material.values.imageOctaves.y = octaves;
    for (const auto& [index, map] : {std::pair{source.normalImage, &material.normals},
                                     {source.finishImage, &material.finishes},
                                     {source.emissionImage, &material.emissions}}) {
      if (index != image) continue;
      if (!plain) {
        plain = mipmapped ? withoutFinestMips(commands, plainMips(commands, texture), halvings) : texture;
        if (compact) plain = compacted(commands, plain, false);
      }
      *map = plain;
    }
    device.write(material.uniform, std::array{material.values});
  }
}

bool GpuModel::ready() const {
  return std::ranges::all_of(*materials_, [](const Material& material) {
    const world::ModelMaterial& source = material.source;
    return (source.colorImage < 0 || material.colors) && (source.normalImage < 0 || material.normals) &&
           (source.finishImage < 0 || material.finishes) && (source.emissionImage < 0 || material.emissions);
  });
}

Status GpuModel::status() const {
  for (const Material& material : *materials_) FF_CHECK(material.status);
  return {};
}

gpu::Scope GpuModel::scopeOf(uint32_t index) const {
  gpu::Scope scope;
  const Material& material = (*materials_)[index];
  scope.set("modelVertices", vertices_).set("modelMaterial", material.uniform).set("modelSampler", material.sampler);
  scope.set("modelColors", material.colors).define("MODEL_COLOR_IMAGE", bool(material.colors));
  scope.define("MODEL_STRAIGHT_COLORS", gpu::isCompressed(material.colors.format));
  scope.set("modelNormals", material.normals).define("MODEL_NORMAL_IMAGE", bool(material.normals));
  return scope.define("MODEL_CUT_OUT", cutOut(index)).define("MODEL_VERTEX_COLORS", vertexColors_);
}

gpu::Scope GpuModel::propScopeOf(uint32_t index) const {
  const Material& material = (*materials_)[index];
  gpu::Scope scope = scopeOf(index);
  scope.set("modelFinishes", material.finishes).define("MODEL_FINISH_IMAGE", bool(material.finishes));
  scope.set("modelEmissions", material.emissions).define("MODEL_EMISSION_IMAGE", bool(material.emissions));
  return scope.set("modelMotions", motions_).define("MODEL_MOVES", material.source.motion >= 0);
}

}  // namespace farfield::impostor

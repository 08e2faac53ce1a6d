#include "import/model/pieces.h"

#include <bit>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/hash.h"
#include "core/native/webp.h"

namespace farfield::import {
namespace {

constexpr uint32_t kNoVertex = UINT32_MAX;

/// For each index, the first one whose vertex begins with the same `bytes`.
std::vector<uint32_t> firstAlike(std::span<const world::Vertex> vertices, std::span<const uint32_t> indices,
                                 size_t bytes) {
  const auto keyOf = [&](uint32_t index) {
    return std::span(reinterpret_cast<const uint8_t*>(&vertices[index]), bytes);
  };
  std::vector<uint32_t> table(std::bit_ceil(2 * std::min(vertices.size(), indices.size()) + 1), kNoVertex);
  std::vector<uint32_t> known(vertices.size(), kNoVertex), alike;
  alike.reserve(indices.size());
  for (const uint32_t index : indices) {
    for (uint64_t probe = known[index] == kNoVertex ? hashBytes(keyOf(index)) : 0; known[index] == kNoVertex; ++probe) {
      uint32_t& slot = table[probe & (table.size() - 1)];
      if (slot == kNoVertex) slot = index;
      if (std::ranges::equal(keyOf(slot), keyOf(index))) known[index] = slot;
    }
    alike.push_back(known[index]);
  }
  return alike;
}

bool triangleHasHoles(const Cutouts& cutouts, uint32_t material, vec2 a, vec2 b, vec2 c) {
  constexpr int kSteps = 6;
  for (int i = 0; i < kSteps; ++i) {
    for (int j = 0; i + j < kSteps; ++j) {
      const vec2 weight = (vec2(i, j) + 1.0f / 3) / float(kSteps);
      if (cutouts.isHole(material, a + (b - a) * weight.x + (c - a) * weight.y)) return true;
    }
  }
  return false;
}

void measurePiece(Piece& piece, const world::Model& model, uint32_t material, const Cutouts& cutouts) {
  const bool cutOut = model.materials[material].alphaCutoff > 0;
  vec3 facing(0), moment(0);
  for (size_t i = 0; i < piece.indices.size(); i += 3) {
    const auto &a = model.vertices[piece.indices[i]], &b = model.vertices[piece.indices[i + 1]],
               &c = model.vertices[piece.indices[i + 2]];
    const vec3 areaNormal = glm::cross(b.position - a.position, c.position - a.position) / 2.0f;
    const float area = std::max(glm::length(areaNormal), 1e-20f);
    facing += areaNormal;
    moment += (a.position + b.position + c.position) * (area / 3);
    piece.area += area;
    piece.hasHoles = piece.hasHoles || (cutOut && triangleHasHoles(cutouts, material, a.uv, b.uv, c.uv));
  }
  piece.centre = moment / piece.area;
  piece.flatness = glm::length(facing) / piece.area;
  for (const uint32_t index : piece.indices) {
    piece.radius = std::max(piece.radius, glm::distance(model.vertices[index].position, piece.centre));
  }
}

}  // namespace

Result<Cutouts> Cutouts::of(const world::Model& model) {
  Cutouts cutouts;
  cutouts.materials_ = model.materials;
  cutouts.images_.resize(model.images.size());
  for (const world::ModelMaterial& material : model.materials) {
    const auto index = size_t(material.colorImage);
    if (material.alphaCutoff == 0 || material.colorImage < 0 || !cutouts.images_[index].pixels.empty()) continue;
    FF_TRY(cutouts.images_[index], decodeWebp(model.images[index]));
  }
  return cutouts;
}

ivec2 Cutouts::imageSize(uint32_t material) const {
  const world::ModelMaterial& look = materials_[material];
  return look.alphaCutoff > 0 && look.colorImage >= 0 ? images_[size_t(look.colorImage)].size : ivec2(0);
}

bool Cutouts::isHole(uint32_t material, vec2 uv) const {
  const world::ModelMaterial& look = materials_[material];
  if (look.alphaCutoff == 0 || look.colorImage < 0) return false;
  const Image& image = images_[size_t(look.colorImage)];
  const ivec2 texel = glm::clamp(ivec2(glm::fract(uv) * vec2(image.size)), ivec2(0), image.size - 1);
  return look.color.a * float(image.at(texel.x, texel.y).a) < 255 * look.alphaCutoff;
}

std::vector<Piece> piecesOf(const world::Model& model, const world::ModelPart& part, const Cutouts& cutouts) {
  const std::span indices(&model.indices[part.firstIndex], part.indexCount);
  // Seams in the texture or the normals split vertices, but not pieces.
  const std::vector<uint32_t> places = firstAlike(model.vertices, indices, sizeof(vec3));
  std::vector<uint32_t> parent(model.vertices.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto rootOf = [&](uint32_t place) {
    while (parent[place] != place) place = parent[place] = parent[parent[place]];
    return place;
  };
  for (size_t i = 0; i < places.size(); ++i) {
    const uint32_t root = rootOf(places[i / 3 * 3]);
    parent[rootOf(places[i])] = root;
  }

  std::vector<Piece> pieces;
  std::unordered_map<uint32_t, size_t> pieceOfRoot;
  for (size_t i = 0; i < indices.size(); ++i) {
    const auto [entry, isNew] = pieceOfRoot.try_emplace(rootOf(places[i]), pieces.size());
    if (isNew) pieces.emplace_back();
    pieces[entry->second].indices.push_back(indices[i]);
  }
  for (Piece& piece : pieces) measurePiece(piece, model, part.material, cutouts);
  return pieces;
}

Status separateWood(world::Model& model) {
  FF_TRY(const Cutouts cutouts, Cutouts::of(model));
  for (size_t i = 0, count = model.lods[0].parts.size(); i < count; ++i) {
    const world::ModelPart part = model.lods[0].parts[i];
    if (model.materials[part.material].translucency == 0) continue;
    std::vector<uint32_t> leaves, wood;
    for (const Piece& piece : piecesOf(model, part, cutouts)) {
      auto& list = piece.hasHoles || piece.flatness > 0.5f ? leaves : wood;
      list.insert(list.end(), piece.indices.begin(), piece.indices.end());
    }
    if (leaves.empty()) model.materials[part.material].translucency = 0;
    if (leaves.empty() || wood.empty()) continue;

    const auto leafCount = uint32_t(leaves.size());
    std::ranges::copy(wood, std::ranges::copy(leaves, &model.indices[part.firstIndex]).out);
    model.lods[0].parts[i].indexCount = leafCount;
    model.lods[0].parts.push_back(
        {uint32_t(model.materials.size()), part.firstIndex + leafCount, uint32_t(wood.size())});
    model.materials.push_back(model.materials[part.material]);
    model.materials.back().translucency = 0;
  }
  return {};
}

void addPart(world::Model& model, world::ModelLod& lod, uint32_t material, std::span<const uint32_t> indices) {
  if (indices.empty()) return;
  lod.parts.push_back({material, uint32_t(model.indices.size()), uint32_t(indices.size())});
  model.indices.insert(model.indices.end(), indices.begin(), indices.end());
}

void weld(world::Model& model) {
  // The padding at the end of a vertex must not be compared.
  model.indices = firstAlike(model.vertices, model.indices, offsetof(world::Vertex, occlusion) + 1);
  std::vector<uint32_t> moved(model.vertices.size(), kNoVertex);
  std::vector<world::Vertex> kept;
  for (uint32_t& index : model.indices) {
    if (moved[index] == kNoVertex) {
      moved[index] = uint32_t(kept.size());
      kept.push_back(model.vertices[index]);
    }
    index = moved[index];
  }
  model.vertices = std::move(kept);
}

}  // namespace farfield::import

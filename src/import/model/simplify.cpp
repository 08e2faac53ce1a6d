#include "import/model/simplify.h"

#include <algorithm>
#include <array>

#include "import/model/mesh_codecs.h"
#include "import/model/silhouette.h"
#include "import/model/stance.h"

namespace farfield::import {
namespace {

constexpr float kLodRatio = 0.46f;
constexpr size_t kUsualLods = 4, kMostLods = 8;
/// Levels past the usual ones are made until one is this small.
constexpr size_t kSmallEnough = 2500;
/// With fewer, a crown loses its shape.
constexpr size_t kFewestLeaves = 24;

/// One part of the full mesh, sorted into what can be thinned out and what must be collapsed.
struct SortedPart {
  uint32_t material = 0;
  std::vector<uint32_t> solid;
  std::vector<Piece> leaves;
};

SortedPart sortPart(const world::Model& model, const world::ModelPart& part, const Cutouts& cutouts, float radius,
                    ModelKind kind) {
  SortedPart sorted{part.material};
  std::vector<Piece> pieces = piecesOf(model, part, cutouts);
  const auto isLeaf = [&](const Piece& p) { return p.radius < 0.6f * radius && (p.hasHoles || p.flatness > 0.5f); };
  const bool leafy = kind == ModelKind::Plant && size_t(std::ranges::count_if(pieces, isLeaf)) >= kFewestLeaves;
  for (Piece& piece : pieces) {
    if (piece.hasHoles || (leafy && isLeaf(piece))) {
      sorted.leaves.push_back(std::move(piece));
    } else {
      sorted.solid.insert(sorted.solid.end(), piece.indices.begin(), piece.indices.end());
    }
  }
  return sorted;
}

Collapsed collapse(const world::Model& model, std::span<const uint32_t> indices, float share, Collapsing how) {
  if (indices.size() <= 6) return {{indices.begin(), indices.end()}};
  how.indexCount = std::max<size_t>(size_t(share * float(indices.size())), 6);
  return collapseEdges(model.vertices, indices, how);
}

/// A corner that has come to a wall from round its edge takes the wall's own normal.
void flattenStrays(std::vector<world::Vertex>& vertices, std::span<uint32_t> indices) {
  constexpr float kLeastCosine = 0.8f;
  for (size_t i = 0; i < indices.size(); i += 3) {
    const auto at = [&](size_t corner) { return vertices[indices[i + corner]].position; };
    const vec3 face = glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
    for (uint32_t& index : indices.subspan(i, 3)) {
      if (!(glm::dot(vertices[index].normal, face) < kLeastCosine)) continue;
      vertices.emplace_back(world::Vertex(vertices[index])).normal = face;
      index = uint32_t(vertices.size() - 1);
    }
  }
}

/// A leaf that stands in for its neighbours, whose area with its own is `areaRatio` times its own.
struct KeptLeaf {
  uint32_t material = 0;
  Piece piece;
  float areaRatio = 1;

  [[nodiscard]] float scale(float growth) const { return std::pow(areaRatio, growth / 2); }
};

/// The error of enlarged leaves, which a ragged outline hides: how far their rims move on average.
float swellingOf(std::span<const KeptLeaf> leaves, float growth) {
  float moved = 0;
  for (const KeptLeaf& leaf : leaves) moved += leaf.piece.radius * (leaf.scale(growth) - 1);
  return moved / float(leaves.size());
}

/// Splits the leaves into `count` compact groups and keeps the largest of each, so that no part of the crown goes bare.
void keepLargest(std::span<Piece> leaves, size_t count, uint32_t material, std::vector<KeptLeaf>& kept) {
  float area = 0;
  vec3 low(INFINITY), high(-INFINITY);
  for (const Piece& leaf : leaves) {
    area += leaf.area;
    low = glm::min(low, leaf.centre);
    high = glm::max(high, leaf.centre);
  }
  if (count == 1) {
    const Piece& largest = *std::ranges::max_element(leaves, {}, &Piece::area);
    kept.push_back({material, largest, area / largest.area});
    return;
  }
  const vec3 size = high - low;
  const int axis = size.x > std::max(size.y, size.z) ? 0 : 1 + int(size.z > size.y);
  const size_t middle = leaves.size() * (count / 2) / count;
  std::ranges::nth_element(leaves, leaves.begin() + std::ptrdiff_t(middle), {},
                           [&](const Piece& leaf) { return leaf.centre[axis]; });
  keepLargest(leaves.first(middle), count / 2, material, kept);
  keepLargest(leaves.subspan(middle), count - count / 2, material, kept);
}

/// Makes simpler meshes from one full mesh.
class Simplifier {
 public:
  Simplifier(const world::Model& full, const Cutouts& cutouts, ModelKind kind)
      : kind_(kind),
        full_(&full),
        cutouts_(&cutouts),
        size_(measureModel(full)),
        radius_(std::hypot(size_.radius, size_.height / 2)),
        outline_(silhouettesOf(full)) {
    for (const world::ModelPart& part : full.lods[0].parts)
      parts_.push_back(sortPart(full, part, cutouts, radius_, kind));
  }

  /// A mesh of one level, without materials, with about `share` of the triangles.
  [[nodiscard]] world::Model simplified(float share) const {
    // A trunk is worth keeping even if the share is then missed.
    const float tolerance = 0.02f * radius_ / std::sqrt(std::max(share, 0.05f));
    world::Model solids{.vertices = full_->vertices, .lods = {{}}};
    std::vector<KeptLeaf> leaves;
    float solidError = 0;
    for (const SortedPart& part : parts_) {
      Collapsed solid = collapseSolid(part.solid, share, tolerance);
      if (kind_ == ModelKind::Prop) flattenStrays(solids.vertices, solid.indices);
      addPart(solids, solids.lods[0], part.material, solid.indices);
      solidError = std::max(solidError, solid.error);
      thinOut(part, share, leaves);
    }
    if (!solids.indices.empty()) weld(solids);

    const float growth = leaves.empty() ? 0 : growthThatKeepsCoverage(solids, leaves);
    world::Model mesh = withLeaves(solids, leaves, growth);
    // Among leaves, a lost twig does not show as its length.
    mesh.lods[0].error =
        std::max(outline_.distanceTo(silhouettesOf(mesh)), leaves.empty() ? solidError : swellingOf(leaves, growth));
    return mesh;
  }

 private:
  [[nodiscard]] Silhouettes silhouettesOf(const world::Model& mesh) const {
    return {mesh, mesh.lods[0], *cutouts_, vec3(0, size_.height / 2, 0), radius_};
  }

  [[nodiscard]] Collapsed collapseSolid(std::span<const uint32_t> indices, float share, float tolerance) const {
    // Many props take their colours from a palette.
    const float uvWeight = kind_ == ModelKind::Prop ? 1 : 0;
    Collapsed result = collapse(*full_, indices, share, {.tolerance = tolerance, .uvWeight = uvWeight, .prune = true});
    if (float(result.indices.size()) < 1.5f * share * float(indices.size())) return result;
    // Flat shading and many seams stop the careful way.
    return collapse(*full_, indices, share,
                    {.tolerance = tolerance, .uvWeight = uvWeight, .prune = true, .permissive = true});
  }

  void thinOut(const SortedPart& part, float share, std::vector<KeptLeaf>& kept) const {
    std::vector<Piece> leaves = part.leaves;
    float before = 0, after = 0;
    for (Piece& leaf : leaves) {
      before += float(leaf.indices.size());
      // Flattening a bent card costs less than losing it.
      const float tolerance = leaf.radius * 0.06f / std::sqrt(std::max(share, 0.1f));
      Collapsed flatter = collapse(*full_, leaf.indices, share,
                                   {.tolerance = tolerance, .uvWeight = 1, .permissive = true, .sparse = true});
      if (!flatter.indices.empty()) leaf.indices = std::move(flatter.indices);
      after += float(leaf.indices.size());
    }
    if (leaves.empty()) return;
    const auto count = size_t(float(leaves.size()) * share * before / after);
    keepLargest(leaves, std::min(std::max(count, kFewestLeaves), leaves.size()), part.material, kept);
  }

  /// With a `growth` of one, the leaves have the area that all of them had. They stay within the full mesh's bounds.
  [[nodiscard]] world::Model withLeaves(world::Model mesh, std::span<const KeptLeaf> leaves, float growth) const {
    std::vector<std::vector<uint32_t>> indices(full_->materials.size());
    for (const KeptLeaf& leaf : leaves) {
      const float scale = leaf.scale(growth);
      for (const uint32_t index : leaf.piece.indices) {
        indices[leaf.material].push_back(uint32_t(mesh.vertices.size()));
        vec3& p = mesh.vertices.emplace_back(full_->vertices[index]).position;
        p += (p - leaf.piece.centre) * (scale - 1);
        const float inward = size_.radius / std::max(glm::length(xz(p)), size_.radius);
        p = {p.x * inward, std::min(p.y, size_.height), p.z * inward};
      }
    }
    for (uint32_t i = 0; i < indices.size(); ++i) addPart(mesh, mesh.lods[0], i, indices[i]);
    return mesh;
  }

  [[nodiscard]] float growthThatKeepsCoverage(const world::Model& solids, std::span<const KeptLeaf> leaves) const {
    float low = 0, high = 2;
    for (int step = 0; step < 7; ++step) {
      const float middle = (low + high) / 2;
      (silhouettesOf(withLeaves(solids, leaves, middle)).area() < outline_.area() ? low : high) = middle;
    }
    return (low + high) / 2;
  }

  ModelKind kind_;
  const world::Model* full_;
  const Cutouts* cutouts_;
  ModelSize size_;
  float radius_;
  Silhouettes outline_;
  std::vector<SortedPart> parts_;
};

/// Appends the one level of `mesh`, with one part for each material.
void appendLod(world::Model& model, world::Model mesh) {
  weld(mesh);
  const float least = model.lods.empty() ? 0 : model.lods.back().error;
  world::ModelLod& lod = model.lods.emplace_back(std::max(mesh.lods[0].error, least));
  for (uint32_t material = 0; material < model.materials.size(); ++material) {
    std::vector<uint32_t> indices;
    for (const world::ModelPart& part : mesh.lods[0].parts) {
      if (part.material == material)
        std::copy_n(&mesh.indices[part.firstIndex], part.indexCount, back_inserter(indices));
    }
    orderForVertexCache(indices, mesh.vertices.size());
    for (uint32_t& index : indices) index += uint32_t(model.vertices.size());
    addPart(model, lod, material, indices);
  }
  model.vertices.insert(model.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
}

}  // namespace

size_t triangleCount(const world::ModelLod& lod) {
  size_t count = 0;
  for (const world::ModelPart& part : lod.parts) count += part.indexCount / 3;
  return count;
}

Status addLods(world::Model& model, ModelKind kind) {
  FF_TRY(const Cutouts cutouts, Cutouts::of(model));
  if (const size_t count = triangleCount(model.lods[0]); count > kMaxStoredTriangles) {
    world::Model mesh = Simplifier(model, cutouts, kind).simplified(float(kMaxStoredTriangles) / float(count));
    if (mesh.indices.empty()) return fail("nothing is left of it when it is simplified. Export a simpler model.");
    weld(mesh);
    model = {std::move(mesh.vertices),
             std::move(mesh.indices),
             {{0, mesh.lods[0].parts}},
             model.materials,
             model.images,
             model.motions,
             model.period};
  }

  const Simplifier simplifier(model, cutouts, kind);
  world::Model result{
      .materials = model.materials, .images = model.images, .motions = model.motions, .period = model.period};
  appendLod(result, model);
  for (size_t level = 1; level < kMostLods; ++level) {
    const size_t last = triangleCount(result.lods.back());
    if (level >= kUsualLods && last <= kSmallEnough) break;
    world::Model mesh = simplifier.simplified(std::pow(kLodRatio, float(level)));
    const size_t count = triangleCount(mesh.lods[0]);
    if (count > 0 && count < last * 4 / 5) appendLod(result, std::move(mesh));
  }
  weld(result);
  model = std::move(result);
  return {};
}

}  // namespace farfield::import

#include "reference/trace/tree_tracer.h"

#include <algorithm>

namespace farfield::reference {
namespace {

/// Takes +Z towards +X.
mat3 turnOf(const world::Tree& tree) {
  const float cosine = std::cos(tree.yaw), sine = std::sin(tree.yaw);
  return {tree.leaned({cosine, 0, -sine}), tree.leaned({0, 1, 0}), tree.leaned({sine, 0, cosine})};
}

/// It starts where the span does, so that floats are enough however far the tree is from the eye.
ModelRay inModel(const world::Tree& tree, const Ray& ray, Span span) {
  const mat3 modelFromWorld = glm::transpose(turnOf(tree)) / tree.scale;
  return {.origin = modelFromWorld * vec3(ray.at(span.from) - tree.origin()),
          .direction = modelFromWorld * vec3(ray.directionAt(span.from)),
          .to = float(span.to - span.from)};
}

ModelTracer::Bounds anyWayUp(ModelTracer::Bounds bounds) {
  bounds.top = bounds.radius = std::hypot(bounds.radius, std::max(bounds.top, -bounds.bottom));
  bounds.bottom = -bounds.top;
  return bounds;
}

/// The part of the span inside the tree's bounding cylinder.
Span withinBounds(const world::Tree& tree, const ModelTracer::Bounds& upright, const Ray& ray, Span span) {
  const auto bounds = tree.lean == vec2(0) ? upright : anyWayUp(upright);
  constexpr double kSlack = 0.01;
  const dvec3 start = ray.at(span.from) - tree.origin(), direction = ray.directionAt(span.from);
  Span inside = Span{0, span.to - span.from}.where(start.y, direction.y, bounds.bottom * tree.scale - kSlack,
                                                   bounds.top * tree.scale + kSlack);
  if (const double level = glm::dot(xz(direction), xz(direction)); level > 1e-12) {
    const double nearest = -glm::dot(xz(start), xz(direction)) / level;
    const dvec2 miss = xz(start) + nearest * xz(direction);
    const double radius = bounds.radius * tree.scale + kSlack;
    const double halfChord = std::sqrt(std::max(radius * radius - glm::dot(miss, miss), 0.0) / level);
    inside = {std::max(inside.from, nearest - halfChord), std::min(inside.to, nearest + halfChord)};
  }
  return {span.from + inside.from, span.from + inside.to};
}

Woods::Storey storeyOf(const world::Manifest& manifest, const std::vector<ModelTracer>& models,
                       const std::vector<uint32_t>& members, double spacing) {
  Cover cover;
  for (const uint32_t member : members) {
    const bool mayLean =
        manifest.species[member].lies || (manifest.species[member].isRock() && !manifest.edits.packs.empty());
    const auto bounds = mayLean ? anyWayUp(models[member].bounds()) : models[member].bounds();
    const double scale = std::max(manifest.species[member].scale.y, manifest.edits.largestScale) * 1.01;
    cover = {std::max(cover.above, bounds.top * scale), std::max(cover.below, -bounds.bottom * scale),
             std::max(cover.sideways, bounds.radius * scale)};
  }
  // Wide enough that most of a block's trees are its own, and small enough to test them all for each ray.
  return {.cover = cover, .blockWidth = std::max(9 * spacing, 4 * cover.sideways)};
}

}  // namespace

Result<Woods> Woods::of(const stream::SiteFolder& site) {
  const world::Manifest& manifest = site.manifest();
  Woods woods;
  std::vector<uint32_t> listed;
  for (const world::Species& species : manifest.species) {
    if (species.listed) listed.push_back(uint32_t(woods.models.size()));
    FF_TRY(const Bytes file, site.read(species.model));
    const auto model = world::decodeModel(file);
    if (!model) return model.error().in(species.model.name());
    FF_TRY(woods.models.emplace_back(), ModelTracer::of(*model));
  }
  for (const world::Stand& stand : world::standsOf(manifest)) {
    if (stand.onlySown && manifest.edits.packs.empty()) continue;
    woods.storeys.push_back(storeyOf(manifest, woods.models, stand.species, stand.spacing));
    woods.storeys.back().stand = stand;
  }
  constexpr double kUsualSpacing = 6;
  if (!listed.empty()) woods.storeys.push_back(storeyOf(manifest, woods.models, listed, kUsualSpacing));
  return woods;
}

TreeTracer::TreeTracer(const Woods& woods, stream::SiteFolder& site, GroundIndex& index)
    : woods_(woods), site_(site), surface_(site.surface()), index_(index), blocks_(woods.storeys.size()) {}

const TreeTracer::Block& TreeTracer::blockOf(size_t storey, const GroundIndex::Node& node) {
  const auto [entry, isNew] = blocks_[storey].try_emplace(&node);
  Block& block = entry->second;
  if (!isNew) return block;

  const auto& [stand, cover, blockWidth] = woods_.storeys[storey];
  const Region reach{node.region.low - cover.sideways, node.region.high + cover.sideways};
  std::vector<world::Tree> trees;
  // Placing fails only on a damaged file, which the site reports.
  if (stand) {
    world::placeTrees(site_.manifest(), *stand, surface_, stand->cellAt(reach.low), stand->cellAt(reach.high) + 1, 0,
                      trees);
  } else {
    world::addListedTrees(site_.manifest(), surface_, site_, reach, trees);
  }
  std::erase_if(trees, [&](const world::Tree& tree) { return !reach.contains(xz(tree.position)); });
  block.trees.assign(trees.begin(), trees.end());
  block.discs.reserve(trees.size());
  for (const world::Tree& tree : trees) {
    const ModelTracer::Bounds& upright = woods_.models[tree.species].bounds();
    block.discs.emplace_back(xz(tree.position) - node.region.low,
                             (tree.lean == vec2(0) ? upright : anyWayUp(upright)).radius * tree.scale);
  }
  bytes_ += 2 * sizeof(Block) + trees.size() * (sizeof(world::Tree) + sizeof(vec3));
  return block;
}

bool TreeTracer::walk(size_t storey, const Ray& ray, const auto& visit) {
  const Woods::Storey& shape = woods_.storeys[storey];
  const vec2 level = xz(ray.direction);
  const vec2 across = level == vec2(0) ? vec2(1, 0) : glm::normalize(vec2(-level.y, level.x));
  const auto isBlock = [&](const GroundIndex::Node& node, Span) { return node.width() <= shape.blockWidth; };
  return index_.walk(ray, shape.cover, isBlock, [&](const GroundIndex::Node& node, Span span) {
    const Block& block = blockOf(storey, node);
    const auto line = float(glm::dot(dvec2(across), xz(ray.at(span.from)) - node.region.low));
    crossings_.clear();
    for (size_t i = 0; i < block.discs.size(); ++i) {
      const vec3 disc = block.discs[i];
      if (std::abs(across.x * disc.x + across.y * disc.y - line) > disc.z) continue;
      const world::Tree& tree = block.trees[i];
      const Span inside = withinBounds(tree, woods_.models[tree.species].bounds(), ray, span);
      if (!inside.empty()) crossings_.push_back({inside, &tree});
    }
    std::ranges::sort(crossings_, {}, [](const Crossing& crossing) { return crossing.span.from; });
    return visit(crossings_);
  });
}

std::optional<TreeHit> TreeTracer::trace(Ray ray) {
  std::optional<TreeHit> nearest;
  for (size_t storey = 0; storey < blocks_.size(); ++storey) {
    walk(storey, ray, [&](const std::vector<Crossing>& crossings) {
      bool found = false;
      for (auto [span, tree] : crossings) {
        span.to = std::min(span.to, ray.span.to);
        if (span.empty()) break;
        if (const auto hit = woods_.models[tree->species].trace(inModel(*tree, ray, span))) {
          nearest = {span.from + hit->distance, *tree, *hit};
          ray.span.to = nearest->distance;
          found = true;
        }
      }
      return found;
    });
  }
  return nearest;
}

bool TreeTracer::blocks(const Ray& ray, const world::Tree* except) {
  const auto stops = [&](const Crossing& crossing) {
    const world::Tree& tree = *crossing.tree;
    if (except && tree.position == except->position && tree.species == except->species) return false;
    return woods_.models[tree.species].blocks(inModel(tree, ray, crossing.span));
  };
  for (size_t storey = 0; storey < blocks_.size(); ++storey) {
    if (walk(storey, ray, [&](const auto& crossings) { return std::ranges::any_of(crossings, stops); })) return true;
  }
  return false;
}

bool TreeTracer::blocks(const world::Tree& tree, const Ray& ray) const {
  return woods_.models[tree.species].blocks(inModel(tree, ray, ray.span));
}

ModelSurface TreeTracer::surfaceAt(const TreeHit& hit) const {
  ModelSurface surface = woods_.models[hit.tree.species].surfaceAt(hit.onModel);
  surface.albedo *= site_.manifest().species[hit.tree.species].tintOf(hit.tree.tint);
  const mat3 turn = turnOf(hit.tree);
  surface.normal = turn * surface.normal;
  surface.faceNormal = turn * surface.faceNormal;
  return surface;
}

}  // namespace farfield::reference

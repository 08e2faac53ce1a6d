#pragma once

#include <unordered_map>

#include "reference/model/model_tracer.h"
#include "reference/trace/ground_index.h"
#include "stream/native/site_folder.h"
#include "world/stand.h"

namespace farfield::reference {

/// What all threads share of a site's trees.
struct Woods {
  /// Trees of one spacing, or those of the lists. Grass and oaks are far too different to share blocks.
  struct Storey {
    std::optional<world::Stand> stand;
    Cover cover;
    double blockWidth = 0;
  };

  static Result<Woods> of(const stream::SiteFolder& site);

  /// For each species.
  std::vector<ModelTracer> models;
  std::vector<Storey> storeys;
};

struct TreeHit {
  double distance = 0;
  world::Tree tree;
  ModelHit onModel;
};

/// Traces every tree as its full mesh. Trees are placed a block at a time, as rays reach them. For one thread.
class TreeTracer {
 public:
  TreeTracer(const Woods& woods, stream::SiteFolder& site, GroundIndex& index);

  std::optional<TreeHit> trace(Ray ray);
  /// Whether any tree other than `except` is in the way.
  bool blocks(const Ray& ray, const world::Tree* except = nullptr);
  /// Whether this one tree is.
  [[nodiscard]] bool blocks(const world::Tree& tree, const Ray& ray) const;

  /// With the tree's tint, and normals in the world's axes.
  [[nodiscard]] ModelSurface surfaceAt(const TreeHit& hit) const;

  [[nodiscard]] size_t bytes() const { return bytes_; }

 private:
  /// The trees that reach into a node.
  struct Block {
    /// For each tree: its trunk, from the node's corner, and its radius.
    std::vector<vec3> discs;
    std::vector<world::Tree> trees;
  };
  struct Crossing {
    Span span;
    const world::Tree* tree;
  };

  const Block& blockOf(size_t storey, const GroundIndex::Node& node);
  /// Calls `visit` block after block, with the trees whose bounds the ray crosses there, nearest first, until it is
  /// true.
  bool walk(size_t storey, const Ray& ray, const auto& visit);

  const Woods& woods_;
  stream::SiteFolder& site_;
  world::Surface surface_;
  GroundIndex& index_;
  std::vector<std::unordered_map<const GroundIndex::Node*, Block>> blocks_;
  std::vector<Crossing> crossings_;
  size_t bytes_ = 0;
};

}  // namespace farfield::reference

#include "editor/volumes/mesher.h"

#include <algorithm>
#include <map>
#include <utility>

#include "editor/volumes/cubes.h"

namespace farfield::editor {
namespace {

using world::kEditTileCells, world::kUnitsPerCell;

/// The field is sampled in the blocks of cells that a wall may pass through. A slab is one layer of those.
constexpr int kBlock = 4, kBlocks = kEditTileCells / kBlock, kNodes = kEditTileCells + 1;
constexpr size_t kLayerNodes = size_t(kNodes) * kNodes, kSlabNodes = kLayerNodes * (kBlock + 1);
constexpr Box kTileBlocks{ivec2(0), ivec2(kBlocks)};

size_t columnOf(ivec2 node) { return size_t(node.y) * kNodes + size_t(node.x); }
size_t blockOf(ivec2 block) { return size_t(block.y) * kBlocks + size_t(block.x); }
ivec3 cornerOf(int corner) { return {corner & 1, corner >> 1 & 1, corner >> 2}; }
bool has(const world::CellRows& rows, ivec2 cell) { return (rows[size_t(cell.y)] >> cell.x & 1U) != 0; }

class Mesher {
 public:
  Mesher(const world::EditGrid& grid, ivec2 tile, RockField& field, Land& land, uint8_t rock)
      : field_(field),
        origin_(grid.origin.x, 0, grid.origin.y),
        cell_(world::unitOfVolumes(grid) * double(kUnitsPerCell)),
        corner_(tile.x * kEditTileCells, 0, tile.y * kEditTileCells),
        band_(kBandCells * float(cell_.y)),
        rock_(rock) {
    opening_.tile = tile;
    survey(land);
  }

  [[nodiscard]] bool isBuried(std::span<const Stretch> stretches) const {
    double top = -INFINITY;
    for (const Stretch& stretch : stretches) top = std::max(top, heightsOf(stretch).y);
    const auto keepsClear = [&](const Column& column) {
      return (column.height - top) * column.normal.y > 2 * (kFieldReach + kSofteningReach);
    };
    return std::ranges::all_of(columns_, keepsClear);
  }

  world::VolumeParts mesh(std::span<const Stretch> stretches, Sampled& sampled) {
    earlier_ = std::exchange(sampled, {});
    firstNew_ = stretches.data() + earlier_.stretches;
    vertices_.reserve(earlier_.vertices.size());
    for (const Stretch& stretch : stretches) {
      const dvec2 heights = heightsOf(stretch) + dvec2(-kFieldReach, kFieldReach);
      for (int slab = slabAt(heights.x); slab <= slabAt(heights.y); ++slab) slabs_[slab].stretches.push_back(&stretch);
    }
    for (auto& [number, slab] : slabs_) kTileBlocks.forEach([&](ivec2 block) { explore(number, slab, block); });
    kTileBlocks.forEach([&](ivec2 block) { addCutGround(block); });
    for (auto& [number, slab] : slabs_) march(number, slab);
    if (daylight_ > 0) opening_.middle = daylightSum_ / daylight_;
    for (int axis = 0; axis < 3; ++axis)
      opening_.area[axis] = float(world::snapped(opening_.area[axis], world::kDepthStep));
    parts_.openings.push_back(opening_);
    sampled = {.stretches = stretches.size(), .vertices = std::move(vertices_)};
    for (auto& [number, slab] : slabs_) sampled.values[number] = std::move(slab.values);
    return std::move(parts_);
  }

 private:
  struct Column {
    double height = 0;
    vec3 normal{0};
  };
  struct Slab {
    Stretches stretches;
    /// Of the blocks that are sampled, by their numbers.
    std::map<size_t, Stretches> blocks;
    /// Not a number where there is no sample.
    std::vector<float> values;
  };

  static dvec2 heightsOf(const Stretch& stretch) {
    const double reach = stretch.carving->reach();
    return stretch.start.y + dvec2(std::min(stretch.way.y, 0.0f) - reach, std::max(stretch.way.y, 0.0f) + reach);
  }
  [[nodiscard]] int slabAt(double height) const { return int(std::floor(height / (kBlock * cell_.y))); }
  [[nodiscard]] dvec3 positionOf(dvec3 node) const { return origin_ + (dvec3(corner_) + node) * cell_; }
  static size_t indexOf(int slab, ivec3 node) {
    return size_t(node.y - kBlock * slab) * kLayerNodes + columnOf(xz(node));
  }
  [[nodiscard]] float groundAt(ivec3 node) const {
    const Column& column = columns_[columnOf(xz(node))];
    return float(node.y * cell_.y - column.height) * column.normal.y;
  }
  [[nodiscard]] float banded(float value) const { return std::clamp(value, -band_, band_); }

  void survey(Land& land) {
    constexpr int kSide = kNodes + 2;
    std::array<double, size_t(kSide) * kSide> heights{};
    const auto at = [&](ivec2 node) -> double& { return heights[size_t(node.y + 1) * kSide + size_t(node.x + 1)]; };
    const Box nodes{ivec2(0), ivec2(kNodes)};
    nodes.grown(1).forEach(
        [&](ivec2 node) { at(node) = land.height(xz(positionOf({node.x, 0, node.y})), 0, Land::Stage::Roads); });
    nodes.forEach([&](ivec2 node) {
      const dvec3 up((at(node - ivec2(1, 0)) - at(node + ivec2(1, 0))) / cell_.x, 2,
                     (at(node - ivec2(0, 1)) - at(node + ivec2(0, 1))) / cell_.z);
      columns_[columnOf(node)] = {at(node), glm::normalize(up)};
    });
  }

  void explore(int number, Slab& slab, ivec2 block) {
    const ivec3 first = kBlock * ivec3(block.x, number, block.y);
    vec2 ground(INFINITY, -INFINITY);
    Box{xz(first), xz(first) + kBlock + 1}.forEach([&](ivec2 at) {
      ground = {std::min(ground.x, groundAt({at.x, first.y, at.y})),
                std::max(ground.y, groundAt({at.x, first.y + kBlock, at.y}))};
    });
    const auto radius = float(glm::length(cell_) * kBlock / 2);
    auto [stretches, range, carved] =
        field_.narrowed(slab.stretches, positionOf(dvec3(first) + kBlock / 2.0), radius, ground, band_);
    const bool atGround = ground.x < 0 && ground.y >= 0;
    if (!carved || (!atGround && (range.x >= 0 || range.y < 0))) return;
    sample(number, slab, block, std::move(stretches));
    if (atGround) forEachCube(first, [&](ivec3 cube) { markCut(number, slab, cube); });
  }

  static void forEachCube(ivec3 first, auto&& visit, int side = kBlock) {
    for (int y = first.y; y < first.y + side; ++y)
      Box{xz(first), xz(first) + side}.forEach([&](ivec2 at) { visit(ivec3(at.x, y, at.y)); });
  }

  /// Those of a block's stretches that `earlier_` lacks. Nothing if they cannot be applied to its values alone, which
  /// is when a dig must know whether rock was added before it.
  [[nodiscard]] std::optional<std::span<const Stretch* const>> newAmong(const Stretches& stretches) const {
    const std::span added(std::ranges::lower_bound(stretches, firstNew_), stretches.end());
    const auto adds = [](const Stretch* stretch) {
      return stretch->carving->manner.kind == Carving::Kind::Fill ||
             stretch->carving->manner.kind == Carving::Kind::Soften;
    };
    if (!added.empty() && added[0]->carving->manner.kind == Carving::Kind::Dig && std::ranges::any_of(stretches, adds))
      return std::nullopt;
    return added;
  }

  void sample(int number, Slab& slab, ivec2 block, Stretches stretches) {
    slab.values.resize(kSlabNodes, NAN);
    const auto added = newAmong(stretches);
    const std::vector<float>& earlier = earlier_.values[number];
    // Digging cannot change what is as open as can be, nor filling what is as solid.
    const float spent =
        added && !added->empty() && added->front()->carving->manner.kind == Carving::Kind::Dig ? band_ : -band_;
    const auto take = [&](ivec3 node) {
      float& value = slab.values[indexOf(number, node)];
      if (!std::isnan(value)) return;
      if (added && !earlier.empty()) value = earlier[indexOf(number, node)];
      if (std::isnan(value)) {
        value = banded(field_.at(positionOf(node), groundAt(node), stretches));
      } else if (!added->empty() && value != spent) {
        value = banded(field_.carvedOn(value, positionOf(node), groundAt(node), *added));
      }
    };
    forEachCube(kBlock * ivec3(block.x, number, block.y), take, kBlock + 1);
    slab.blocks[blockOf(block)] = std::move(stretches);
  }

  [[nodiscard]] bool holdsGround(ivec3 cube) const {
    const Column* north = &columns_[columnOf(xz(cube))];
    const auto [low, high] =
        std::minmax({north[0].height, north[1].height, north[kNodes].height, north[kNodes + 1].height});
    return cube.y * cell_.y < high && (cube.y + 1) * cell_.y >= low;
  }

  /// If the ground's surface passes through a cube that has been changed, the height field loses that cell.
  void markCut(int number, const Slab& slab, ivec3 cube) {
    if (!holdsGround(cube)) return;
    for (int corner = 0; corner < 8; ++corner) {
      const ivec3 node = cube + cornerOf(corner);
      if (slab.values[indexOf(number, node)] != banded(groundAt(node))) opening_.cut[size_t(cube.z)] |= 1U << cube.x;
    }
    const Column& column = columns_[columnOf(xz(cube))];
    const double share = column.height / cell_.y - cube.y;
    if (share < 0 || share >= 1) return;
    const float* below = &slab.values[indexOf(number, cube)];
    if (glm::mix(below[0], below[kLayerNodes], float(share)) < band_ / 8) return;
    const double area = cell_.x * cell_.z / column.normal.y;
    opening_.area += column.normal * float(area);
    daylightSum_ += dvec3(cube) * (kUnitsPerCell * area);
    daylight_ += area;
  }

  /// Samples the rest of the ground in the cells that are cut.
  void addCutGround(ivec2 block) {
    dvec2 heights(INFINITY, -INFINITY);
    Box{kBlock * block, kBlock * (block + 1)}.forEach([&](ivec2 cell) {
      for (int corner = 0; corner < 4 && has(opening_.cut, cell); ++corner) {
        const double height = columns_[columnOf(cell + ivec2(corner & 1, corner >> 1))].height;
        heights = {std::min(heights.x, height), std::max(heights.y, height)};
      }
    });
    if (heights.x > heights.y) return;
    for (int number = slabAt(heights.x - cell_.y); number <= slabAt(heights.y); ++number) {
      Slab& slab = slabs_[number];
      if (!slab.blocks.contains(blockOf(block))) sample(number, slab, block, slab.stretches);
    }
  }

  void march(int number, const Slab& slab) {
    if (slab.blocks.empty()) return;
    // The top of one slab is the bottom of the next.
    const std::span top = std::span(vertexOfEdge_).last(3 * kLayerNodes);
    if (marched_ == number - 1) std::ranges::copy(top, vertexOfEdge_.begin());
    std::fill(vertexOfEdge_.begin() + ptrdiff_t(marched_ == number - 1 ? top.size() : 0), vertexOfEdge_.end(), 0);
    marched_ = number;
    for (const auto& [block, stretches] : slab.blocks) {
      added_ = newAmong(stretches);
      forEachCube(kBlock * ivec3(int(block) % kBlocks, number, int(block) / kBlocks), [&](ivec3 cube) {
        const auto solidIn = [](const float* row) { return unsigned(row[0] < 0) | unsigned(row[1] < 0) << 1; };
        const float* first = &slab.values[indexOf(number, cube)];
        const unsigned solid = solidIn(first) | solidIn(first + kLayerNodes) << 2 | solidIn(first + kNodes) << 4 |
                               solidIn(first + kLayerNodes + kNodes) << 6;
        if (solid == 0 || solid == 255) return;
        if (holdsGround(cube)) {
          if (!has(opening_.cut, xz(cube))) return;
        } else if (groundAt(cube) > 0) {
          opening_.overhung[size_t(cube.z)] |= 1U << cube.x;
        }
        for (const uint8_t edge : trianglesOfCube(uint8_t(solid))) {
          const ivec3 node = cube + cornerOf(edge / 3);
          uint32_t& known = vertexOfEdge_[3 * indexOf(number, node) + edge % 3];
          if (known == 0) known = addVertex(number, slab, node, edge % 3, stretches);
          parts_.triangles.push_back(known - 1);
        }
      });
    }
  }

  /// Gives one more than its index.
  uint32_t addVertex(int number, const Slab& slab, ivec3 node, int axis, const Stretches& stretches) {
    const ivec3 way = cornerOf(1 << axis);
    const float from = slab.values[indexOf(number, node)], to = slab.values[indexOf(number, node + way)];
    // No two vertices may coincide.
    const int units = std::clamp(int(std::lround(from / (from - to) * kUnitsPerCell)), 1, kUnitsPerCell - 1);
    world::WallVertex vertex{node * kUnitsPerCell + way * units};
    const dvec3 point = positionOf(dvec3(vertex.at) / double(kUnitsPerCell));
    const vec2 grounds(groundAt(node), groundAt(node + way));
    const float ground = glm::mix(grounds.x, grounds.y, float(units) / kUnitsPerCell);
    vec3 normal = columns_[columnOf(xz(node))].normal;
    if (from == banded(grounds.x) && to == banded(grounds.y)) {
      vertex.lining = wgsl::kGroundLining;
    } else {
      const int64_t edge = 3 * (int64_t(node.y) * int64_t(kLayerNodes) + int64_t(columnOf(xz(node)))) + axis;
      const std::optional<uint8_t> lining = probe(edge, units, point, ground, stretches, normal);
      const bool shallow = std::abs(ground) < band_ / 16;
      vertex.lining = shallow ? wgsl::kGroundLining : lining.value_or(ground > -band_ ? wgsl::kRuledLining : rock_);
    }
    vertex.normal = glm::round(normal * 127.0f);
    parts_.vertices.push_back(vertex);
    return uint32_t(parts_.vertices.size());
  }

  /// Gives the lining at a vertex, and makes `normal`, which is the ground's, that of the wall.
  std::optional<uint8_t> probe(int64_t edge, int units, dvec3 point, float ground, const Stretches& stretches,
                               vec3& normal) {
    constexpr std::array<vec3, 4> kArms{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
    const auto found = earlier_.vertices.find(edge);
    const bool known = added_ && found != earlier_.vertices.end() && found->second.units == units;
    Sampled::Vertex vertex = known ? found->second : Sampled::Vertex{units};
    vec3 sum(0, 1e-9f, 0);
    for (int i = 0; const vec3 arm : kArms) {
      const vec3 step = arm * float(cell_.y / 4);
      const float beside = ground + glm::dot(step, normal);
      float& tap = vertex.taps[i++];
      tap = banded(known ? field_.carvedOn(tap, point + dvec3(step), beside, *added_)
                         : field_.at(point + dvec3(step), beside, stretches));
      sum += arm * tap;
    }
    normal = glm::normalize(sum);
    const bool facesUp = normal.y > 0.8f;
    if (std::exchange(vertex.facesUp, facesUp) != facesUp || !known) {
      vertex.lining = field_.liningAt(point, ground, facesUp, stretches);
    } else if (const auto lining = field_.liningAt(point, ground, facesUp, *added_)) {
      vertex.lining = lining;
    }
    return (vertices_[edge] = vertex).lining;
  }

  RockField& field_;
  dvec3 origin_, cell_;
  ivec3 corner_;
  float band_;
  uint8_t rock_;
  std::array<Column, kLayerNodes> columns_;
  std::map<int, Slab> slabs_;
  /// Of the slab that was marched last.
  int marched_ = INT32_MIN;
  std::vector<uint32_t> vertexOfEdge_ = std::vector<uint32_t>(3 * kSlabNodes);
  Sampled earlier_;
  const Stretch* firstNew_ = nullptr;
  /// Of the block that is being marched; see `newAmong`.
  std::optional<std::span<const Stretch* const>> added_;
  std::unordered_map<int64_t, Sampled::Vertex> vertices_;
  world::VolumeParts parts_;
  world::Opening opening_;
  /// The area of the ground that is open to the air under it, and that times its places.
  double daylight_ = 0;
  dvec3 daylightSum_{0};
};

}  // namespace

std::optional<world::VolumeParts> meshOfTile(const world::EditGrid& grid, ivec2 tile,
                                             std::span<const Stretch> stretches, RockField& field, Land& land,
                                             uint8_t rock, bool unlessBuried, Sampled& sampled) {
  if (stretches.empty()) return world::VolumeParts{.openings = {{tile}}};
  Mesher mesher(grid, tile, field, land, rock);
  if (!land.complete() || (unlessBuried && mesher.isBuried(stretches))) return std::nullopt;
  return mesher.mesh(stretches, sampled);
}

}  // namespace farfield::editor

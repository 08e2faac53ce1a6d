#include "editor/volumes/thinning.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace farfield::editor {
namespace {

using world::VolumeParts, world::WallVertex;

int unitsAcross(const world::EditGrid& grid, int level) {
  return (world::kEditTileCells * world::kUnitsPerCell) << (level - grid.volumeLevel);
}

bool isOnBorder(ivec3 at, int side) { return at.x == 0 || at.z == 0 || at.x == side || at.z == side; }

/// The edges on the ground that have a triangle on one side only.
std::vector<uint32_t> rimOf(const VolumeParts& parts) {
  /// Each is in a list of its lower vertex. Its balance is how much oftener it is walked from that than to it.
  struct Edge {
    uint32_t low = 0, high = 0, next = 0;
    int balance = 0;
  };
  std::vector<Edge> edges(1);
  std::vector<uint32_t> firstEdges(parts.vertices.size());
  for (size_t i = 0; i < parts.triangles.size(); ++i) {
    const uint32_t a = parts.triangles[i], b = parts.triangles[i % 3 == 2 ? i - 2 : i + 1];
    if (parts.vertices[a].lining != wgsl::kGroundLining || parts.vertices[b].lining != wgsl::kGroundLining) continue;
    const auto [low, high] = std::minmax(a, b);
    uint32_t edge = firstEdges[low];
    while (edge != 0 && edges[edge].high != high) edge = edges[edge].next;
    if (edge == 0) {
      edge = uint32_t(edges.size());
      edges.push_back({low, high, std::exchange(firstEdges[low], edge)});
    }
    edges[edge].balance += a < b ? 1 : -1;
  }
  std::vector<uint32_t> rim;
  for (const Edge& edge : edges) {
    if (edge.balance > 0) rim.insert(rim.end(), {edge.low, edge.high});
    if (edge.balance < 0) rim.insert(rim.end(), {edge.high, edge.low});
  }
  return rim;
}

/// Sorts by cubes of `2^shift` units, and then by their eighths.
uint64_t clusterKey(ivec3 at, int shift) {
  const glm::u64vec3 cube(uvec3(at >> shift)), eighth(uvec3((at >> (shift - 1)) & 1));
  return ((cube.y << 16 | cube.z << 8 | cube.x) << 3) | eighth.y << 2 | eighth.z << 1 | eighth.x;
}

class Clusters {
 public:
  using Member = std::pair<uint64_t, uint32_t>;

  Clusters(const std::vector<WallVertex>& vertices, vec3 unit, float tolerance, bool keepsLinings)
      : standIns(vertices.size()),
        vertices_(vertices),
        unit_(unit),
        tolerance_(tolerance),
        keepsLinings_(keepsLinings) {
    std::iota(standIns.begin(), standIns.end(), 0);
  }

  /// Merges each run of members whose keys agree but for so many bits, or else tries its parts.
  void merge(std::span<const Member> members, int bits) {
    for (size_t first = 0, last = 0; first < members.size(); first = last) {
      while (last < members.size() && members[last].first >> bits == members[first].first >> bits) ++last;
      const auto run = members.subspan(first, last - first);
      if (run.size() > 1 && !tryMerge(run) && bits > 0) merge(run, 0);
    }
  }

  std::vector<uint32_t> standIns;

 private:
  bool tryMerge(std::span<const Member> run) {
    const auto offsetOf = [&](uint32_t vertex, uint32_t from) {
      return vec3(vertices_[vertex].at - vertices_[from].at) * unit_;
    };
    vec3 mean(0);
    for (const Member& member : run) mean += offsetOf(member.second, run[0].second) / float(run.size());
    const auto fromMean = [&](const Member& member) {
      return glm::distance(offsetOf(member.second, run[0].second), mean);
    };
    const uint32_t middle = std::ranges::min(run, {}, fromMean).second;
    const vec3 normal = vec3(vertices_[middle].normal) / 127.0f;
    for (const auto& [key, vertex] : run) {
      if (std::abs(glm::dot(offsetOf(vertex, middle), normal)) > tolerance_ ||
          glm::dot(vec3(vertices_[vertex].normal), normal) < (keepsLinings_ ? 110.0f : 0.0f) ||
          (keepsLinings_ && vertices_[vertex].lining != vertices_[middle].lining))
        return false;
    }
    for (const Member& member : run) standIns[member.second] = middle;
    return true;
  }

  const std::vector<WallVertex>& vertices_;
  vec3 unit_;
  float tolerance_;
  bool keepsLinings_;
};

/// Drops the triangles that have collapsed, and numbers the vertices in the order of their first use.
void replaceVertices(VolumeParts& parts, std::span<const uint32_t> standIns) {
  std::vector<uint32_t> numbers(parts.vertices.size()), triangles;
  std::vector<WallVertex> vertices;
  for (size_t i = 0; i < parts.triangles.size(); i += 3) {
    const uint32_t a = standIns[parts.triangles[i]], b = standIns[parts.triangles[i + 1]],
                   c = standIns[parts.triangles[i + 2]];
    if (a == b || b == c || c == a) continue;
    for (const uint32_t corner : {a, b, c}) {
      if (numbers[corner] == 0) {
        vertices.push_back(parts.vertices[corner]);
        numbers[corner] = uint32_t(vertices.size());
      }
      triangles.push_back(numbers[corner] - 1);
    }
  }
  parts.vertices = std::move(vertices);
  parts.triangles = std::move(triangles);
}

}  // namespace

void thin(const world::EditGrid& grid, int level, double tolerance, VolumeParts& parts) {
  const int side = unitsAcross(grid, level);
  const int shift = std::countr_zero(uint32_t(4 * side / world::kEditTileCells));
  std::vector<uint8_t> onRim(parts.vertices.size());
  for (const uint32_t vertex : rimOf(parts)) onRim[vertex] = 1;
  std::vector<Clusters::Member> members;
  for (uint32_t i = 0; i < parts.vertices.size(); ++i) {
    if (onRim[i] == 0 && !isOnBorder(parts.vertices[i].at, side))
      members.emplace_back(clusterKey(parts.vertices[i].at, shift), i);
  }
  std::ranges::sort(members);
  Clusters clusters(parts.vertices, world::unitOfVolumes(grid), float(tolerance), level == grid.volumeLevel);
  clusters.merge(members, 3);
  replaceVertices(parts, clusters.standIns);
  parts.rim = rimOf(parts);
}

VolumeParts joinedQuarters(TileStore& store, TileKey key) {
  const world::EditGrid& grid = store.grid();
  const int half = unitsAcross(grid, key.level - 1);
  VolumeParts all;
  std::map<std::array<int, 3>, uint32_t> shared;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const TileKey child = key.child(quarter);
    const auto volume = grid.tilesAt(child.level).contains(child.at) ? store.editTile(child)->volume : nullptr;
    if (!volume) continue;
    std::vector<uint32_t> numbers;
    numbers.reserve(volume->vertices.size());
    for (WallVertex vertex : volume->vertices) {
      vertex.at += half * ivec3(child.at.x & 1, 0, child.at.y & 1);
      const auto next = uint32_t(all.vertices.size());
      const bool between = vertex.at.x == half || vertex.at.z == half;
      numbers.push_back(between ? shared.try_emplace({vertex.at.x, vertex.at.y, vertex.at.z}, next).first->second
                                : next);
      if (numbers.back() == next) all.vertices.push_back(vertex);
    }
    for (const uint32_t vertex : volume->triangles) all.triangles.push_back(numbers[vertex]);
    all.openings.insert(all.openings.end(), volume->openings.begin(), volume->openings.end());
    all.lamps.insert(all.lamps.end(), volume->lamps.begin(), volume->lamps.end());
  }
  thin(grid, key.level, world::toleranceOfVolumes(grid, key.level), all);
  return all;
}

}  // namespace farfield::editor

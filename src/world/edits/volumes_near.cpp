#include "world/edits/volumes_near.h"

#include <algorithm>

#include "world/collider.h"

namespace farfield::world {
namespace {

/// Farther than any ground is from a height of zero.
constexpr double kAnyHeight = 1e6;

/// `wanted` is asked from the top down, with a box that holds all of a tile's volume.
bool search(const EditGrid& grid, EditSource& edits, TileKey key, int level,
            const std::function<bool(dvec3, dvec3)>& wanted, std::vector<VolumePointer>& volumes) {
  const auto tile = edits.editTile(key);
  if (!tile) return false;
  if (tile->tunnels) volumes.push_back(tile->tunnels);
  if (key.level <= level) {
    if (tile->volume) volumes.push_back(tile->volume);
    return true;
  }
  // A plain hole has no height.
  const dvec2 heights = tile->volume && tile->volume->openings.empty()
                            ? dvec2(tile->volume->low.y, tile->volume->high.y)
                            : dvec2(-kAnyHeight, kAnyHeight);
  bool complete = true;
  for (int quarter = 0; quarter < 4; ++quarter) {
    if ((tile->quarters[size_t(quarter)].kinds & kEditsVolume) == 0) continue;
    const auto [low, high] = grid.regionOf(key.child(quarter));
    if (wanted({low.x, heights.x, low.y}, {high.x, heights.y, high.y}))
      complete &= search(grid, edits, key.child(quarter), level, wanted, volumes);
  }
  return complete;
}

std::optional<std::vector<VolumePointer>> volumesOver(Surface& surface, dvec2 position) {
  std::vector<VolumePointer> volumes;
  const EditReader* edits = surface.edits();
  if (edits &&
      !gatherVolumes(edits->grid(), &edits->source(), edits->grid().volumeLevel, {position, position}, volumes))
    return std::nullopt;
  return volumes;
}

}  // namespace

Volume::Volume(const EditGrid& grid, TileKey key, VolumeParts parts)
    : VolumeParts(std::move(parts)), key(key), unit(unitOfVolumes(grid)) {
  const Region region = grid.regionOf(key);
  origin = {region.low.x, 0, region.low.y};
  ivec3 least(vertices.empty() ? 0 : INT32_MAX), most(vertices.empty() ? 0 : INT32_MIN);
  for (const WallVertex& vertex : vertices) {
    least = glm::min(least, vertex.at);
    most = glm::max(most, vertex.at);
  }
  low = origin + dvec3(least) * unit;
  high = origin + dvec3(most) * unit;
}

const Collider& Volume::collider() const {
  std::call_once(colliding_, [this] {
    constexpr vec3 kFence(0, 0.03f, 0);
    std::vector<vec3> corners;
    corners.reserve(triangles.size() + 3 * rim.size());
    for (const uint32_t vertex : triangles) corners.push_back(offsetOf(vertex));
    for (size_t i = 0; i < rim.size(); i += 2) {
      const vec3 a = offsetOf(rim[i]), b = offsetOf(rim[i + 1]);
      corners.insert(corners.end(), {a - kFence, b - kFence, b + kFence, a - kFence, b + kFence, a + kFence});
    }
    collider_ = std::make_shared<Collider>(std::move(corners));
  });
  return *collider_;
}

bool gatherVolumes(const EditGrid& grid, EditSource* edits, dvec3 from, dvec3 to, double margin,
                   std::vector<VolumePointer>& volumes) {
  // A coarse level's box may miss a little of the exact mesh.
  const double slack = margin + grid.cellWidth(grid.featureLevel);
  const auto meets = [&](dvec3 low, dvec3 high) {
    const dvec3 perStep = 1.0 / (to - from + 1e-30), grown(margin + 1e-6, slack, margin + 1e-6);
    const dvec3 a = (low - grown - from) * perStep, b = (high + grown - from) * perStep;
    const dvec3 in = glm::min(a, b), out = glm::max(a, b);
    return std::max({in.x, in.y, in.z, 0.0}) <= std::min({out.x, out.y, out.z, 1.0});
  };
  return !edits || search(grid, *edits, {grid.top}, grid.volumeLevel, meets, volumes);
}

bool gatherVolumes(const EditGrid& grid, EditSource* edits, int level, const Region& region,
                   std::vector<VolumePointer>& volumes) {
  const auto touches = [&](dvec3 low, dvec3 high) { return overlap({xz(low), xz(high)}, region); };
  return !edits || search(grid, *edits, {grid.top}, level, touches, volumes);
}

WallHit raycast(std::span<const VolumePointer> volumes, dvec3 origin, dvec3 direction, double reach) {
  WallHit nearest;
  for (const VolumePointer& volume : volumes) {
    // Floats are enough once the ray has come close.
    const double skipped =
        std::max(glm::dot(volume->low - origin, direction) - glm::distance(volume->low, volume->high) - 1, 0.0);
    const auto hit = volume->collider().raycast(origin + skipped * direction - volume->low, direction,
                                                float(std::min(reach - skipped, 1e30)));
    if (!hit) continue;
    reach = skipped + hit->distance;
    const bool onRim = 3 * size_t(hit->triangle) >= volume->triangles.size();
    const WallVertex corner = onRim ? WallVertex{.normal = {0, 127, 0}, .lining = wgsl::kGroundLining}
                                    : volume->vertices[volume->triangles[3 * size_t(hit->triangle)]];
    // Merging vertices may have turned a triangle over, but not its corners' normals.
    nearest = {{true, reach, origin + reach * direction, onRim ? vec3(0, 1, 0) : glm::normalize(hit->normal)},
               glm::dot(hit->normal, vec3(corner.normal)) >= 0,
               corner.lining};
  }
  return nearest;
}

std::optional<Openings> Openings::in(Surface& surface, const Region& region) {
  const EditReader* edits = surface.edits();
  Openings near(edits ? edits->grid() : EditGrid(surface.terrain().heights));
  const EditGrid& grid = near.grid_;
  if (edits && !gatherVolumes(grid, &edits->source(), grid.featureLevel, region, near.volumes_)) return std::nullopt;
  for (const VolumePointer& volume : near.volumes_) {
    for (const Opening& opening : volume->openings) {
      if (overlap(grid.regionOf({grid.volumeLevel, opening.tile}), region)) near.openings_.push_back(&opening);
    }
  }
  return near;
}

Box Openings::cellsOf(const Region& region) const {
  // A side that lies on a line of the grid touches no cell beyond it.
  constexpr double kRounding = 1e-6;
  const dvec2 cell = grid_.cellSize(grid_.volumeLevel);
  const ivec2 first = cellUnder((region.low - grid_.origin) / cell + kRounding);
  return {first, glm::max(first, cellUnder((region.high - grid_.origin) / cell - kRounding)) + 1};
}

bool Openings::any(const Region& region, CellRows Opening::* rows) const {
  const Box cells = cellsOf(region);
  for (const Opening* opening : openings_) {
    const ivec2 corner = opening->tile * kEditTileCells;
    const Box own = Box{cells.low - corner, cells.high - corner}.within({ivec2(0), ivec2(kEditTileCells)});
    for (int row = own.low.y; !own.empty() && row < own.high.y; ++row) {
      if (((opening->*rows)[size_t(row)] >> own.low.x) << (kEditTileCells - own.size().x) != 0) return true;
    }
  }
  return false;
}

void Openings::forEachWholePart(const Region& region, const std::function<void(const Region&)>& visit) const {
  if (!any(region, &Opening::cut)) return visit(region);
  const Box cells = cellsOf(region);
  if (cells.size() == ivec2(1)) return;
  const int axis = cells.size().x > cells.size().y ? 0 : 1;
  Region first = region, second = region;
  first.high[axis] = second.low[axis] = grid_.positionOf(grid_.volumeLevel, (cells.low + cells.high) >> 1)[axis];
  forEachWholePart(first, visit);
  forEachWholePart(second, visit);
}

std::optional<GroundPoint> topmostAt(Surface& surface, dvec2 position) {
  const auto ground = surface.at(position);
  const auto openings = Openings::in(surface, {position, position});
  if (!ground || !openings) return std::nullopt;
  if (openings->empty()) return ground;
  const auto volumes = volumesOver(surface, position);
  if (!volumes) return std::nullopt;
  const RayHit top = raycast(*volumes, {position.x, kAnyHeight, position.y}, {0, -1, 0}, 2 * kAnyHeight).ray;
  if (!top.hit || (top.position.y < ground->height && !openings->cuts(position))) return ground;
  return GroundPoint{top.position.y, -xz(top.normal) / std::max(top.normal.y, 1e-3f)};
}

std::optional<bool> isInCave(Surface& surface, dvec3 point) {
  const auto volumes = volumesOver(surface, xz(point));
  if (!volumes) return std::nullopt;
  if (volumes->empty()) return false;
  const auto ground = surface.height(xz(point));
  const auto openings = Openings::in(surface, {xz(point), xz(point)});
  if (!ground || !openings) return std::nullopt;
  if (point.y >= *ground) return false;
  const WallHit under = raycast(*volumes, point, {0, -1, 0}, kAnyHeight);
  return under.ray.hit ? under.fromAir : openings->cuts(xz(point));
}

std::optional<bool> isSheltered(Surface& surface, dvec3 point) {
  const auto inCave = isInCave(surface, point);
  const auto volumes = volumesOver(surface, xz(point));
  if (!volumes || inCave != false) return inCave;
  return raycast(*volumes, point, {0, 1, 0}, kAnyHeight).fromAir && point.y >= surface.height(xz(point));
}

bool clearAroundOpenings(const Manifest& manifest, Surface& surface, const Region& region, size_t first,
                         std::vector<Tree>& trees) {
  if (first == trees.size() || !manifest.edits.volumes) return true;
  const auto openings = Openings::in(surface, widened(region, dvec2(kWidestRoots)));
  if (!openings || openings->empty()) return openings.has_value();
  const auto isInTheWay = [&](const Tree& tree) {
    const Species& species = manifest.species[tree.species];
    const double room = std::min<double>(std::max(species.trunkRadius, species.radius / 2) * tree.scale, kWidestRoots);
    const Region roots{xz(tree.position) - room, xz(tree.position) + room};
    return openings->any(roots, &Opening::cut) || openings->any(roots, &Opening::overhung);
  };
  trees.erase(std::remove_if(trees.begin() + ptrdiff_t(first), trees.end(), isInTheWay), trees.end());
  return true;
}

}  // namespace farfield::world

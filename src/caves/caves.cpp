#include "caves/caves.h"

#include <algorithm>
#include <bit>

#include "core/hash.h"
#include "core/sort.h"
#include "solids/culling.h"
#include "terrain/openings.layout.h"

namespace farfield::caves {
namespace {

constexpr std::string_view kWallShader = "caves/walls.wgsl";
/// The coarsest volumes show while their tiles span so many pixels.
constexpr double kSmallestTile = 16;
static_assert(sizeof(world::WallVertex) == sizeof(wgsl::WallCorner));

double distanceTo(dvec3 low, dvec3 high, dvec3 point) { return glm::distance(glm::clamp(point, low, high), point); }

}  // namespace

void Caves::select(const world::EditGrid& grid, const View& view, world::TileKey key, const world::EditTile& tile,
                   std::vector<world::VolumePointer>& volumes) {
  const double perPixel = view.pixelError / view.focal;
  const world::Volume* own = tile.volume.get();
  bool finer = key.level > grid.volumeLevel;
  if (own && finer) {
    const double distance = distanceTo(own->low, own->high, view.eye);
    finer = !own->vertices.empty() && 1.5 * world::toleranceOfVolumes(grid, key.level) > distance * perPixel;
  }
  std::vector<std::pair<world::TileKey, std::shared_ptr<const world::EditTile>>> quarters;
  for (int quarter = 0; finer && quarter < 4; ++quarter) {
    const world::TileKey child = key.child(quarter);
    const auto [low, high] = grid.regionOf(child);
    const double distance = distanceTo({low.x, view.eye.y, low.y}, {high.x, view.eye.y, high.y}, view.eye);
    const double width = world::kEditTileCells * grid.cellWidth(grid.featureLevel);
    if ((tile.quarters[size_t(quarter)].kinds & world::kEditsVolume) != 0 &&
        (own || width > kSmallestTile * distance * perPixel))
      quarters.emplace_back(child, site_.editTile(child));
  }
  if (own && (!finer || std::ranges::any_of(quarters, [](const auto& quarter) { return !quarter.second; })))
    return volumes.push_back(tile.volume);
  for (const auto& [child, held] : quarters) {
    if (held) select(grid, view, child, *held, volumes);
  }
}

Caves::Mesh Caves::upload(const world::VolumePointer& volume) const {
  std::vector<world::WallVertex> corners = volume->vertices;
  std::vector<uint32_t> indices = volume->triangles;
  for (size_t i = 0; i < volume->rim.size(); i += 2) {
    for (const uint32_t corner : {0, 1, 2, 2, 1, 3}) indices.push_back(uint32_t(corners.size()) + corner);
    for (size_t corner = 0; corner < 4; ++corner) {
      corners.push_back(volume->vertices[volume->rim[i + corner / 2]]);
      corners.back().lining = uint8_t(wgsl::kFenceTop + corner % 2);
    }
  }
  return {volume, device_.createBuffer("wall corners", corners),
          device_.createBuffer("wall triangles", indices, WGPUBufferUsage_Index)};
}

void Caves::keepMeshes(const View& view, std::span<const world::VolumePointer> volumes) {
  std::vector<Mesh> before = std::exchange(meshes_, {});
  const auto address = [](const Mesh& mesh) { return mesh.volume.get(); };
  sortCompactly(before, {}, address);
  for (const world::VolumePointer& volume : volumes) {
    if (volume->triangles.empty()) continue;
    const auto kept = std::ranges::lower_bound(before, volume.get(), {}, address);
    Mesh& mesh = meshes_.emplace_back(kept != before.end() && kept->volume == volume ? *kept : upload(volume));
    mesh.centre = view.drawnPosition((volume->low + volume->high) / 2.0);
    // With room for the fence.
    mesh.radius = float(glm::distance(volume->low, volume->high) / 2) + 0.1f +
                  8 * glm::length(mesh.centre) * view.pixelError / view.focal;
  }
  sortCompactly(meshes_, {}, [](const Mesh& mesh) { return glm::length(mesh.centre); });
}

gpu::Scope Caves::keepOpenings(gpu::Frame& frame, const world::EditGrid& grid,
                               std::span<const world::VolumePointer> volumes) {
  std::vector<world::VolumePointer> opened;
  size_t count = 0;
  for (const world::VolumePointer& volume : volumes) {
    if (!volume->openings.empty()) opened.push_back(volume);
    count += volume->openings.size();
  }
  const auto slots = uint32_t(std::bit_ceil(3 * count / 2 + 1));
  if (!openingTable_ || opened != opened_) {
    std::vector<uint32_t> table(size_t(slots) * wgsl::kOpeningWords);
    for (const world::VolumePointer& volume : opened) {
      for (const world::Opening& opening : volume->openings) {
        uint32_t* words = nullptr;
        for (uint32_t slot = hashCell(opening.tile, 0); !words || *words != 0; ++slot)
          words = &table[size_t(slot % slots) * wgsl::kOpeningWords];
        words[0] = uint32_t(opening.tile.x + 1);
        words[1] = uint32_t(opening.tile.y + 1);
        std::ranges::copy(opening.cut, words + 2);
      }
    }
    openingTable_ = device_.createBuffer("openings", table);
    opened_ = std::move(opened);
  }
  const dvec2 cell = grid.cellSize(grid.volumeLevel), eye = (xz(frame.view.eye) - grid.origin) / cell;
  const ivec2 eyeCell = world::cellUnder(eye);
  return gpu::Scope()
      .set("openingTable", openingTable_)
      .set("openingGrid",
           frame.commands.uniform(wgsl::OpeningGrid{eyeCell, eye - dvec2(eyeCell), 1.0 / cell, slots - 1}));
}

void Caves::findHollows(const View& view, const world::EditGrid& grid, std::span<const world::VolumePointer> volumes,
                        terrain::Hollows& hollows) {
  const terrain::Sight sight(view);
  const vec2 heights = site_.manifest().heightRange();
  skylights_.clear();
  for (const world::VolumePointer& volume : volumes) {
    const terrain::Bounds walls{volume->low - view.eye, volume->high - view.eye};
    if (!volume->triangles.empty() && sight.sees(walls)) hollows.under.push_back(walls);
    Region all{dvec2(INFINITY), dvec2(-INFINITY)};
    for (const world::Opening& opening : volume->openings) {
      const Region region = grid.regionOf({grid.volumeLevel, opening.tile});
      all = world::hullOf(all, region);
      const dvec3 middle = dvec3(region.low.x, 0, region.low.y) + dvec3(opening.middle) * volume->unit;
      if (opening.area != vec3(0)) skylights_.push_back({middle - view.eye, opening.area});
    }
    // A plain hole has no height of its own.
    const terrain::Bounds open{dvec3(all.low.x, std::min<double>(heights.x, volume->low.y), all.low.y) - view.eye,
                               dvec3(all.high.x, std::max<double>(heights.y, volume->high.y), all.high.y) - view.eye};
    if (!volume->openings.empty() && sight.sees(open)) hollows.open.push_back(open);
  }
  visible_ = hollows.holdEye || !hollows.open.empty();
  if (!visible_) hollows.under.clear();
}

terrain::Hollows Caves::update(gpu::Frame& frame) {
  if (!active() && settings_.lamp != LampMode::On) return {};
  const View& view = frame.view;
  const world::EditGrid grid(site_.manifest().terrain.heights);
  std::vector<world::VolumePointer> volumes;
  if (const auto top = active() ? site_.editTile({grid.top}) : nullptr) select(grid, view, {grid.top}, *top, volumes);
  settled_ = true;
  keepMeshes(view, volumes);

  terrain::Hollows hollows{.possible = true, .scope = keepOpenings(frame, grid, volumes)};
  const auto surroundsEye = [&](const world::VolumePointer& volume) {
    return distanceTo(volume->low, volume->high, view.eye) < 2 * world::toleranceOfVolumes(grid, volume->key.level);
  };
  hollows.holdEye = std::ranges::any_of(volumes, surroundsEye);
  const float enclosed = hollows.holdEye ? enclosureOf(site_.surface(), view.eye) : 0;
  hollows.scope.set("lamps", frame.commands.uniform(lampsInView(volumes, view, settings_.lamp, enclosed)));
  findHollows(view, grid, volumes, hollows);
  return hollows;
}

wgsl::WallBatch Caves::batchOf(const View& view, const world::Volume& volume, const mat4& clipFromWorld) const {
  const dvec2 corner = site_.manifest().terrain.heights.origin;
  const dvec3 zero(corner.x, 0, corner.y), eye = (view.eye - zero) / volume.unit;
  return {.clipFromWorld = clipFromWorld,
          .origin = glm::clamp(glm::round((volume.origin - zero) / volume.unit) - glm::floor(eye), -1e9, 1e9),
          .unit = volume.unit,
          .eyeFraction = glm::fract(eye)};
}

void Caves::addSkylights(const View& view, const world::Volume& volume, wgsl::WallBatch& batch) const {
  std::vector<std::pair<double, const Skylight*>> near;
  for (const Skylight& skylight : skylights_) {
    const double distance = distanceTo(volume.low, volume.high, view.eye + dvec3(skylight.middle));
    if (distance < wgsl::kDaylightReach) near.emplace_back(distance, &skylight);
  }
  if (near.size() > wgsl::kMostSkylights) sortCompactly(near, {}, [](const auto& entry) { return entry.first; });
  batch.skylights = uint32_t(std::min<size_t>(near.size(), wgsl::kMostSkylights));
  for (size_t i = 0; i < batch.skylights; ++i) {
    batch.middles[i] = vec4(near[i].second->middle, 0);
    batch.areas[i] = vec4(near[i].second->area, glm::length(near[i].second->area));
  }
}

lighting::Caster Caves::caster(gpu::Frame& frame) {
  return [&](const lighting::ShadowView& shadow) {
    return [&, shadow](gpu::RenderPass& pass) {
      const gpu::Program program{.file = kWallShader, .vertex = "shadow", .fragment = ""};
      const solids::Sides sides(shadow.clipFromWorld);
      for (const Mesh& mesh : meshes_) {
        if (sides.exclude(mesh.centre, mesh.radius)) continue;
        gpu::Scope scope{&frame.scope};
        scope.set("wallCorners", mesh.corners);
        wgsl::WallBatch batch = batchOf(frame.view, *mesh.volume, shadow.clipFromWorld);
        batch.shadowInset = 0.14f + 2.5f * shadow.metresPerTexel;
        scope.set("wallBatch", frame.commands.uniform(batch));
        if (!frame.immediate && !pass.prepare(program, scope)) return void(settled_ = false);
        pass.use(program, scope);
        pass.setIndices(mesh.indices, WGPUIndexFormat_Uint32);
        pass.drawIndexed(uint32_t(mesh.volume->triangles.size()));
      }
    };
  };
}

void Caves::draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope, float shadowReach) {
  const mat4 clipFromWorld = frame.view.clipFromWorld();
  const auto use = [&](const gpu::Buffer& corners, const wgsl::WallBatch& batch) {
    pass.use({.file = kWallShader, .vertex = "wallVertex"},
             gpu::Scope{&scope}.set("wallCorners", corners).set("wallBatch", frame.commands.uniform(batch)));
  };
  // So that it is compiled with the first frames, and not when a cave comes into view.
  use(openingTable_, {});
  const solids::Sides sides(clipFromWorld);
  for (const Mesh& mesh : meshes_) {
    if (!visible_ || sides.exclude(mesh.centre, mesh.radius)) continue;
    wgsl::WallBatch batch = batchOf(frame.view, *mesh.volume, clipFromWorld);
    batch.shadowReach = shadowReach;
    addSkylights(frame.view, *mesh.volume, batch);
    use(mesh.corners, batch);
    const auto indices = uint32_t(mesh.indices.size / sizeof(uint32_t));
    pass.setIndices(mesh.indices, WGPUIndexFormat_Uint32);
    pass.drawIndexed(indices);
    frame.counts.meshTriangles += indices / 3;
  }
}

}  // namespace farfield::caves

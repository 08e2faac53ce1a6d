#include "caves/caves.h"

#include <algorithm>

#include "core/sort.h"
#include "solids/culling.h"

namespace farfield::caves {
namespace {

/// The coarsest volumes show while their tiles span so many pixels.
constexpr double kSmallestTile = 16;
constexpr gpu::Program kWalls{
    .file = kWallShader, .vertex = "wallVertex", .fragment = "wallFragment", .cull = WGPUCullMode_Back};

vec4 sphereAround(const View& view, dvec3 low, dvec3 high) {
  return {view.drawnPosition((low + high) / 2.0), glm::distance(low, high) / 2};
}

/// Whether an eye may be in a volume, or in a prop that a hole leads into.
bool isNear(dvec3 eye, const world::EditGrid& grid, std::span<const world::VolumePointer> volumes,
            std::span<const Mouths::Cut> cuts) {
  const double slack = 2 * world::toleranceOfVolumes(grid, grid.featureLevel);
  return std::ranges::any_of(volumes,
                             [&](const auto& own) { return distanceToBox(own->low, own->high, eye) < slack; }) ||
         std::ranges::any_of(
             cuts, [&](const auto& cut) { return distanceToBox(cut.low, cut.high, eye) < wgsl::kDaylightReach; });
}

/// See Lamps::nearest. What lies under a hole is seen through it.
float nearestOf(const wgsl::Lamps& lamps, const terrain::Hollows& hollows) {
  float nearest = 1e30f;
  for (const auto* boxes : {&hollows.under, &hollows.open}) {
    for (const terrain::Bounds& box : *boxes) nearest = std::min(nearest, 0.9f * glm::length(box.nearest()) - 1);
  }
  for (const vec4 lamp : std::span(lamps.places).first(lamps.count))
    nearest = std::min(nearest, glm::length(vec3(lamp)) - glm::inversesqrt(lamp.w));
  return nearest;
}

}  // namespace

bool Caves::hides(vec3 centre, float radius) const {
  const float range = glm::length(centre);
  if (inside_) return false;
  return std::ranges::none_of(windows_, [&](vec4 window) {
    const float near = glm::length(vec3(window));
    if (range + radius < near - window.w) return false;
    if (near <= window.w || range <= radius) return true;
    // The cosine of the sum of the angles that the two subtend.
    const vec2 sines(window.w / near, radius / range), cosines = glm::sqrt(1.0f - sines * sines);
    return glm::dot(centre, vec3(window)) >= (cosines.x * cosines.y - sines.x * sines.y - 1e-6f) * range * near;
  });
}

void Caves::select(const world::EditGrid& grid, const View& view, world::TileKey key, const world::EditTile& tile,
                   Selected& selected) {
  const double perPixel = view.pixelError / view.focal;
  const world::Volume* own = tile.volume.get();
  if (tile.tunnels) selected.drawn.push_back(selected.whole.emplace_back(tile.tunnels));
  if (own && key.level == grid.featureLevel) selected.whole.push_back(tile.volume);
  bool finer = key.level > grid.volumeLevel;
  if (own && finer) {
    // What was hidden in the last frame is kept only as fine as lets it be shown while the rest comes.
    const vec4 sphere = sphereAround(view, own->low, own->high);
    const double slack = own->openings.empty() && hides(sphere, sphere.w) ? 4 : 1;
    finer = !own->vertices.empty() && 1.5 * world::toleranceOfVolumes(grid, key.level) >
                                          slack * distanceToBox(own->low, own->high, view.eye) * perPixel;
  }
  std::vector<std::pair<world::TileKey, std::shared_ptr<const world::EditTile>>> quarters;
  for (int quarter = 0; finer && quarter < 4; ++quarter) {
    const world::TileKey child = key.child(quarter);
    const auto [low, high] = grid.regionOf(child);
    const double distance = distanceToBox({low.x, view.eye.y, low.y}, {high.x, view.eye.y, high.y}, view.eye);
    const double width = world::kEditTileCells * grid.cellWidth(grid.featureLevel);
    if ((tile.quarters[size_t(quarter)].kinds & world::kEditsVolume) != 0 &&
        (own || width > kSmallestTile * distance * perPixel))
      quarters.emplace_back(child, site_.editTile(child));
  }
  if (own && (!finer || std::ranges::any_of(quarters, [](const auto& quarter) { return !quarter.second; })))
    return selected.drawn.push_back(tile.volume);
  for (const auto& [child, held] : quarters) {
    if (held) select(grid, view, child, *held, selected);
  }
}

void Caves::keepMeshes(const View& view, std::span<const world::VolumePointer> volumes) {
  std::vector<Mesh> before = std::exchange(meshes_, {});
  const auto address = [](const Mesh& mesh) { return mesh.volume.get(); };
  sortCompactly(before, {}, address);
  for (const world::VolumePointer& volume : volumes) {
    if (volume->triangles.empty()) continue;
    const auto kept = std::ranges::lower_bound(before, volume.get(), {}, address);
    const bool known = kept != before.end() && kept->volume == volume;
    Mesh& mesh =
        meshes_.emplace_back(known ? *kept : Mesh(device_, world::EditGrid(site_.manifest().terrain.heights), volume));
    // What is hidden, and so how fine it is wanted, may change with it.
    settled_ &= known;
    const vec4 sphere = sphereAround(view, volume->low, volume->high);
    mesh.centre = sphere;
    // With room for the fence.
    mesh.radius = sphere.w + 0.1f + 8 * glm::length(mesh.centre) * view.pixelError / view.focal;
  }
  sortCompactly(meshes_, {}, [](const Mesh& mesh) { return glm::length(mesh.centre); });
}

void Caves::findWindows(const View& view) {
  const solids::Sides sides(view.clipFromWorld());
  windows_.clear();
  const auto add = [&](vec3 centre, float radius) {
    if (!sides.exclude(centre, radius) && radius * view.focal > glm::length(centre))
      windows_.emplace_back(centre, radius);
  };
  for (const Mesh& mesh : meshes_) {
    if (!mesh.volume->rim.empty()) add(mesh.centre, mesh.radius);
  }
  for (const Mouths::Skylight& skylight : mouths_.skylights)
    add(view.drawnPosition(skylight.middle), std::sqrt(skylight.size));
  inView_.clear();
  for (Mesh& mesh : meshes_) {
    // With room for the walls that shade what shows.
    mesh.hidden = mesh.volume->openings.empty() && hides(mesh.centre, mesh.radius + 2);
    if (!mesh.hidden && !sides.exclude(mesh.centre, mesh.radius)) inView_.push_back(&mesh);
  }
}

void Caves::findHollows(const View& view, terrain::Hollows& hollows) {
  const terrain::Sight sight(view);
  hollows.holdEye = inside_;
  for (const Mesh* mesh : inView_) {
    if (!hides(mesh->centre, mesh->radius))
      hollows.under.push_back({mesh->volume->low - view.eye, mesh->volume->high - view.eye});
  }
  for (const Mouths::Cut& cut : mouths_.cuts) {
    const terrain::Bounds open{cut.low - view.eye, cut.high - view.eye};
    const vec4 sphere = sphereAround(view, cut.low, cut.high);
    if (sight.sees(open) && !(cut.ofTunnel && hides(sphere, sphere.w))) hollows.open.push_back(open);
  }
}

void Caves::addSkylights(gpu::Frame& frame, wgsl::Lamps& lamps) {
  // In metres. The walls that near to an opening leave few ways out.
  constexpr float kCubeReach = 40;
  const View& view = frame.view;
  const solids::Sides sides(view.clipFromWorld());
  std::vector<std::pair<float, const Mouths::Skylight*>> near;
  for (const Mouths::Skylight& skylight : mouths_.skylights) {
    const vec3 place = view.drawnPosition(skylight.middle);
    if (!sides.exclude(place, wgsl::kDaylightReach)) near.emplace_back(glm::length(place), &skylight);
  }
  sortCompactly(near, {}, [](const auto& entry) { return entry.first; });
  skylights_.clear();
  unlitFrom_ = near.size() > wgsl::kMostSkylights ? near[wgsl::kMostSkylights].first : INFINITY;
  lamps.skylights = uint32_t(std::min<size_t>(near.size(), wgsl::kMostSkylights));
  for (size_t i = 0; i < lamps.skylights; ++i) {
    const auto [distance, skylight] = near[i];
    const bool blocked = i < LightCubes::kCount - wgsl::kMostLamps && distance < 4 * wgsl::kDaylightReach;
    skylights_.push_back(skylight->middle);
    lamps.middles[i] =
        vec4(view.drawnPosition(skylight->middle), blocked ? cubes_.cubeOf(frame, skylight->middle, kCubeReach) : -1);
    lamps.areas[i] = vec4(skylight->area, skylight->size);
  }
}

terrain::Hollows Caves::update(gpu::Frame& frame) {
  if (!active() && settings_.lamp != LampMode::On) return {};
  const View& view = frame.view;
  const world::EditGrid grid(site_.manifest().terrain.heights);
  Selected selected;
  if (const auto top = active() ? site_.editTile({grid.top}) : nullptr) select(grid, view, {grid.top}, *top, selected);
  settled_ = true;
  keepMeshes(view, selected.drawn);
  terrain::Hollows hollows{.possible = true, .scope = mouths_.update(frame, site_.manifest(), selected.whole)};

  world::Surface surface = site_.surface();
  const bool wasInside = std::exchange(inside_, false);
  const bool near = isNear(view.eye, grid, selected.whole, mouths_.cuts);
  if (near)
    inside_ = view.eye.y < surface.height(xz(view.eye)).value_or(INFINITY) ||
              world::isSheltered(surface, view.eye).value_or(true);
  const size_t windows = windows_.size();
  findWindows(view);
  findHollows(view, hollows);
  settled_ &= inside_ == wasInside && windows_.size() == windows;

  cubes_.begin(frame, meshes_);
  wgsl::Lamps lamps =
      lampsInView(selected.whole, view, settings_.lamp, near ? enclosureOf(surface, view.eye) : 0,
                  [&](const world::Lamp& lamp) { return cubes_.cubeOf(frame, lamp.position, lamp.reach); });
  addSkylights(frame, lamps);
  lamps.nearest = near ? 0 : nearestOf(lamps, hollows);
  hollows.scope.set("lamps", frame.commands.uniform(lamps)).set("lightCubes", cubes_.buffer());
  return hollows;
}

lighting::Caster Caves::caster(gpu::Frame& frame) {
  return [&](const lighting::ShadowView& shadow) {
    return [&, shadow](gpu::RenderPass& pass) {
      const gpu::Program program{.file = kWallShader, .vertex = "shadow", .fragment = ""};
      if (meshes_.empty()) return;
      if (!meshes_.front().prepare(frame, pass, program, frame.scope)) return void(settled_ = false);
      const solids::Sides sides(shadow.clipFromWorld);
      for (const Mesh& mesh : meshes_) {
        if (mesh.hidden || sides.exclude(mesh.centre, mesh.radius)) continue;
        wgsl::WallBatch batch = mesh.batchFrom(frame.view.eye, shadow.clipFromWorld);
        batch.shadowInset = 0.14f + 2.5f * shadow.metresPerTexel;
        mesh.use(frame, pass, program, frame.scope, batch);
        pass.drawIndexed(uint32_t(mesh.volume->triangles.size()));
      }
    };
  };
}

void Caves::prepare(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope) const {
  pass.use(kWalls, gpu::Scope{&scope}
                       .set("wallCorners", mouths_.table())
                       .set("wallBatch", frame.commands.uniform(wgsl::WallBatch())));
}

void Caves::draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope) const {
  const View& view = frame.view;
  for (const Mesh* mesh : inView_) {
    wgsl::WallBatch batch = mesh->batchFrom(view.eye, view.clipFromWorld());
    for (size_t i = 0; i < skylights_.size(); ++i) {
      if (mesh->distanceTo(skylights_[i]) < wgsl::kDaylightReach) batch.skylights[int(i / 32)] |= 1U << i % 32;
    }
    if (!mesh->volume->openings.empty() && mesh->distanceTo(view.eye) > unlitFrom_) batch.leastDaylight = 0.3f;
    mesh->use(frame, pass, kWalls, scope, batch);
    const auto indices = uint32_t(mesh->indices.size / sizeof(uint32_t));
    pass.drawIndexed(indices);
    frame.counts.meshTriangles += indices / 3;
  }
}

}  // namespace farfield::caves

#include "physics/cell_maker.h"

#include <algorithm>

#include "physics/ground_mesh.h"
#include "solids/masonry.h"
#include "world/collider.h"
#include "world/edits/solids_near.h"
#include "world/edits/volumes_near.h"
#include "world/placement.h"

namespace farfield::physics {
namespace {

/// How far a mesh may stray from the one that is drawn near by, in metres.
constexpr float kMeshTolerance = 0.02f;

double reachOf(const world::Species& species) {
  // A rock may lean.
  return species.isRock() ? std::hypot(species.radius, species.height) : species.trunkRadius;
}

bool reaches(dvec3 position, double radius, const Region& region) {
  return glm::distance(xz(position), glm::clamp(xz(position), region.low, region.high)) <= radius;
}

/// Gives `collider` the triangles that the region needs, and adds it if there are any.
void addMesh(Collider collider, std::span<const vec3> corners, const mat3& axes, double radius, const Region& region,
             std::vector<Collider>& colliders) {
  const bool whole = radius <= kCellSide, mirrored = glm::determinant(axes) < 0;
  const Region around{region.low - xz(toGlm(collider.position)), region.high - xz(toGlm(collider.position))};
  for (size_t i = 0; i < corners.size(); i += 3) {
    const vec3 a = axes * corners[i], b = axes * corners[i + (mirrored ? 2 : 1)],
               c = axes * corners[i + (mirrored ? 1 : 2)];
    const Region bounds{xz(glm::min(glm::min(a, b), c)), xz(glm::max(glm::max(a, b), c))};
    if ((!whole && !world::overlap(bounds, around)) || glm::cross(b - a, c - a) == vec3(0)) continue;
    collider.vertices.insert(collider.vertices.end(), {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z});
    for (int corner = 0; corner < 3; ++corner) collider.indices.push_back(uint32_t(collider.indices.size()));
  }
  if (!collider.indices.empty()) colliders.push_back(std::move(collider));
}

bool hasCorners(world::Surface& surface, const Region& region) {
  bool complete = true;
  for (const double x : {region.low.x, region.high.x}) {
    for (const double z : {region.low.y, region.high.y}) complete &= surface.height({x, z}).has_value();
  }
  return complete;
}

}  // namespace

double CellMaker::plantReach() const {
  const world::Manifest& manifest = scenery_.manifest();
  // The manifest does not know how large the trees of live edits are.
  double reach = 2;
  for (const world::Species& species : manifest.species)
    reach = std::max(reach, reachOf(species) * std::max(species.scale.y, manifest.edits.largestScale));
  return reach;
}

const CellMaker::Triangles* CellMaker::trianglesOf(ModelKey model, float scale) {
  const std::tuple key(model.ofProp, model.index, std::ilogb(std::max(scale, 1e-9f)) + 1);
  if (const auto kept = models_.find(key); kept != models_.end()) return &kept->second;
  auto triangles = scenery_.trianglesOf(model, std::ldexp(kMeshTolerance, -std::get<2>(key)));
  if (!triangles) return nullptr;
  // A file that has failed may yet come.
  static const Triangles kNone;
  return triangles->empty() ? &kNone : &(models_[key] = *std::move(triangles));
}

const CellMaker::Triangles* CellMaker::trianglesOf(const world::Solid& solid) {
  if (const world::Prop* prop = solid.prop()) {
    const vec3 scale = glm::abs(prop->scale);
    return trianglesOf({true, prop->model}, std::max({scale.x, scale.y, scale.z}));
  }
  return &(masonry_ = world::trianglesOf(
               solids::masonryOf({&solid, 1}, solid.position, kMeshTolerance, scenery_.manifest().layers)));
}

bool CellMaker::forEachSolid(const Region& region, const std::function<bool(const world::Solid&)>& visit) {
  world::EditSource* edits = scenery_.tiles().edits();
  bool complete = true;
  const auto wanted = [&](const Region& held, float /*bulk*/) { return world::overlap(held, region); };
  const auto take = [&](uint64_t /*code*/, const std::shared_ptr<const world::SolidList>& solids) {
    for (const world::Solid& solid : *solids) {
      if (reaches(solid.position, solid.radius, region)) complete &= visit(solid);
    }
  };
  const world::EditGrid grid(scenery_.manifest().terrain.heights);
  return !edits || (world::forEachSolidList(grid, *edits, wanted, take) && complete);
}

bool CellMaker::addPlant(const world::Tree& tree, const Region& region, std::vector<Collider>& colliders) {
  const world::Species& species = scenery_.manifest().species[tree.species];
  const double reach = reachOf(species) * tree.scale, height = species.height * tree.scale;
  if (!reaches(tree.position, reach, region)) return true;
  Collider plant{.name = species.name, .position = toVec3(tree.origin())};
  if (!species.isRock()) {
    std::tie(plant.kind, plant.radius, plant.height) = std::tuple(Collider::Kind::Trunk, reach, height);
    if (height >= world::kLowestTrunk && reach > 0) colliders.push_back(std::move(plant));
    return true;
  }
  const Triangles* triangles = trianglesOf({false, tree.species}, tree.scale);
  if (!triangles) return false;
  const float sine = tree.scale * std::sin(tree.yaw), cosine = tree.scale * std::cos(tree.yaw);
  const mat3 axes(tree.leaned({cosine, 0, -sine}), tree.leaned({0, tree.scale, 0}), tree.leaned({sine, 0, cosine}));
  plant.kind = Collider::Kind::Rock;
  addMesh(std::move(plant), *triangles, axes, reach, region, colliders);
  return true;
}

bool CellMaker::addSolid(const world::Solid& solid, const Region& region, std::vector<Collider>& colliders) {
  const Triangles* triangles = trianglesOf(solid);
  if (!triangles) return false;
  const world::Prop* prop = solid.prop();
  addMesh({.kind = prop          ? Collider::Kind::Prop
                   : solid.bay() ? Collider::Kind::Bridge
                                 : Collider::Kind::Building,
           .name = prop ? scenery_.manifest().props[prop->model].name : std::string(),
           .feature = solid.id,
           .position = toVec3(solid.position)},
          *triangles, prop ? prop->axes() : mat3(1), solid.radius, region, colliders);
  return true;
}

bool CellMaker::addWalls(const Region& region, std::vector<Collider>& colliders) {
  const world::EditGrid grid(scenery_.manifest().terrain.heights);
  std::vector<world::VolumePointer> volumes;
  if (!world::gatherVolumes(grid, scenery_.tiles().edits(), grid.volumeLevel, region, volumes)) return false;
  for (const world::VolumePointer& volume : volumes) {
    Triangles corners;
    for (const uint32_t vertex : volume->triangles) corners.push_back(volume->offsetOf(vertex));
    addMesh({.position = toVec3(volume->low)}, corners, mat3(1), INFINITY, region, colliders);
  }
  return true;
}

std::optional<std::vector<Collider>> CellMaker::make(ivec2 cell) {
  const Region region{dvec2(cell * kCellSide), dvec2((cell + 1) * kCellSide)};
  world::Surface surface(scenery_.manifest().terrain, scenery_.tiles());
  if (!hasCorners(surface, region)) return std::nullopt;
  std::vector<Collider> colliders;
  bool complete = forEachSolid(region, [&](const world::Solid& solid) { return addSolid(solid, region, colliders); });
  const auto trees = scenery_.treesIn(world::widened(region, dvec2(plantReach())));
  if (!trees) return std::nullopt;
  for (const world::Tree& tree : *trees) complete &= addPlant(tree, region, colliders);
  if (!complete) return std::nullopt;
  if (!world::overlap(region, surface.terrain().heights.extent())) return colliders;
  if (!addWalls(region, colliders)) return std::nullopt;
  auto ground = groundMeshOf(surface, region.low, kCellSide);
  if (!ground) return std::nullopt;
  if (!ground->indices.empty()) colliders.push_back(*std::move(ground));
  return colliders;
}

bool CellMaker::prefetch(const Region& region) {
  const world::Manifest& manifest = scenery_.manifest();
  world::Surface surface(manifest.terrain, scenery_.tiles());
  bool complete = hasCorners(surface, region);
  complete &= forEachSolid(region, [&](const world::Solid& solid) { return !solid.prop() || trianglesOf(solid); });
  for (uint32_t i = 0; i < manifest.species.size(); ++i)
    complete &= !manifest.species[i].isRock() || trianglesOf({false, i}, 1);
  // A few trees need the same files as all of them.
  return scenery_.treesIn({region.low, region.low + double(kCellSide)}) && complete;
}

}  // namespace farfield::physics

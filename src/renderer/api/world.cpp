#include <algorithm>

#include "core/sort.h"
#include "renderer/api/world_state.h"
#include "world/edits/volumes_near.h"
#include "world/water.h"

namespace farfield {
namespace {

constexpr int kManifestAttempts = 3;
constexpr double kMaxTreeRadius = 1000;
constexpr int kMaxOverviewSide = 1024;

WorldInfo describe(const world::Manifest& manifest) {
  const Region extent = manifest.terrain.heights.extent();
  const vec2 heights = manifest.heightRange();
  WorldInfo info{.title = manifest.title,
                 .low = {extent.low.x, heights.x, extent.low.y},
                 .high = {extent.high.x, heights.y, extent.high.y},
                 .start = manifest.start.camera(),
                 .georeferenced = manifest.terrain.georeference.has_value(),
                 .hasTour = !manifest.tour.empty()};
  for (const world::Species& species : manifest.species) info.species.push_back(species.name);
  for (const world::GroundLayer& layer : manifest.layers) info.materials.push_back(layer.name);
  for (const world::PropModel& prop : manifest.props)
    info.props.push_back({prop.name, toVec3(prop.whole.low * prop.scale), toVec3(prop.whole.high * prop.scale)});
  for (const auto& [title, author, license, url] : manifest.credits) {
    info.credits.push_back({title, author, license, url});
  }
  return info;
}

void fetchManifest(const std::shared_ptr<Source>& source, int attempt, const Answer<std::shared_ptr<World>>& done) {
  source->fetch(0, world::kManifestName, [=](const Result<Bytes>& bytes) {
    auto manifest = bytes ? world::decodeManifest(*bytes) : bytes.error();
    if (manifest) return done(std::make_shared<World>(std::make_unique<World::State>(source, *std::move(manifest))));
    if (attempt == kManifestAttempts) return done(manifest.error().in(world::kManifestName));
    if (bytes) source->damaged(world::kManifestName);
    fetchManifest(source, attempt + 1, done);
  });
}

Error notFinite() { return fail("a position or direction is not a finite number"); }
Error notOnEarth() { return fail("this world has no longitude and latitude. Build it from georeferenced elevation."); }

/// `valueAt` gives nothing while a tile is missing.
template <class T>
void askOverview(World::State& state, ivec2 size, auto valueAt, Answer<std::vector<T>> done) {
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kMaxOverviewSide) {
    return done(fail("an overview must have from 1 to ", kMaxOverviewSide, " samples a side"));
  }
  const auto attempt = [=, &state]() -> std::optional<std::vector<T>> {
    world::Surface surface = state.site.surface();
    const Region extent = surface.terrain().heights.extent();
    const dvec2 cell = extent.size() / dvec2(size);
    std::vector<T> values;
    for (int i = 0; i < size.x * size.y; ++i) {
      const ivec2 at(i % size.x, i / size.x);
      const auto value = valueAt(surface, extent.low + (dvec2(at) + 0.5) * cell, 2 * std::max(cell.x, cell.y));
      if (!value) return std::nullopt;
      values.push_back(*value);
    }
    return values;
  };
  state.ask<std::vector<T>>(attempt, std::move(done));
}

}  // namespace

World::State::State(const std::shared_ptr<Source>& source, world::Manifest manifest)
    : site(source, std::move(manifest)), info(describe(site.manifest())) {}

void World::State::answerQueries() {
  // An answer may ask another question.
  for (Query& query : std::exchange(queries, {})) {
    if (!query(false)) queries.push_back(std::move(query));
  }
  // Each has just asked for its files, so with nothing under way those have failed.
  if (queries.empty() || !site.idle()) return;
  for (Query& query : std::exchange(queries, {})) query(true);
}

void World::State::revise(const world::Revision& revision) {
  site.revise(revision);
  info.low.y = site.manifest().heightRange().x;
  info.high.y = site.manifest().heightRange().y;
}

std::optional<std::vector<PlacedTree>> World::State::treesNear(dvec2 centre, double radius) {
  world::Surface surface = site.surface();
  auto trees = world::treesIn(site.manifest(), surface, site, {centre - radius, centre + radius});
  if (!trees) return std::nullopt;
  const auto distance = [&](const world::Tree& tree) { return glm::distance(xz(tree.position), centre); };
  std::erase_if(*trees, [&](const world::Tree& tree) { return distance(tree) > radius; });
  sortCompactly(*trees, {}, distance);
  std::vector<PlacedTree> placed;
  for (const world::Tree& tree : *trees) {
    const world::Species& species = site.manifest().species[tree.species];
    placed.push_back({toVec3(tree.position), tree.species, species.height * tree.scale, species.radius * tree.scale,
                      species.trunkRadius * tree.scale, tree.yaw});
  }
  return placed;
}

void World::open(const std::shared_ptr<Source>& source, const Answer<std::shared_ptr<World>>& done) {
  fetchManifest(source, 1, done);
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::~World() = default;

const WorldInfo& World::info() const { return state_->info; }

std::optional<Ground> World::groundNow(double x, double z) {
  if (!isFinite({x, 0, z})) return std::nullopt;
  world::Surface surface = state_->site.surface();
  const auto ground = world::topmostAt(surface, {x, z});
  if (!ground) return std::nullopt;
  return Ground{{x, ground->height, z}, toVec3(ground->normal())};
}

std::optional<bool> World::isShelteredNow(Vec3 point) {
  if (!isFinite(point)) return std::nullopt;
  world::Surface surface = state_->site.surface();
  return world::isSheltered(surface, toGlm(point));
}

void World::groundAt(double x, double z, Answer<Ground> done) {
  if (!isFinite({x, 0, z})) return done(notFinite());
  state_->ask<Ground>([=, this] { return groundNow(x, z); }, std::move(done));
}

std::optional<std::optional<Water>> World::waterNow(double x, double z) {
  if (!isFinite({x, 0, z})) return std::nullopt;
  world::Surface surface = state_->site.surface();
  const auto ground = surface.height({x, z});
  const auto water = ground ? world::waterAt(state_->site.manifest().climate, surface, {x, z}, *ground) : std::nullopt;
  if (!water) return std::nullopt;
  if (!water->covers(*ground)) return std::optional<Water>();
  return Water{water->level, water->level - *ground, {water->current.x, 0, water->current.y}};
}

void World::waterAt(double x, double z, Answer<std::optional<Water>> done) {
  if (!isFinite({x, 0, z})) return done(notFinite());
  state_->ask<std::optional<Water>>([=, this] { return waterNow(x, z); }, std::move(done));
}

void World::raycast(Vec3 origin, Vec3 direction, double maxDistance, Answer<std::optional<Ground>> done) {
  if (!isFinite(origin) || !isFinite(direction) || std::isnan(maxDistance)) return done(notFinite());
  if (glm::length(toGlm(direction)) == 0) return done(fail("a ray's direction cannot be zero"));
  const auto attempt = [=, this]() -> std::optional<std::optional<Ground>> {
    world::Surface surface = state_->site.surface();
    const auto ray =
        world::raycast(surface, toGlm(origin), glm::normalize(toGlm(direction)), std::min(maxDistance, 1e300));
    if (!ray) return std::nullopt;
    if (!ray->hit) return std::optional<Ground>();
    return Ground{toVec3(ray->position), toVec3(ray->normal)};
  };
  state_->ask<std::optional<Ground>>(attempt, std::move(done));
}

void World::treesNear(double x, double z, double radius, Answer<std::vector<PlacedTree>> done) {
  if (!isFinite({x, radius, z})) return done(notFinite());
  if (radius < 0 || radius > kMaxTreeRadius) {
    return done(fail("the radius of a tree query must be from 0 to ", kMaxTreeRadius, " metres"));
  }
  state_->ask<std::vector<PlacedTree>>([=, this] { return state_->treesNear({x, z}, radius); }, std::move(done));
}

void World::overview(int columns, int rows, Answer<std::vector<float>> done) {
  const auto height = [](world::Surface& surface, dvec2 position, double resolution) {
    const auto ground = surface.at(position, resolution);
    return ground ? std::optional(float(ground->height)) : std::nullopt;
  };
  askOverview<float>(*state_, {columns, rows}, height, std::move(done));
}

void World::dryLandOverview(int columns, int rows, Answer<std::vector<uint8_t>> done) {
  const auto dry = [this](world::Surface& surface, dvec2 position, double resolution) {
    return world::isDryLand(state_->site.manifest().climate, surface, position, resolution);
  };
  askOverview<uint8_t>(*state_, {columns, rows}, dry, std::move(done));
}

Result<LonLat> World::lonLatOf(double x, double z) const {
  const auto& place = state_->site.manifest().terrain.georeference;
  if (!place) return notOnEarth();
  if (!isFinite({x, 0, z})) return notFinite();
  const dvec2 lonLat = place->lonLatOf({x, z});
  return LonLat{lonLat.x, lonLat.y};
}

Result<Vec3> World::positionOf(LonLat lonLat) const {
  const auto& place = state_->site.manifest().terrain.georeference;
  if (!place) return notOnEarth();
  if (!isFinite({lonLat.lon, 0, lonLat.lat})) return notFinite();
  const dvec2 position = place->positionOf({lonLat.lon, lonLat.lat});
  return Vec3{position.x, 0, position.y};
}

void World::update(double seconds) {
  state_->site.update(seconds, true);
  state_->answerQueries();
}

bool World::busy() const { return !state_->site.idle() || !state_->queries.empty(); }

std::vector<Error> World::takeErrors() { return state_->site.takeErrors(); }

uint32_t World::missingFiles() const { return state_->site.traffic().missing; }

void World::retry() { state_->site.retry(); }

}  // namespace farfield

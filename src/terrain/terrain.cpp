#include "terrain/terrain.h"

#include <utility>

#include "terrain/clearance.h"
#include "terrain/mesh/clipmap.h"
#include "terrain/mesh/mesh.h"

namespace farfield::terrain {

void Settings::describe(SettingsTable& table) {
  table.add("terrain.mode", mode, {"clipmap", "cdlod"},
            "Rings around the camera, or a quadtree that adapts to the ground");
  table.add("terrain.ring_size", ringSize, 0, Clipmap::kLargestRing,
            "Cells across a clipmap ring, rounded to a multiple of 32 from 128; 0 follows pixel_error");
  table.add("terrain.rings", rings, 0, 24,
            "Clipmap rings, counted inwards from the one that holds the world; 0 for all");
  table.add("terrain.geomorph", geomorph, "Morph between the terrain's levels of detail");
  table.add("terrain.ribs", ribs, "Shade ribs, gullies and strata that are too small for the elevation to hold");
  table.add("terrain.debug", debug, {"off", "levels", "morph", "wireframe", "residency"},
            "Colour the ground by its mesh");
}

struct Terrain::State {
  State(gpu::Device& device, stream::Site& site, const Settings& settings)
      : site(site),
        settings(settings),
        terrain(site.manifest().terrain),
        dryMask(site.manifest().climate.dryMask),
        heights(device, site, terrain.heights),
        mesh(device),
        sampler(device.createSampler({.repeat = true})),
        noMasks(device.createTexture({.label = "no masks", .layers = 1})) {
    if (terrain.masks) masks.emplace(device, site, terrain.masks);
    if (terrain.drape) drape.emplace(device, site, terrain.drape);
  }

  stream::Site& site;
  const Settings& settings;
  const world::Terrain& terrain;
  int dryMask;
  LevelStack heights;
  std::optional<LevelStack> masks, drape;
  Clearance clearance;
  Mesh mesh;
  gpu::Sampler sampler;
  gpu::Texture noMasks;

  /// What was on screen when the clearance was measured.
  uint64_t measuredRevision = 0;

  /// What the heights' plan was made for.
  vec4 plannedFor{0};

  /// `ringSize` is zero without a clipmap.
  [[nodiscard]] StackPlan planFor(const gpu::Frame& frame, int ringSize) {
    const vec4 needs(frame.view.focal, frame.view.pixelError, ringSize, settings.ribs);
    if (std::exchange(plannedFor, needs) == needs && !frame.immediate && heights.plan().edited == settings.edited)
      return heights.plan();
    return planStack(terrain, frame.view, ringSize > 0 ? Clipmap::windowSideFor(ringSize) : 0, settings.edited,
                     settings.ribs, frame.immediate ? StackPlan() : heights.plan());
  }

  /// Changes whenever a tile does.
  [[nodiscard]] uint64_t revision() const {
    const auto of = [](const std::optional<LevelStack>& stack) { return stack ? stack->revision() : 0; };
    return heights.revision() + of(masks) + of(drape);
  }

  Ground updateStacks(gpu::Frame& frame, const StackPlan& plan) {
    Ground ground{.revised = site.takeChanges(),
                  .heightRange = site.manifest().heightRange(),
                  .clearance = clearance.nearestGround(),
                  .windowSide = plan.side,
                  .inlandWater = settings.inlandWater};
    ground.changed = ground.revised;
    wgsl::GroundStacks stacks{.level = ground.heightRange.x == ground.heightRange.y ? 1U : 0U,
                              .dryMask = dryMask,
                              .ribs = plan.ribs > 0 ? 1.0f : 0.0f};
    int levels = 0;
    heights.update(frame, plan, ground.clearance, ground.revised, ground.changed);
    stacks.heights = heights.describe(frame.view, stacks, levels);
    if (const EditTables* edits = heights.edits()) {
      stacks.edits = edits->frameAround(xz(frame.view.eye));
      ground.scope.add(edits->scope());
    }

    const auto updatePaint = [&](LevelStack& stack) {
      stack.update(frame, {.side = plan.side, .narrowSide = plan.side}, ground.clearance, {}, ground.changed);
      return stack.describe(frame.view, stacks, levels);
    };
    if (masks) stacks.masks = updatePaint(*masks);
    if (drape) stacks.drape = updatePaint(*drape);
    if (drape && !drape->tiles().ready()) stacks.drape.low = vec2(1e30f);
    ground.scope.set("groundStacks", frame.commands.uniform(stacks)).set("groundSampler", sampler);
    ground.scope.set("groundHeights", heights.heights()).set("groundNormals", heights.texture());
    ground.scope.set("groundMaskLayers", masks ? masks->texture() : noMasks);
    if (drape) ground.scope.set("groundDrapeLayers", drape->texture());
    return ground;
  }

  void defineFlags(gpu::Scope& scope) const {
    scope.define("GROUND_DRAPE", drape.has_value()).define("DRY_LAND", dryMask >= 0).define("EDITS", settings.edited);
    scope.define("STRATA", settings.ribs);
    scope.define("INLAND_WATER", settings.inlandWater).define("ROADS", settings.edited && !settings.roadless);
    scope.define("TERRAIN_CLIPMAP", settings.mode == Mode::Clipmap).define("TERRAIN_GEOMORPH", settings.geomorph);
    scope.define("TERRAIN_DEBUG", settings.debug != DebugView::Off);
    scope.define("TERRAIN_DEBUG_MORPH", settings.debug == DebugView::Morph);
    scope.define("TERRAIN_DEBUG_WIREFRAME", settings.debug == DebugView::Wireframe);
    scope.define("TERRAIN_DEBUG_RESIDENCY", settings.debug == DebugView::Residency);
  }
};

Terrain::Terrain(gpu::Device& device, stream::Site& site, const Settings& settings)
    : state_(std::make_unique<State>(device, site, settings)) {}

Terrain::~Terrain() = default;

Ground Terrain::update(gpu::Frame& frame, const Hollows& hollows) {
  State& state = *state_;
  const View& view = frame.view;
  state.measuredRevision = state.revision();
  state.clearance.update(frame, state.terrain, state.heights);

  const bool clipmap = state.settings.mode == Mode::Clipmap;
  const int ringSize = clipmap ? Clipmap::ringSizeFor(state.settings.ringSize, state.terrain, view) : 0;
  Ground ground = state.updateStacks(frame, state.planFor(frame, ringSize));
  state.defineFlags(ground.scope);
  ground.scope.add(hollows.scope).define("CAVES", hollows.possible);
  if (!ready()) {
    ground.scope.add(state.mesh.clear(frame));
    return ground;
  }
  const Survey survey(state.terrain, state.heights, view, ground.clearance);
  ground.scope.add(state.mesh.update(frame, ground.scope, survey, state.settings, ringSize, hollows));
  return ground;
}

void Terrain::draw(gpu::Frame& frame, gpu::RenderPass& pass) { state_->mesh.draw(frame, pass); }

bool Terrain::ready() const { return state_->heights.ready(); }

bool Terrain::settled() const {
  const auto still = [](const std::optional<LevelStack>& stack) { return !stack || stack->tiles().settled(); };
  return state_->heights.tiles().settled() && still(state_->masks) && still(state_->drape) &&
         state_->clearance.settled() && state_->measuredRevision == state_->revision();
}

std::optional<double> Terrain::ceilingAt(dvec2 position) const {
  if (!ready()) return {};
  return drawnCeiling(state_->terrain, state_->heights, position);
}

}  // namespace farfield::terrain

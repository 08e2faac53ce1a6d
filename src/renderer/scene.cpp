#include "renderer/scene.h"

#include <algorithm>

namespace farfield::renderer {

Settings::Settings(const world::Manifest& manifest)
    : curvature(manifest.terrain.georeference.has_value()),
      season(manifest.climate.season),
      terrain{.edited = !manifest.edits.packs.empty(),
              .inlandWater = manifest.hasInlandWater(),
              .roadless = !manifest.edits.packs.empty() &&
                          std::ranges::count(manifest.edits.counts, "road", &world::FeatureCount::type) == 0},
      lighting(manifest),
      caves{.present = manifest.edits.volumes} {}

void Settings::describe(SettingsTable& table) {
  table.add("pixel_error", pixelError, 0.1f, 64, "The error, in pixels, that every level of detail aims to stay under");
  table.add("curvature", curvature, "Draw the Earth's curvature");
  table.add("season", season, {world::kSeasonNames.begin(), world::kSeasonNames.end()},
            "The leaves, grass and snow of a time of year; date follows sun.time, and is summer without one");
  terrain.describe(table);
  lighting.describe(table);
  material.describe(table);
  forest.describe(table);
  solids.describe(table);
  caves.describe(table);
  picture.describe(table);
}

Scene::Scene(gpu::Device& device, stream::Site& site, const Settings& settings)
    : device_(device),
      site_(site),
      settings_(settings),
      terrain_(device, site, settings.terrain),
      lighting_(device, site, settings.lighting),
      materials_(device, site, settings.material),
      cover_(device, site.manifest()),
      forest_(device, site, settings.forest),
      solids_(device, site, settings.solids),
      caves_(device, site, settings.caves),
      picture_(device, settings.picture) {}

gpu::DrawCounts Scene::draw(const FrameRequest& request) {
  const bool loading = !loaded();
  if (loading) picture_.disturb();
  device_.poll();
  if (request.immediate) site_.update(request.seconds, true);
  const gpu::DrawCounts counts = submit(request);
  const bool outdated = (loading || dropped_) && hasCasters() && settings_.lighting.shadows;
  staleShadowFrames_ = request.immediate ? 0
                       : outdated        ? lighting::Cascades::kFramesPerRound
                                         : std::max(staleShadowFrames_ - 1, 0);
  // Files are decoded while the GPU draws, and show in the next frame.
  arriving_ = !request.immediate && !site_.idle();
  if (!request.immediate) site_.update(request.seconds, false);
  return counts;
}

gpu::DrawCounts Scene::submit(const FrameRequest& request) {
  const Season earlier = view_.season;
  view_ = picture_.nextView(request.camera, request.output.color.size);
  view_.pixelError = settings_.pixelError;
  view_.curvature = settings_.curvature ? float(0.5 / kEarthRadius) : 0;
  view_.season = world::seasonOf(site_.manifest(), settings_.season, settings_.lighting.sunTime);
  gpu::Commands commands(device_, request.timesDone);
  gpu::Frame frame(commands, view_, request.seconds, picture_.noiseSeed());
  frame.compile = request.compile;
  frame.immediate = request.immediate;
  frame.counting = request.counting;

  terrain::Ground ground = terrain_.update(frame, caves_.update(frame));
  if (view_.season != earlier)
    ground.changed.push_back({world::kEditsPaint | world::kEditsPlants, site_.manifest().terrain.heights.extent()});
  const lighting::Illumination light = lighting_.update(frame, ground, hasCasters(), request.output.sharing.shadows);
  const material::Materials materials = materials_.update(frame, ground, light.shadowReach);
  const forest::Woods woods = forest_.update(frame, ground, light, !request.sketch);
  solids_.update(frame, light.shadowReach);
  lighting_.setWind(settings_.forest.wind, cover_.animated() || forest_.animated() || solids_.animated());

  if (request.compile == gpu::Compile::InBackground) {
    commands.stopWaitingForShaders();
    if (!ready() || frame.lacking) commands.dropTheRest();
  }
  std::vector<lighting::Caster> casters;
  if (woods.shown) casters.push_back(forest_.caster(frame, woods));
  if (solids_.any()) casters.push_back(solids_.caster(frame));
  if (caves_.active()) casters.push_back(caves_.caster(frame));
  lighting_.drawShadows(frame, casters, request.output.sharing.shadows);
  picture_.finish(frame, {ground, light, materials, woods, rasterise(frame, ground, light, materials, woods)},
                  request.output);
  dropped_ = commands.dropped();
  if (dropped_) picture_.forget();
  return frame.counts;
}

SurfaceBuffers Scene::rasterise(gpu::Frame& frame, const terrain::Ground& ground, const lighting::Illumination& light,
                                const material::Materials& materials, const forest::Woods& woods) {
  ensureTarget(device_, buffers_.depth, WGPUTextureFormat_Depth32Float, view_.size);
  {
    auto pass = frame.commands.render("terrain", {.depth = buffers_.depth, .clearDepth = 0});
    terrain_.draw(frame, pass);
  }
  const double clearance = view_.eye.y - terrain_.ceilingAt(xz(view_.eye)).value_or(-INFINITY);
  const bool covered =
      cover_.scatter(frame, ground, materials,
                     {clearance, settings_.forest.wind, solids_.clearingsNear(view_.eye, cover::kLongestReach)});
  if (!covered && !woods.shown && !light.water && !solids_.active() && !caves_.active())
    return {.depth = buffers_.depth};

  ensureTarget(device_, buffers_.surfaces, WGPUTextureFormat_RG32Uint, view_.size);
  const gpu::Scope surfaces{&frame.scope, &ground.scope, &light.scope, &materials.scope, &materials.near};
  {
    auto pass =
        frame.commands.render("cover", {.colors = {buffers_.surfaces}, .depth = buffers_.depth, .clearColor = vec4(0)});
    if (covered) cover_.draw(frame, pass);
    if (caves_.active()) caves_.prepare(frame, pass, surfaces);
  }
  if (caves_.inView()) {
    auto pass = frame.commands.render("walls", {.colors = {buffers_.surfaces}, .depth = buffers_.depth});
    caves_.draw(frame, pass, surfaces);
  }
  if (solids_.any()) {
    auto pass = frame.commands.render("solids", {.colors = {buffers_.surfaces}, .depth = buffers_.depth});
    solids_.draw(frame, pass, surfaces);
  }
  if (woods.shown) forest_.draw(frame, woods, {.colors = {buffers_.surfaces}, .depth = buffers_.depth});
  buffers_.finishes = solids_.shiny();
  return buffers_;
}

bool Scene::ready() const { return terrain_.ready(); }

bool Scene::loaded() const {
  return ready() && !arriving_ && !site_.changed() && site_.idle() && terrain_.settled() && lighting_.settled() &&
         materials_.settled() && forest_.settled() && solids_.settled() && caves_.settled() &&
         !device_.pipelines().compiling();
}

bool Scene::settled() const { return loaded() && staleShadowFrames_ == 0 && picture_.settled(); }

bool Scene::animated() const {
  return lighting_.animated() || cover_.animated() || forest_.animated() || solids_.animated();
}

}  // namespace farfield::renderer

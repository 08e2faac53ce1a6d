#include "renderer/scene.h"

#include <algorithm>

namespace farfield::renderer {

Settings::Settings(const world::Manifest& manifest)
    : curvature(manifest.terrain.georeference.has_value()), lighting(manifest) {}

void Settings::describe(SettingsTable& table) {
  table.add("pixel_error", pixelError, 0.1f, 64, "The error, in pixels, that every level of detail aims to stay under");
  table.add("curvature", curvature, "Draw the Earth's curvature");
  terrain.describe(table);
  lighting.describe(table);
  material.describe(table);
  cover.describe(table);
  forest.describe(table);
  picture.describe(table);
}

Scene::Scene(gpu::Device& device, stream::Site& site, const Settings& settings)
    : device_(device),
      site_(site),
      settings_(settings),
      terrain_(device, site, settings.terrain),
      lighting_(device, site, settings.lighting),
      materials_(device, site, settings.material),
      cover_(device, site.manifest(), settings.cover),
      forest_(device, site, settings.forest),
      picture_(device, settings.picture) {}

gpu::DrawCounts Scene::draw(const FrameRequest& request) {
  const bool loading = !loaded();
  if (loading) picture_.disturb();
  device_.poll();
  if (request.immediate) site_.update(request.seconds, true);
  const gpu::DrawCounts counts = submit(request);
  const bool outdated = (loading || dropped_) && forest_.active() && lighting_.shadows();
  staleShadowFrames_ = request.immediate ? 0
                       : outdated        ? lighting::Cascades::kFramesPerRound
                                         : std::max(staleShadowFrames_ - 1, 0);
  // Files are decoded while the GPU draws, and show in the next frame.
  arriving_ = !request.immediate && !site_.idle();
  if (!request.immediate) site_.update(request.seconds, false);
  return counts;
}

gpu::DrawCounts Scene::submit(const FrameRequest& request) {
  view_ = picture_.nextView(request.camera, request.output.color.size);
  view_.pixelError = settings_.pixelError;
  view_.curvature = settings_.curvature ? float(0.5 / kEarthRadius) : 0;
  gpu::Commands commands(device_, request.timesDone);
  gpu::Frame frame(commands, view_, request.seconds, picture_.noiseSeed());
  frame.immediate = request.immediate;
  frame.counting = request.counting;

  terrain_.update(frame);
  // The woods in the horizon maps are surveyed only while there is a forest.
  lighting_.update(frame, 2 * terrain_.revision() + (forest_.active() ? 1 : 0));
  materials_.update(frame);
  std::optional<gpu::Frame> unseen;
  forest_.update(request.sketch ? unseen.emplace(frame) : frame, lighting_);

  if (request.compile == gpu::Compile::InBackground) {
    commands.stopWaitingForShaders();
    if (!ready()) commands.dropTheRest();
  }
  for (const lighting::ShadowView& shadow : lighting_.shadowViews()) forest_.drawShadows(frame, shadow);
  const SurfaceBuffers& buffers = picture_.buffers();
  {
    auto pass = commands.render("terrain", {.depth = buffers.depth, .clearDepth = 0});
    terrain_.draw(frame, pass);
  }
  const double clearance = view_.eye.y - terrain_.ceilingAt(xz(view_.eye)).value_or(-INFINITY);
  cover_.draw(frame, buffers.depth, buffers.surfaces, {clearance, settings_.forest.wind});
  if (!request.sketch) forest_.draw(frame, buffers.depth, buffers.surfaces);
  picture_.finish(frame, request.output);
  dropped_ = commands.dropped();
  if (dropped_) picture_.forget();
  return frame.counts;
}

bool Scene::ready() const { return terrain_.ready(); }

bool Scene::loaded() const {
  return ready() && !arriving_ && site_.idle() && terrain_.settled() && lighting_.settled() && materials_.settled() &&
         forest_.settled() && !device_.pipelines().compiling();
}

bool Scene::settled() const { return loaded() && staleShadowFrames_ == 0 && picture_.settled(); }

bool Scene::animated() const { return lighting_.animated() || cover_.animated() || forest_.animated(); }

}  // namespace farfield::renderer

#include "farfield/renderer.h"

#include <chrono>

#include "lighting/ambient.h"
#include "renderer/api/host.h"
#include "renderer/api/pick.h"
#include "renderer/api/renderer_state.h"

namespace farfield {
namespace {

/// Automatic quality times one frame in this many.
constexpr uint64_t kFramesPerTiming = 16;

double realSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Result<renderer::Output> outputOf(gpu::Device& device, const Target& target) {
  if (!target.color) return fail("the target has no colour texture");
  if (!(target.nearPlane > 0 && target.farPlane > target.nearPlane)) {
    return fail("the near plane must be beyond zero, and the far plane beyond the near one");
  }
  const double scale = 1 / (1 - target.nearPlane / target.farPlane);
  const dvec2 forward(scale, -scale * target.nearPlane);
  renderer::Output output{renderer::viewOfHost(device, target.color), renderer::viewOfHost(device, target.depth),
                          target.reversedDepth ? dvec2(1, 0) - forward : forward};
  if (output.depth && output.depth.size != output.color.size) {
    return fail("the target's colour and depth textures differ in size");
  }
  output.toneMapped = target.toneMapped;
  FF_TRY(output.sharing, renderer::sharingOf(device, target));
  return output;
}

double secondsOf(const std::vector<gpu::PassTime>& passes) {
  double milliseconds = 0;
  for (const gpu::PassTime& pass : passes) milliseconds += pass.milliseconds;
  return milliseconds / 1000;
}

}  // namespace

Renderer::State::State(std::shared_ptr<World> opened, const RendererOptions& options)
    : world(std::move(opened)), wanted{renderer::Settings(site().manifest())}, shown(wanted), pacing(options.software) {
  pacing.describe(table);
  wanted.settings.describe(table);
}

void Renderer::State::apply(const std::optional<renderer::QualityLevel>& level) {
  renderer::Settings& settings = wanted.settings;
  if (!level || *level == renderer::QualityLevel{settings.pixelError, settings.picture.resolution, wanted.plain})
    return;
  wanted.plain = level->plain;
  settings.pixelError = level->pixelError;
  settings.picture.resolution = level->resolution;
  shownIsBehind = true;
}

Renderer::State::Look Renderer::State::Look::asDrawn(bool sketched) const {
  Look look = *this;
  look.settings.picture.antiAliasing &= !plain;
  look.settings.lighting.singleTreeShadows = !plain;
  if (!sketched) return look;
  look.sketch = true;
  look.settings.lighting.shadows = false;
  look.settings.lighting.clouds = 0;
  look.settings.material.parallax = material::Parallax::Flat;
  look.settings.material.nearBand = false;
  look.settings.material.cover = false;
  return look;
}

void Renderer::State::noticeEdits() {
  if (!site().beingEdited()) return;
  shownIsBehind |= !std::exchange(wanted.settings.terrain.edited, true);
  shownIsBehind |= !std::exchange(wanted.settings.terrain.inlandWater, true);
  shownIsBehind |= std::exchange(wanted.settings.terrain.roadless, false);
  shownIsBehind |= !std::exchange(wanted.settings.caves.present, true);
}

void Renderer::State::runClock(double seconds) {
  if (daySeconds) {
    for (Look* look : {&wanted, &shown}) look->settings.lighting.passTime(seconds - *daySeconds);
  }
  daySeconds = wanted.settings.lighting.sunSpeed != 0 ? std::optional(seconds) : std::nullopt;
}

void Renderer::State::drawScene(renderer::FrameRequest request, bool background) {
  renderer::Scene& scene = gpu->scene;
  const auto draw = [&, counting = request.counting](gpu::Compile compile) {
    request.compile = compile;
    request.counting = counting || shown.counting;
    request.sketch = shown.sketch;
    counts = scene.draw(request);
    gpu->drawn = true;
    gpu->pictured |= !scene.dropped() && scene.ready();
  };
  const bool waiting = background && gpu->device.pipelines().compiling();
  if (gpu->pictured && (!shownIsBehind || waiting)) return draw(gpu::Compile::Now);

  // A processor that also draws gains no time by compiling twice.
  const bool sketch = !gpu->pictured && background && !request.immediate && !gpu->software;
  if (std::exchange(shownIsBehind, sketch)) scene.disturb();
  Look before = std::exchange(shown, wanted.asDrawn(sketch));
  draw(background ? gpu::Compile::InBackground : gpu::Compile::Now);
  if (!scene.dropped() || !gpu->pictured) return;
  shown = std::move(before);
  shownIsBehind = true;
  draw(gpu::Compile::Now);
}

Renderer::Renderer(WGPUDevice device, std::shared_ptr<World> world, const RendererOptions& options)
    : state_(std::make_unique<State>(std::move(world), options)) {
  setDevice(device, options);
  state_->world->state().drawnCeiling = [this](dvec2 at) { return state_->gpu->scene.terrain().ceilingAt(at); };
}

Renderer::~Renderer() { state_->world->state().drawnCeiling = nullptr; }

void Renderer::setDevice(WGPUDevice device, const RendererOptions& options) {
  state_->shown = state_->wanted;
  state_->gpu.emplace(device, state_->site(), state_->shown.settings, options.software);
  state_->pacing.restart(options.software);
  state_->lastSize = {};
}

Status Renderer::draw(const Camera& camera, const Target& target, const FrameOptions& options) {
  State& state = *state_;
  renderer::Scene& scene = state.gpu->scene;
  const double started = realSeconds();
  FF_CHECK(renderer::checkCamera(camera));
  FF_TRY(const renderer::Output output, outputOf(state.gpu->device, target));

  const bool moved = std::exchange(state.lastCamera, camera) != camera;
  const bool resized = std::exchange(state.lastSize, output.color.size) != output.color.size;
  const bool changed = std::exchange(state.settingChanged, false) || moved || resized || state.site().changed();
  state.noticeEdits();
  if (target.shared.shadows) state.shownIsBehind |= !std::exchange(state.wanted.settings.lighting.sharedShadows, true);
  state.pacing.setGpuSeconds(secondsOf(*state.passTimes));
  state.apply(state.pacing.beginFrame({started, changed, options.still, scene.loaded(), scene.animated()}));
  const double elapsed = options.seconds - std::exchange(state.hostSeconds, options.seconds);
  // Retries need a running clock, so it stops only once everything has come.
  if (state.pacing.resting() && scene.loaded() && !state.world->busy()) state.pausedSeconds += elapsed;

  renderer::FrameRequest request{.camera = camera,
                                 .output = output,
                                 .seconds = options.seconds - state.pausedSeconds,
                                 .immediate = options.still || (!changed && state.pacing.crawling())};
  if (options.measure || (state.pacing.automatic() && state.frames % kFramesPerTiming == 0)) {
    request.timesDone = [times = state.passTimes](std::vector<gpu::PassTime> passes) { *times = std::move(passes); };
  }
  state.runClock(request.seconds);
  if (const auto amend = std::exchange(state.amendRequest, nullptr)) amend(request);
  state.shownIsBehind |= std::exchange(state.wanted.counting, options.measure) != options.measure;
  // A still picture has no use for the old look, unless the new one is being compiled already.
  const bool blocks = options.still && state.gpu->pictured && !state.gpu->device.pipelines().compiling();
  state.drawScene(request, options.background && !blocks);
  // What this frame has asked for would otherwise wait for the next, which shaders may hold up.
  if (!state.gpu->pictured) state.site().update(request.seconds, false);
  ++state.frames;
  state.pacing.endFrame(state.gpu->pictured && needsFrame(camera));
  state.cpuSeconds = realSeconds() - started;
  state.world->state().answerQueries();
  return state.gpu->device.status();
}

bool Renderer::needsFrame(const Camera& camera) const {
  const State& state = *state_;
  const renderer::Scene& scene = state.gpu->scene;
  if (!state.gpu->pictured || state.shownIsBehind || camera != state.lastCamera || !scene.settled()) return true;
  return (scene.animated() && !state.pacing.resting()) || state.pacing.wantsRest(scene.animated());
}

Readiness Renderer::readiness() const {
  const renderer::Scene& scene = state_->gpu->scene;
  if (!state_->gpu->pictured) return Readiness::Empty;
  if (!scene.loaded() || state_->shownIsBehind) return Readiness::Coarse;
  return scene.settled() && !state_->pacing.wantsRest(scene.animated()) ? Readiness::Final : Readiness::Loaded;
}

Status Renderer::set(std::string_view key, std::string_view value) {
  FF_CHECK(state_->table.set(key, value));
  if (key.starts_with("water")) state_->site().setSeaLevel(state_->wanted.settings.lighting.seaLevel());
  if (key == "pixel_error" || key == "resolution") state_->pacing.yield();
  state_->wanted.plain &= state_->pacing.automatic();
  state_->apply(state_->pacing.fixedLevel());
  state_->settingChanged = state_->shownIsBehind = true;
  return {};
}

Result<std::string> Renderer::get(std::string_view key) const { return state_->table.get(key); }

std::vector<SettingInfo> Renderer::settings() const { return renderer::listSettings(state_->table); }

void Renderer::pick(double u, double v, Answer<std::optional<Pick>> done) {
  if (!state_->gpu->drawn) return done(fail("nothing has been drawn yet"));
  if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) return done(std::optional<Pick>());
  renderer::pickFromDepth(*state_, {u, v}, std::move(done));
}

Sunlight Renderer::sunlight() const {
  const lighting::Light light = state_->gpu->drawn ? state_->gpu->scene.lighting().light()
                                                   : lighting::makeLight(state_->wanted.settings.lighting);
  const lighting::AmbientPolynomial ambient = lighting::ambientPolynomial(light);
  const auto exposed = [&](vec3 irradiance) { return toVec3(irradiance * light.exposure); };
  return {toVec3(light.toSun), exposed(light.sun), exposed(lighting::irradianceOn(ambient, {0, 1, 0})),
          exposed(lighting::irradianceOn(ambient, {0, -1, 0})), light.heavens.solarHour};
}

std::array<CasterView, SharedLight::kShadowMaps> Renderer::casterViews(const Camera& camera) const {
  const lighting::Settings& settings = state_->wanted.settings.lighting;
  lighting::Light light;
  const vec3 toSun = lighting::placeSun(settings, light).toSun;
  std::array<CasterView, SharedLight::kShadowMaps> views;
  for (size_t i = 0; i < views.size(); ++i) {
    views[i] = lighting::casterViewOf(i, toGlm(camera.eye), toSun, std::max(settings.shadowDistance, 1.0f),
                                      uint32_t(settings.shadowMapSize));
  }
  return views;
}

Statistics Renderer::statistics() const {
  const State& state = *state_;
  const stream::Traffic traffic = state.site().traffic();
  Statistics statistics{.frames = state.frames,
                        .cpuMilliseconds = 1000 * state.cpuSeconds,
                        .terrainTriangles = state.counts.terrainTriangles,
                        .meshTriangles = state.counts.meshTriangles,
                        .meshes = state.counts.meshes,
                        .cards = state.counts.cards,
                        .crowns = state.counts.crowns,
                        .gpuBytes = state.gpu->device.allocatedBytes(),
                        .cachedBytes = traffic.cachedBytes,
                        .fetchedBytes = traffic.bytesFetched,
                        .pendingFiles = traffic.pending,
                        .finishedFiles = traffic.finished};
  for (const auto& [name, milliseconds] : *state.passTimes) statistics.passes.push_back({name, milliseconds});
  return statistics;
}

}  // namespace farfield

#include "engine/open_world.h"
#include "renderer/api/renderer_state.h"
#include "renderer/stress/run.h"

namespace farfield::bridge {
namespace {

std::optional<stress::Run> flown;

}  // namespace

/// Gives the path's first camera. The frames that follow `stressFrame` are drawn along the path.
FF_EXPORT Reply stressStart(const char* name, int frames) {
  const auto path = stress::pathNamed(name);
  if (!path) return reply(path.error());
  if (frames < 1) return reply(fail("a stress path needs at least one frame"));
  Renderer::State& state = opened.renderer->state();
  flown.emplace(state.gpu->device, state.site(), *path, opened.camera, frames);
  return reply(jsonOf(flown->camera()));
}

FF_EXPORT Reply stressFrame() {
  opened.camera = flown->camera();
  Renderer::State& state = opened.renderer->state();
  state.amendRequest = [](renderer::FrameRequest& request) { flown->prepare(request); };
  return nullptr;
}

/// Gives whether the path is finished.
FF_EXPORT Reply stressRecord(double cpuMs, double frameMs) {
  flown->record(opened.renderer->state().counts, cpuMs, frameMs);
  return reply(Json(flown->finished()));
}

FF_EXPORT Reply stressReport() {
  const std::span reports(&flown->report(), 1);
  return reply(Json::object(
      {{"json", stress::jsonOf(reports)}, {"table", stress::tableOf(reports)}, {"svg", stress::plotOf(reports)}}));
}

}  // namespace farfield::bridge

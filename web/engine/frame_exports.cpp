#include "engine/open_world.h"
#include "renderer/api/world_state.h"
#include "world/sun_position.h"

namespace farfield::bridge {
Json jsonOf(const Camera& camera) {
  return Json::object({{"eye", camera.eye}, {"at", camera.at}, {"up", camera.up}, {"fov", camera.fovY}});
}

FF_EXPORT Reply setDevice(WGPUDevice device, bool software) {
  if (opened.renderer) {
    opened.renderer->setDevice(device, {software});
  } else {
    opened.renderer.emplace(device, opened.world, RendererOptions{software});
  }
  return nullptr;
}

FF_EXPORT Reply draw(WGPUTexture color, WGPUTexture depth, double nearPlane, double farPlane, bool reversedDepth,
                     bool toneMapped, double seconds, bool still, bool measure, bool background, WGPUTexture numbers,
                     WGPUTexture table, WGPUTexture water, WGPUTexture shadows, WGPUTexture nearCasters,
                     WGPUTexture middleCasters, WGPUTexture farCasters) {
  const SharedLight shared{numbers, table, water, shadows, {nearCasters, middleCasters, farCasters}};
  const Target target{color, depth, nearPlane, farPlane, reversedDepth, toneMapped, shared};
  return reply(opened.renderer->draw(opened.camera, target, {seconds, still, measure, background}));
}

FF_EXPORT Reply activity() {
  const Statistics statistics = opened.renderer->statistics();
  const bool moving = opened.controls && opened.controls->moving();
  const auto message = [](const Error& error) { return Json(error.message); };
  return reply(Json::object({{"readiness", int(opened.renderer->readiness())},
                             {"needsFrame", moving || opened.renderer->needsFrame(opened.camera)},
                             {"inPlace", !opened.controls || opened.controls->inPlace()},
                             {"missingFiles", opened.world->missingFiles()},
                             {"busy", opened.world->busy()},
                             {"pendingFiles", statistics.pendingFiles},
                             {"finishedFiles", statistics.finishedFiles},
                             {"fetchedBytes", statistics.fetchedBytes},
                             {"errors", Json::array(opened.world->takeErrors(), message)}}));
}

FF_EXPORT Reply sunlight() {
  const Sunlight light = opened.renderer->sunlight();
  return reply(Json::object({{"toSun", light.toSun},
                             {"sun", light.sun},
                             {"sky", light.sky},
                             {"ground", light.ground},
                             {"solarHour", light.solarHour}}));
}

FF_EXPORT Reply casterViews() {
  const auto jsonOfView = [](const CasterView& view) {
    return Json::object({{"camera", jsonOf(view.camera)}, {"halfWidth", view.halfWidth}});
  };
  return reply(Json::array(opened.renderer->casterViews(opened.camera), jsonOfView));
}

FF_EXPORT Reply statistics() {
  const Statistics all = opened.renderer->statistics();
  const auto pass = [](const Statistics::Pass& p) { return Json::object({{"name", p.name}, {"ms", p.milliseconds}}); };
  return reply(Json::object({{"frames", all.frames},
                             {"cpuMs", all.cpuMilliseconds},
                             {"passes", Json::array(all.passes, pass)},
                             {"terrainTriangles", all.terrainTriangles},
                             {"meshTriangles", all.meshTriangles},
                             {"meshes", all.meshes},
                             {"cards", all.cards},
                             {"crowns", all.crowns},
                             {"gpuBytes", all.gpuBytes},
                             {"cachedBytes", all.cachedBytes},
                             {"fetchedBytes", all.fetchedBytes}}));
}

}  // namespace farfield::bridge

#include "reference/compare/capture.h"

#include "renderer/stress/path.h"

namespace farfield::reference {
namespace {

float terrainErrorAt(const ProbedFrame& frame, ivec2 pixel, world::Surface& surface) {
  const float depth = frame.groundDepth(pixel);
  if (depth == 0) return -1;
  const dvec3 drawn = frame.pointAt(vec2(pixel) + 0.5f, depth);
  const auto exact = surface.at(xz(drawn));
  // What is drawn past the world's edge has no surface to be compared with.
  if (!exact || !surface.terrain().heights.extent().contains(xz(drawn))) return -1;
  return glm::distance(vec2(frame.placeOf(drawn)), vec2(frame.placeOf({drawn.x, exact->height, drawn.z})));
}

/// Calls `visit(x, y, pixel)` for each pixel of the picture, with the frame's pixel under it.
void forEachPixel(ivec2 size, const ProbedFrame& frame, const auto& visit) {
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) visit(x, y, (2 * ivec2(x, y) + 1) * frame.probe.size / (2 * size));
  }
}

}  // namespace

void standStill(renderer::Settings& settings) {
  settings.season = world::SeasonName::Summer;
  settings.terrain.ribs = false;
  settings.material.cover = false;
  settings.lighting.contactShadows = false;
  settings.forest.wind = 0;
  settings.solids.animation = false;
  settings.lighting.waves = 0;
  settings.lighting.clouds = 0;
  settings.lighting.mist = 0;
  settings.lighting.shafts = false;
  settings.lighting.sunSpeed = 0;
  settings.lighting.worldEdge = lighting::WorldEdge::Cut;
  settings.picture.adaptation = false;
}

Result<Capture> capture(FrameProber& prober, const Camera& camera, world::Surface surface) {
  const ivec2 size = prober.size();
  Capture shot{.vegetation = Raster<float>(size), .water = Raster<float>(size), .terrainError = Raster<float>(size)};
  FF_TRY(shot.color, prober.offscreen().render(camera, size));

  // Anti-aliasing averages shifted frames, and so must the coverage.
  constexpr int kMostFrames = 8;
  renderer::Scene& scene = prober.offscreen().scene;
  scene.disturb();
  ProbedFrame frame;
  for (int count = 1; count == 1 || (count <= kMostFrames && !scene.settled()); ++count) {
    FF_TRY(frame, prober.draw({.camera = camera, .immediate = true}));
    forEachPixel(size, frame, [&](int x, int y, ivec2 pixel) {
      shot.vegetation.at(x, y) += (frame.vegetation(pixel) - shot.vegetation.at(x, y)) / float(count);
      shot.water.at(x, y) += (float(frame.showsWater(pixel)) - shot.water.at(x, y)) / float(count);
    });
  }
  const float enlargement = float(size.y) / float(frame.probe.size.y);
  forEachPixel(size, frame, [&](int x, int y, ivec2 pixel) {
    shot.terrainError.at(x, y) = enlargement * terrainErrorAt(frame, pixel, surface);
  });
  return shot;
}

Result<Capture> captureInMotion(FrameProber& prober, const Camera& camera, double stride, world::Surface surface) {
  // Enough for anti-aliasing to have forgotten the still picture that they start from.
  constexpr int kFrames = 32;
  const auto cameraOf = [&](int frame) {
    Camera moved = stress::drifted(camera, stride, frame - kFrames);
    const double lift =
        surface.height(xz(toGlm(moved.eye))).value_or(0) - surface.height(xz(toGlm(camera.eye))).value_or(0);
    moved.eye.y += lift;
    moved.at.y += lift;
    return moved;
  };
  FF_CHECK(prober.offscreen().settle(cameraOf(0), prober.size()));
  for (int frame = 1; frame <= kFrames; ++frame)
    prober.offscreen().draw({.camera = cameraOf(frame), .seconds = double(frame) / 60}, prober.size());
  Capture shot;
  FF_TRY(shot.color, prober.offscreen().read());
  return shot;
}

}  // namespace farfield::reference

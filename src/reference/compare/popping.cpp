#include "reference/compare/popping.h"

#include <algorithm>

#include "reference/model/texture.h"
#include "renderer/stress/report.h"

namespace farfield::reference {
namespace {

struct Moment {
  ProbedFrame frame;
  Image color;
};

bool isInside(vec2 place, ivec2 size, float margin) {
  return place.x >= margin && place.y >= margin && place.x < float(size.x) - margin && place.y < float(size.y) - margin;
}

/// Pixels of ground that are two or more from any outline. At an outline, ground comes out from behind other ground.
Raster<uint8_t> openGround(const ProbedFrame& frame) {
  const ivec2 size = frame.probe.size;
  Raster<uint8_t> open(size, 1);
  for (int y = 1; y + 1 < size.y; ++y) {
    for (int x = 1; x + 1 < size.x; ++x) {
      // Over a plane, one over the depth changes evenly from pixel to pixel. It is infinite where there is no ground.
      const auto at = [&](int right, int down) { return 1 / frame.groundDepth({x + right, y + down}); };
      const vec2 before(at(-1, 0), at(0, -1)), after(at(1, 0), at(0, 1));
      const float slope = glm::length(after - before) / 2, bend = glm::length(after + before - 2 * at(0, 0));
      if (std::isfinite(bend) && bend <= 0.5f * slope + 1e-3f * at(0, 0)) continue;
      for (int i = 0; i < 9; ++i) open.at(x + i % 3 - 1, y + i / 3 - 1) = 0;
    }
  }
  return open;
}

/// What the pixel that a point falls in says of the ground under that point.
struct Sighting {
  double height = 0;
  /// The pixel shows ground right there, and not somewhere else along the line of sight.
  bool direct = false;
};

/// The height nearest to `expected` that the ground can have had. Between pixels that is unknown, so each of the four
/// planes through the nearest pixel and two of its neighbours is allowed, and all between them. Creases then do not
/// pass for movement.
std::optional<Sighting> sightingAt(const ProbedFrame& frame, const Raster<uint8_t>& open, dvec3 point,
                                   double expected) {
  const vec3 place = frame.placeOf(point);
  if (place.z <= 0 || !isInside(place, frame.probe.size, 2) || !open.at(int(place.x), int(place.y)))
    return std::nullopt;
  constexpr std::array<ivec2, 5> kOffsets{ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(0, 0)};
  std::array<dvec3, kOffsets.size()> drawn{};
  for (size_t i = 0; i < drawn.size(); ++i) {
    const ivec2 pixel = ivec2(place) + kOffsets[i];
    drawn[i] = frame.pointAt(vec2(pixel) + 0.5f, frame.groundDepth(pixel));
  }
  const dvec3 centre = drawn.back();
  std::array<double, 4> heights{};
  double widestStep = 0;
  for (size_t i = 0; i < heights.size(); ++i) {
    const dvec3 normal = glm::cross(drawn[i] - centre, drawn[(i + 1) % 4] - centre);
    if (normal.y == 0) return std::nullopt;
    heights[i] = centre.y - glm::dot(xz(normal), xz(point - centre)) / normal.y;
    widestStep = std::max(widestStep, glm::distance(drawn[i], centre));
  }
  return Sighting{std::clamp(expected, std::ranges::min(heights), std::ranges::max(heights)),
                  glm::distance(point, centre) <= widestStep};
}

/// Follows the vertical through a point to where a frame drew the ground. Nothing if that was hidden behind a crest.
std::optional<double> drawnHeightUnder(const ProbedFrame& frame, const Raster<uint8_t>& open, dvec3 point) {
  constexpr int kMostSteps = 6;
  const double expected = point.y;
  for (int step = 0; step < kMostSteps; ++step) {
    const auto sighting = sightingAt(frame, open, point, expected);
    if (!sighting) break;
    if (sighting->direct) return sighting->height;
    point.y = sighting->height;
  }
  return std::nullopt;
}

std::optional<double> groundMovement(const Moment& before, const Moment& now) {
  constexpr size_t kFewestPixels = 200;
  const ProbedFrame& frame = now.frame;
  const Raster<uint8_t> openBefore = openGround(before.frame), openNow = openGround(frame);
  std::vector<double> movements;
  for (int y = 2; y + 2 < frame.probe.size.y; ++y) {
    for (int x = 2; x + 2 < frame.probe.size.x; ++x) {
      if (!openNow.at(x, y)) continue;
      const dvec3 point = frame.pointAt(vec2(x, y) + 0.5f, frame.groundDepth({x, y}));
      if (const auto height = drawnHeightUnder(before.frame, openBefore, point)) {
        movements.push_back(
            glm::distance(vec2(frame.placeOf(point)), vec2(frame.placeOf({point.x, *height, point.z}))));
      }
    }
  }
  if (movements.size() < kFewestPixels) return std::nullopt;
  return stress::percentile(movements, 0.999) * now.color.size.y / frame.probe.size.y;
}

/// How a pixel's colour differs from that of the same point a frame earlier; nothing if the point was out of view.
std::optional<vec3> colorChange(const Moment& before, const Moment& now, ivec2 pixel) {
  constexpr float kSkyDepth = 1e7f;
  const vec2 probeSize = now.frame.probe.size;
  const vec2 place = (vec2(pixel) + 0.5f) / vec2(now.color.size) * probeSize;
  const float depth = now.frame.visibleDepth(place);
  // The finished picture has no jitter in it.
  const vec3 was =
      before.frame.placeOf(now.frame.pointAt(place + now.frame.view.jitter, depth > 0 ? depth : kSkyDepth));
  const vec2 earlier = vec2(was) - before.frame.view.jitter;
  if (was.z <= 0 || !isInside(earlier, probeSize, 0.5f)) return std::nullopt;
  return vec3(unitsOf(now.color.at(pixel.x, pixel.y)) - sampleRepeating(before.color, earlier / probeSize, unitsOf));
}

/// Averaging over blocks drops most of what resampling and aliasing add, and keeps what the eye sees jump.
std::optional<double> pictureChange(const Moment& before, const Moment& now) {
  constexpr int kSide = 4;
  double squares = 0;
  int blocks = 0;
  for (int y = 0; y + kSide <= now.color.size.y; y += kSide) {
    for (int x = 0; x + kSide <= now.color.size.x; x += kSide) {
      vec3 mean(0);
      int known = 0;
      for (; known < kSide * kSide; ++known) {
        const auto change = colorChange(before, now, {x + known % kSide, y + known / kSide});
        if (!change) break;
        mean += *change / float(kSide * kSide);
      }
      if (known < kSide * kSide) continue;
      squares += glm::dot(mean, mean) / 3;
      ++blocks;
    }
  }
  return blocks == 0 ? std::nullopt : std::optional(std::sqrt(squares / blocks));
}

Result<std::optional<Change>> changeAlong(FrameProber& prober, const Shots& shots,
                                          std::optional<double> (*changeOf)(const Moment&, const Moment&),
                                          const std::function<void(double)>& advance) {
  // The first camera may stand on ground that has yet to arrive, and then moves once it has.
  for (int round = 0; round < 2; ++round) FF_CHECK(prober.offscreen().settle(shots.cameraOf(0), prober.size()));
  std::vector<double> changes;
  Moment before;
  for (int i = 0; i < shots.frames; ++i) {
    Moment now;
    FF_TRY(now.frame, prober.draw({.camera = shots.cameraOf(i), .seconds = double(i) / 60}));
    FF_TRY(now.color, prober.offscreen().read());
    if (const auto change = i == 0 ? std::nullopt : changeOf(before, now)) changes.push_back(*change);
    before = std::move(now);
    advance(double(i + 1) / shots.frames);
  }
  if (changes.empty()) return std::optional<Change>();
  return std::optional(Change{stress::percentile(changes, 0.5), stress::percentile(changes, 1)});
}

}  // namespace

Result<Popping> measurePopping(FrameProber& prober, const Shots& shots, const Progress& progress) {
  renderer::Settings& settings = prober.offscreen().settings;
  // Without jitter, ground that holds still is seen through the very same pixels. It goes first, to see tiles arrive.
  const bool antiAliasing = std::exchange(settings.picture.antiAliasing, false);
  auto ground = changeAlong(prober, shots, groundMovement, [&](double done) { progress.step("Popping", done / 2); });
  settings.picture.antiAliasing = antiAliasing;
  auto picture =
      changeAlong(prober, shots, pictureChange, [&](double done) { progress.step("Popping", (1 + done) / 2); });
  FF_CHECK(picture);
  FF_CHECK(ground);
  return Popping{*ground, *picture};
}

}  // namespace farfield::reference

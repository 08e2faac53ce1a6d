#include "reference/compare/popping.h"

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

/// The height at which a frame drew the ground under a point, from the four pixels around the point's place. Nothing
/// unless they lie in one plane with the twelve around them, for across an outline or a crease they cannot tell.
std::optional<double> drawnHeightUnder(const ProbedFrame& frame, dvec3 point) {
  const vec3 place = frame.placeOf(point);
  if (place.z <= 0 || !isInside(place, frame.probe.size, 2)) return std::nullopt;
  const ivec2 first(vec2(place) - 0.5f);
  const auto pointOf = [&](ivec2 offset) { return frame.pointAt(vec2(first + offset) + 0.5f, frame.groundDepth(first + offset)); };
  for (int i = 0; i < 16; ++i) {
    if (frame.groundDepth(first + ivec2(i % 4, i / 4) - 1) == 0) return std::nullopt;
  }
  const dvec3 corner = pointOf({0, 0});
  const dvec3 normal = glm::cross(pointOf({0, 1}) - pointOf({1, 0}), pointOf({1, 1}) - corner);
  const auto heightAt = [&](dvec3 p) { return corner.y - glm::dot(xz(normal), xz(p - corner)) / normal.y; };
  constexpr double kFlatWithinPixels = 0.1, kNearWithinPixels = 8;
  const double pixelWidth = place.z / frame.view.focal;
  for (const ivec2 offset : {ivec2(-1, -1), ivec2(2, -1), ivec2(-1, 2), ivec2(2, 2), ivec2(1, 0)}) {
    const dvec3 outer = pointOf(offset);
    if (!(std::abs(outer.y - heightAt(outer)) <= kFlatWithinPixels * pixelWidth)) return std::nullopt;
  }
  // A point that was hidden behind a ridge is far from the ground that was drawn in its place.
  const double reach = kNearWithinPixels * glm::distance(corner, pointOf({1, 1}));
  return glm::distance(xz(point), xz(corner)) <= reach ? std::optional(heightAt(point)) : std::nullopt;
}

std::optional<double> groundMovement(const Moment& before, const Moment& now) {
  constexpr size_t kFewestPixels = 200;
  const ProbedFrame& frame = now.frame;
  std::vector<double> movements;
  for (int y = 0; y < frame.probe.size.y; ++y) {
    for (int x = 0; x < frame.probe.size.x; ++x) {
      if (frame.groundDepth({x, y}) == 0) continue;
      const dvec3 point = frame.pointAt(vec2(x, y) + 0.5f, frame.groundDepth({x, y}));
      if (const auto height = drawnHeightUnder(before.frame, point)) {
        movements.push_back(glm::distance(vec2(frame.placeOf(point)), vec2(frame.placeOf({point.x, *height, point.z}))));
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
  const vec3 was = before.frame.placeOf(now.frame.pointAt(place + now.frame.view.jitter, depth > 0 ? depth : kSkyDepth));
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

Result<std::optional<Change>> changeAlong(FrameProber& prober, std::span<const Camera> cameras,
                                          std::optional<double> (*changeOf)(const Moment&, const Moment&),
                                          const std::function<void(double)>& advance) {
  FF_CHECK(prober.offscreen().settle(cameras.front(), prober.size()));
  std::vector<double> changes;
  Moment before;
  for (size_t i = 0; i < cameras.size(); ++i) {
    Moment now;
    FF_TRY(now.frame, prober.draw({.camera = cameras[i], .seconds = double(i) / 60}));
    FF_TRY(now.color, prober.read());
    if (const auto change = i == 0 ? std::nullopt : changeOf(before, now)) changes.push_back(*change);
    before = std::move(now);
    advance(double(i + 1) / double(cameras.size()));
  }
  if (changes.empty()) return std::optional<Change>();
  return std::optional(Change{stress::percentile(changes, 0.5), stress::percentile(changes, 1)});
}

}  // namespace

Result<Popping> measurePopping(FrameProber& prober, std::span<const Camera> cameras, const Progress& progress) {
  renderer::Settings& settings = prober.offscreen().settings;
  auto picture = changeAlong(prober, cameras, pictureChange, [&](double done) { progress.step("Popping", done / 2); });
  // Without jitter, ground that holds still is seen through the very same pixels.
  const bool antiAliasing = std::exchange(settings.picture.antiAliasing, false);
  auto ground = changeAlong(prober, cameras, groundMovement, [&](double done) { progress.step("Popping", (1 + done) / 2); });
  settings.picture.antiAliasing = antiAliasing;
  FF_CHECK(picture);
  FF_CHECK(ground);
  return Popping{*ground, *picture};
}

}  // namespace farfield::reference

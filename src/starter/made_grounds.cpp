// Ground that people have laid. Along a road, the picture's left and right edges meet on the centre line.
#include "starter/grounds.h"
#include "starter/paint/noise.h"

namespace farfield::starter {
namespace {

/// One within `half` of zero, and zero from `half + blur` on.
float band(float offset, float half, float blur) { return 1 - glm::smoothstep(half, half + blur, std::abs(offset)); }

float fromCentreLine(vec2 uv, float side) { return side * std::min(uv.x, 1 - uv.x); }

constexpr float kAsphaltSide = 8;

Texel wornAsphalt(vec2 uv) {
  const float aside = fromCentreLine(uv, kAsphaltSide);
  const float chips = tileNoise(uv, ivec2(256), 1, 2, 1), wear = tileNoise(uv, {9, 4}, 2, 4, 0.6f);
  const float ruts = band(aside - 0.65f, 0.05f, 0.4f) + band(aside - 2.1f, 0.05f, 0.4f);
  const vec2 warp(tileNoise(uv, ivec2(14), 3, 4, 0.6f), tileNoise(uv, ivec2(14), 4, 4, 0.6f));
  const float crack = band(tileCell(uv + 0.03f * warp, {6, 4}, 5).toBorder, 0.001f, 0.008f) *
                      glm::smoothstep(0.08f, 0.3f, tileNoise(uv, ivec2(3), 6, 2));
  const float dash = band(aside, 0.045f, 0.015f) * band(kAsphaltSide * (uv.y - 0.5f), 1.3f, 0.03f);
  const float paint = dash * glm::clamp(0.55f + 0.9f * chips + tileNoise(uv, ivec2(30), 7, 2), 0.0f, 1.0f);
  const float shade = std::exp2(0.55f * chips + 0.25f * wear + 0.13f * ruts) * (1 - 0.55f * crack);
  return {vec3(glm::mix(shade, 4.0f, paint)), 0.003f * chips + 0.004f * wear - 0.003f * ruts - 0.004f * crack,
          0.88f - 0.08f * ruts};
}

constexpr float kRailwaySide = 4.2f;

/// Standard gauge, with a sleeper every 0.6 m.
Texel trackOver(const Texel& ballast, vec2 uv) {
  constexpr float kSleepers = 7, kRail = 0.753f;
  const float aside = fromCentreLine(uv, kRailwaySide), toRail = std::abs(aside - kRail);
  const float toSleeper = std::abs(glm::fract(uv.y * kSleepers) - 0.5f) * kRailwaySide / kSleepers;
  if (toRail < 0.034f) return {{0.42f, 0.41f, 0.41f}, 0.16f, 0.4f};
  if (toRail < 0.07f) return {{0.055f, 0.03f, 0.018f}, 0.08f, 0.8f};
  const vec3 rust = glm::mix(vec3(1), vec3(0.85f, 0.62f, 0.45f), band(toRail, 0.05f, 0.45f));
  if (toSleeper > 0.125f || aside > 1.28f || ballast.height > 0.055f)
    return {ballast.color * rust, ballast.height, ballast.roughness};
  if (toRail < 0.15f && toSleeper < 0.06f) return {{0.04f, 0.028f, 0.02f}, 0.07f, 0.7f};
  const vec3 concrete = Random(uint32_t(uv.y * kSleepers)).varied({0.3f, 0.28f, 0.25f}, 0.15f);
  return {concrete * rust * (1 + 0.4f * tileNoise(uv, ivec2(50), 3, 3)), 0.055f};
}

/// Chips of about one size, on grit.
void strew(Canvas& canvas, int count, vec2 radii, vec3 color, const auto& bed) {
  Random random{uint32_t(count)};
  canvas.fill([&](vec2 uv) { return Texel{0.7f * color * (1 + tileNoise(uv, ivec2(128), 2, 2, 0.8f)), bed(uv)}; });
  for (int i = 0; i < count; ++i) {
    const vec2 uv = random.inSquare();
    const float radius = glm::mix(radii.x, radii.y, std::pow(random.unit(), 4.0f));
    const vec3 centre(uv * canvas.side(), bed(uv) + random.between(0, 0.5f * radii.x));
    canvas.paintStone(centre, radius, random.varied(color, 0.5f), random);
  }
}

}  // namespace

Canvas paintAsphalt(int pixels) {
  Canvas canvas(pixels, kAsphaltSide);
  canvas.fill(wornAsphalt);
  canvas.deriveNormals();
  canvas.setMeanColor({0.088f, 0.088f, 0.09f});
  return canvas;
}

Canvas paintGravel(int pixels) {
  Canvas canvas(pixels, 2);
  strew(canvas, 11'000, {0.007f, 0.026f}, {0.3f, 0.27f, 0.22f},
        [](vec2 uv) { return 0.015f * tileNoise(uv, ivec2(5), 1, 2); });
  canvas.deriveNormals();
  canvas.darkenHollows(0.04f, 0.02f);
  canvas.setMeanColor({0.215f, 0.195f, 0.148f});
  return canvas;
}

Canvas paintRailway(int pixels) {
  Canvas canvas(pixels, kRailwaySide);
  strew(canvas, 14'000, {0.025f, 0.045f}, {0.15f, 0.14f, 0.13f},
        [](vec2 uv) { return 0.015f * tileNoise(uv, ivec2(9), 1, 2); });
  canvas.darkenHollows(0.08f, 0.02f);
  canvas.fill([&](vec2 uv) { return trackOver(canvas.at(uv), uv); });
  canvas.deriveNormals();
  canvas.setMeanColor({0.145f, 0.125f, 0.105f});
  return canvas;
}

Canvas paintCrops(int pixels) {
  constexpr int kRows = 8;
  Canvas canvas(pixels, 4);
  Random random(11);
  canvas.fill([](vec2 uv) {
    const float clods = tileNoise(uv, ivec2(48), 1, 3, 0.7f);
    return Texel{vec3(0.13f, 0.09f, 0.05f) * (1 + clods), 0.015f * clods - 0.02f * std::cos(2 * kPi * kRows * uv.x)};
  });
  canvas.deriveNormals();
  for (int i = 0; i < 36'000; ++i) {
    const vec2 uv((float(i % kRows) + 0.5f + random.within(0.17f) + random.within(0.17f)) / kRows, random.unit());
    const float ripeness = glm::clamp(0.55f + 0.7f * tileNoise(uv, {8, 3}, 2, 2) + random.within(0.4f), 0.0f, 1.0f);
    const vec3 color = glm::mix(vec3(0.11f, 0.18f, 0.035f), vec3(0.36f, 0.29f, 0.085f), ripeness);
    const vec3 from(uv * canvas.side(), random.between(0.02f, 0.09f));
    const vec3 reach(random.between(0.05f, 0.11f) * (heading(random.angle()) + vec2(0, 0.6f)), 0.03f);
    canvas.paint({from, from + reach, 0.011f, random.varied(color, 0.3f), 0.5f * heading(random.angle())});
  }
  canvas.darkenHollows(0.06f, 0.05f);
  canvas.smoothHeights(0.03f);
  canvas.setMeanColor({0.2f, 0.18f, 0.055f});
  return canvas;
}

}  // namespace farfield::starter

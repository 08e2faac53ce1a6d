#include "starter/grounds.h"
#include "starter/paint/noise.h"

namespace farfield::starter {
namespace {

vec2 warp(vec2 uv, int cells, int octaves) {
  return vec2(tileNoise(uv, ivec2(cells), 21, octaves), tileNoise(uv, ivec2(cells), 22, octaves)) / float(cells);
}

/// Blocks within blocks, each with a face of its own tilt and shade.
Texel fracturedRock(vec2 uv) {
  Texel texel{vec3(1), 0.3f * tileNoise(uv, ivec2(3), 1, 2), 0.85f};
  vec2 at = uv + 0.09f * warp(uv, 5, 5);
  float depth = 0.17f;
  for (const ivec2 cells : {ivec2(3, 5), ivec2(8, 11), ivec2(19, 25), ivec2(47, 55)}) {
    const Cell block = tileCell(at, cells, uint32_t(cells.x));
    Random random(block.id);
    const float face = random.within(0.45f) + glm::dot(block.fromCentre, 1.5f * (random.inSquare() - 0.5f));
    const float opening = glm::smoothstep(0.0f, 0.35f, tileNoise(uv, cells, 2));
    const float crack = opening * (1 - glm::smoothstep(0.0f, 0.02f + 0.002f * float(cells.x), block.toBorder));
    texel.height += depth * (face * glm::smoothstep(-0.02f, 0.05f, block.toBorder) - 0.4f * crack);
    texel.color = random.varied(texel.color, 0.07f + 0.7f * depth) * (1 - std::min(5 * depth, 0.6f) * crack);
    // The joints of smaller blocks end at those of the larger.
    at += random.inSquare();
    depth *= 0.4f;
  }
  return texel;
}

Texel weatheredRock(vec2 uv) {
  Texel texel = fracturedRock(uv);
  const float grain = tileNoise(uv, ivec2(40), 3, 4, 0.75f);
  const float streaks = tileNoise(uv, {22, 3}, 4, 3, 0.6f), stain = tileNoise(uv, ivec2(4), 5, 4, 0.6f);
  const float lichen = glm::smoothstep(0.3f, 0.4f, tileNoise(uv, ivec2(14), 6, 4, 0.7f));
  texel.height += 0.012f * grain;
  texel.color *= glm::exp2(0.55f * grain + 0.25f * streaks + stain * vec3(0.4f, 0.18f, -0.1f));
  texel.color = glm::mix(texel.color, stain > 0 ? vec3(1.3f, 1.4f, 1.1f) : vec3(0.5f, 0.53f, 0.46f), 0.6f * lichen);
  return texel;
}

/// Level beds, of which the harder stand out as ledges, and a few upright joints.
Texel beddedRock(vec2 uv) {
  const vec2 at = uv + vec2(0.1f, 0.07f) * warp(uv, 4, 4);
  const Cell block = tileCell(at, {3, 9}, 1, 0.12f);
  const float beds = tileNoise(at, {1, 14}, 2, 3, 0.6f), laminae = tileNoise(at, {3, 70}, 3, 2);
  const float grain = tileNoise(uv, ivec2(40), 4, 3, 0.7f), varnish = tileNoise(uv, {16, 2}, 5, 3, 0.6f);
  const float proud = glm::smoothstep(0.0f, 0.14f, block.toBorder);
  Random random(block.id);
  const vec3 color = glm::exp2(beds * vec3(0.35f, 0.55f, 0.7f) + 0.25f * laminae + 0.25f * grain + 0.3f * varnish);
  return {random.varied(color, 0.1f) * (0.8f + 0.2f * proud), 0.16f * tileNoise(uv, ivec2(3), 6, 2) +
                                                                  proud * random.between(0.02f, 0.13f) + 0.12f * beds +
                                                                  0.018f * laminae + 0.012f * grain};
}

/// Weathered white crust, bands of blue ice and of grit, and cracks.
Texel glacierIce(vec2 uv) {
  const vec2 at = uv + 0.2f * warp(uv, 4, 4);
  const float bands = tileNoise(at, {2, 9}, 1, 4, 0.6f), cups = tileNoise(uv, ivec2(28), 2, 3, 0.6f);
  const float opening = glm::smoothstep(-0.1f, 0.35f, tileNoise(uv, ivec2(3), 3, 2));
  const float crack = opening * (1 - glm::smoothstep(0.0f, 0.02f + 0.07f * opening, tileCell(at, {2, 6}, 4).toBorder));
  const float grit = glm::smoothstep(0.2f, 0.55f, tileNoise(at, {3, 14}, 5, 4, 0.7f) - 0.5f * cups);
  vec3 color = glm::mix(vec3(0.42f, 0.6f, 0.72f), vec3(0.7f, 0.76f, 0.8f), glm::smoothstep(-0.3f, 0.3f, bands + cups));
  color = glm::mix(glm::mix(color, vec3(0.3f, 0.31f, 0.31f), 0.5f * grit), vec3(0.08f, 0.3f, 0.46f), crack);
  return {color, 0.2f * tileNoise(uv, ivec2(4), 6, 2) + 0.07f * bands + 0.04f * cups - 0.25f * crack,
          0.45f + 0.3f * grit};
}

Texel cobble(vec2 uv) {
  constexpr vec3 kStone(0.22f, 0.205f, 0.185f), kSand(0.12f, 0.1f, 0.07f), kMoss(0.07f, 0.085f, 0.03f);
  const Cell cell = tileCell(uv + 0.1f * warp(uv, 14, 3), {15, 19}, 1, 0.16f);
  Random random(cell.id);
  const float grain = tileNoise(uv, ivec2(70), 2, 4, 0.75f);
  const float inside = glm::clamp((cell.toBorder - 0.012f) / 0.2f, 0.0f, 1.0f), dome = std::sqrt(inside * (2 - inside));
  const float top = random.between(0.026f, 0.038f) + 0.02f * glm::dot(cell.fromCentre, random.inSquare() - 0.5f);
  const float stone = dome * top + 0.0025f * grain;
  const float joint = 0.011f + 0.016f * tileNoise(uv, ivec2(5), 3, 3) + 0.004f * grain;
  const float moss = glm::smoothstep(-0.05f, 0.25f, tileNoise(uv, ivec2(4), 4, 4, 0.7f));
  const vec3 filling = glm::mix(kSand, kMoss, moss) * (1 + grain);
  const float clean = glm::smoothstep(0.0f, 0.008f, stone - joint);
  return {glm::mix(filling, random.varied(kStone, 0.55f) * (1 + 0.5f * grain), clean), std::max(stone, joint),
          glm::mix(0.95f, 0.62f, clean * dome)};
}

}  // namespace

Canvas paintRock(int pixels) {
  Canvas canvas(pixels, 6);
  canvas.fill(weatheredRock);
  canvas.deriveNormals();
  canvas.darkenHollows(0.15f, 0.07f);
  canvas.setMeanColor({0.154f, 0.153f, 0.142f});
  return canvas;
}

Canvas paintSandstone(int pixels) {
  Canvas canvas(pixels, 6);
  canvas.fill(beddedRock);
  canvas.deriveNormals();
  canvas.darkenHollows(0.15f, 0.09f);
  canvas.setMeanColor({0.27f, 0.165f, 0.1f});
  return canvas;
}

Canvas paintIce(int pixels) {
  Canvas canvas(pixels, 10);
  canvas.fill(glacierIce);
  canvas.deriveNormals();
  canvas.setMeanColor({0.44f, 0.56f, 0.64f});
  return canvas;
}

Canvas paintScree(int pixels) {
  constexpr vec3 kChip(0.27f, 0.255f, 0.23f);
  Canvas canvas(pixels, 4);
  Random random(3);
  const auto bed = [](vec2 uv) { return 0.06f * tileNoise(uv, ivec2(4), 1, 2); };
  canvas.fill([&](vec2 uv) {
    const float grit = tileNoise(uv, ivec2(128), 2, 2, 0.8f);
    return Texel{vec3(0.17f, 0.15f, 0.12f) * (1 + grit), bed(uv) + 0.006f * grit};
  });
  for (int i = 0; i < 16'000; ++i) {
    const vec2 uv = random.inSquare();
    // As in crushed rock, each doubling of size is about four times as rare.
    const float radius = 0.014f / std::sqrt(random.between(0.005f, 1));
    const vec3 centre(uv * canvas.side(), bed(uv) + random.between(0, 0.02f));
    canvas.paintStone(centre, radius, random.varied(kChip, 0.4f), random);
  }
  canvas.deriveNormals();
  canvas.darkenHollows(0.08f, 0.03f);
  canvas.setMeanColor({0.205f, 0.198f, 0.178f});
  return canvas;
}

Canvas paintCobblestone(int pixels) {
  Canvas canvas(pixels, 3);
  canvas.fill(cobble);
  canvas.deriveNormals();
  canvas.darkenHollows(0.08f, 0.025f);
  canvas.setMeanColor({0.19f, 0.175f, 0.145f});
  return canvas;
}

}  // namespace farfield::starter

#include "starter/grounds.h"
#include "starter/paint/noise.h"

namespace farfield::starter {
namespace {

constexpr vec3 kSoil(0.06f, 0.045f, 0.028f), kStraw(0.27f, 0.22f, 0.09f), kGreen(0.085f, 0.15f, 0.035f);
constexpr vec3 kPebble(0.2f, 0.205f, 0.16f);

float hummocks(vec2 uv) { return 0.03f * tileNoise(uv, ivec2(7), 1, 2); }

/// A point on the hummocks, or up to `lift` above them.
vec3 somewhere(const Canvas& canvas, Random& random, float lift = 0) {
  const vec2 uv = random.inSquare();
  return {uv * canvas.side(), hummocks(uv) + lift * random.unit()};
}

/// A blade that lies in any direction.
Blade fallen(vec3 from, float length, float width, vec3 color, Random& random) {
  const vec3 to = from + vec3(heading(random.angle()) * length * random.between(0.6f, 1.3f), 0.004f);
  return {from, to, width, random.varied(color, 0.6f), random.inSquare() - 0.5f};
}

void paintTuft(Canvas& canvas, vec3 foot, float dryness, Random& random) {
  // Tussocks are what still shows from thirty paces.
  const float tussock = tileNoise(vec2(foot) / canvas.side(), ivec2(5), 7, 2, 0.7f);
  const vec3 green = random.varied(kGreen, 0.4f) * glm::exp2(tussock * vec3(1.7f, 1.3f, 0.8f));
  const float size = random.between(0.04f, 0.11f);
  const vec2 lean = 0.5f * heading(random.angle());
  for (int i = 0; i < 16; ++i) {
    const vec2 outwards = heading(random.angle());
    const vec3 color = random.varied(random.unit() < dryness ? kStraw : green, 0.35f);
    const vec3 from = foot + vec3(outwards * random.between(0, 0.025f), 0);
    const vec3 to = from + size * random.between(0.5f, 1) * vec3(outwards + lean, 0.4f);
    canvas.paint({from, to, 0.005f, color, 0.5f * heading(random.angle())});
  }
}

/// Leaves or petals around a point.
void paintRosette(Canvas& canvas, vec3 centre, int count, float length, vec3 color, Random& random) {
  const float turn = random.angle();
  for (int i = 0; i < count; ++i) {
    const vec2 outwards = heading(turn + 2 * kPi * float(i) / float(count));
    canvas.paint({centre, centre + length * vec3(outwards, 0.1f), length * 3 / float(count + 1),
                  random.varied(color, 0.2f), 0.3f * outwards});
  }
}

/// `dryness` is about the share of its blades that are straw.
Canvas paintSward(int pixels, float dryness, int pebbles) {
  Canvas canvas(pixels, 2.5f);
  Random random{uint32_t(pebbles)};
  canvas.fill([](vec2 uv) { return Texel{kSoil * (1 + tileNoise(uv, ivec2(60), 2, 2)), hummocks(uv) - 0.004f}; });
  for (int i = 0; i < 30'000; ++i) {
    canvas.paint(fallen(somewhere(canvas, random), 0.05f, 0.004f, i % 3 == 0 ? 0.5f * kStraw : 0.7f * kGreen, random));
  }
  for (int i = 0; i < 5000; ++i) {
    const vec3 foot = somewhere(canvas, random);
    const float patch = tileNoise(vec2(foot) / canvas.side(), ivec2(5), 3, 3);
    if (patch < 0.42f) paintTuft(canvas, foot, dryness * (1 + 3 * patch), random);
  }
  for (int i = 0; i < 5000; ++i) {
    const vec3 centre = somewhere(canvas, random, 0.04f);
    if (tileNoise(vec2(centre) / canvas.side(), ivec2(6), 4, 2) < 0.1f + dryness / 2) continue;
    const bool isClover = i % 20 != 0;
    paintRosette(canvas, centre, isClover ? 3 : 7, isClover ? 0.014f : 0.055f, {0.06f, 0.13f, 0.045f}, random);
  }
  for (int i = 0; i < pebbles; ++i) {
    const float radius = 0.012f + 0.05f * std::pow(random.unit(), 5.0f);
    canvas.paintStone(somewhere(canvas, random, 0.015f), radius, random.varied(kPebble, 0.4f), random);
  }
  canvas.darkenHollows(0.05f, 0.022f);
  canvas.smoothHeights(0.015f);
  return canvas;
}

}  // namespace

Canvas paintGrass(int pixels) {
  Canvas canvas = paintSward(pixels, 0.17f, 6);
  canvas.setMeanColor({0.1f, 0.125f, 0.04f});
  return canvas;
}

Canvas paintTurf(int pixels) {
  Canvas canvas = paintSward(pixels, 0.42f, 260);
  canvas.setMeanColor({0.13f, 0.135f, 0.046f});
  return canvas;
}

Canvas paintDryGrass(int pixels) {
  Canvas canvas(pixels, 2.5f);
  Random random(12);
  canvas.fill([](vec2 uv) {
    return Texel{vec3(0.2f, 0.135f, 0.075f) * (1 + 0.7f * tileNoise(uv, ivec2(60), 2, 2)), hummocks(uv) - 0.004f};
  });
  for (int i = 0; i < 14'000; ++i)
    canvas.paint(fallen(somewhere(canvas, random), 0.06f, 0.004f, 0.8f * kStraw, random));
  for (int i = 0; i < 3200; ++i) {
    const vec3 foot = somewhere(canvas, random);
    const float patch = tileNoise(vec2(foot) / canvas.side(), ivec2(6), 3, 3);
    if (patch < 0.2f) paintTuft(canvas, foot, 0.95f + 0.5f * patch, random);
  }
  canvas.darkenHollows(0.05f, 0.035f);
  canvas.smoothHeights(0.015f);
  canvas.setMeanColor({0.235f, 0.185f, 0.08f});
  return canvas;
}

Canvas paintDryEarth(int pixels) {
  constexpr vec3 kDust(0.3f, 0.22f, 0.135f);
  Canvas canvas(pixels, 2.5f);
  Random random(13);
  canvas.fill([&](vec2 uv) {
    const vec2 warp(tileNoise(uv, ivec2(20), 8, 2), tileNoise(uv, ivec2(20), 9, 2));
    const float crusted = glm::smoothstep(0.0f, 0.3f, tileNoise(uv, ivec2(3), 2, 2));
    const float crack =
        crusted * (1 - glm::smoothstep(0.0f, 0.05f, tileCell(uv + 0.015f * warp, ivec2(17), 3).toBorder));
    const float grain = tileNoise(uv, ivec2(64), 4, 3, 0.9f), stain = tileNoise(uv, ivec2(7), 5, 3);
    return Texel{kDust * (1 + 0.3f * grain + 0.2f * stain) * (1 - 0.4f * crack),
                 hummocks(uv) + 0.003f * grain + 0.008f * stain - 0.005f * crack};
  });
  for (int i = 0; i < 4500; ++i) {
    const vec3 centre = somewhere(canvas, random, 0.003f);
    if (tileNoise(vec2(centre) / canvas.side(), ivec2(3), 2, 2) > random.within(0.3f)) continue;
    const float radius = 0.006f / std::sqrt(random.between(0.015f, 1));
    canvas.paintStone(centre, radius, random.varied(vec3(0.27f, 0.215f, 0.16f), 0.7f), random);
  }
  canvas.deriveNormals();
  for (int i = 0; i < 500; ++i) canvas.paint(fallen(somewhere(canvas, random, 0.006f), 0.05f, 0.003f, kStraw, random));
  canvas.setMeanColor(kDust);
  return canvas;
}

Canvas paintForestFloor(int pixels) {
  constexpr vec3 kMoss(0.08f, 0.1f, 0.025f), kLitter(0.15f, 0.095f, 0.045f), kTwig(0.11f, 0.085f, 0.06f);
  Canvas canvas(pixels, 2.5f);
  Random random(2);
  canvas.fill([&](vec2 uv) {
    const float moss = glm::smoothstep(0.0f, 0.25f, tileNoise(uv, ivec2(4), 5, 5, 0.65f));
    const float grain = tileNoise(uv, ivec2(90), 6, 3, 0.8f);
    return Texel{glm::mix(kSoil, kMoss, moss) * (1 + grain), hummocks(uv) + moss * (0.014f + 0.01f * grain)};
  });
  canvas.deriveNormals();
  for (int i = 0; i < 40'000; ++i)
    canvas.paint(fallen(somewhere(canvas, random, 0.01f), 0.035f, 0.002f, kLitter, random));
  for (int i = 0; i < 2400; ++i)
    canvas.paint(fallen(somewhere(canvas, random, 0.016f), 0.06f, 0.034f, kLitter, random));
  for (int i = 0; i < 150; ++i) {
    Blade twig = fallen(somewhere(canvas, random, 0.025f), 0.12f, random.between(0.004f, 0.012f), kTwig, random);
    twig.pointed = false;
    for (int joint = 0; joint <= i % 4; ++joint) {
      canvas.paint(twig);
      const vec3 step = twig.to - twig.from + vec3(0.03f * heading(random.angle()), -0.004f);
      twig.from = twig.to;
      twig.to += step;
    }
  }
  for (int i = 0; i < 220; ++i) {
    paintRosette(canvas, somewhere(canvas, random, 0.035f), 3 + i % 4, random.between(0.015f, 0.04f), kGreen, random);
  }
  canvas.darkenHollows(0.05f, 0.014f);
  canvas.smoothHeights(0.008f);
  canvas.setMeanColor({0.08f, 0.07f, 0.031f});
  return canvas;
}

Canvas paintUndergrowth(int pixels) {
  constexpr vec3 kLeaf(0.05f, 0.115f, 0.025f), kLitter(0.12f, 0.06f, 0.03f);
  Canvas canvas(pixels, 2.5f);
  Random random(14);
  canvas.fill(
      [&](vec2 uv) { return Texel{0.7f * kLitter * (1 + tileNoise(uv, ivec2(60), 2, 2)), hummocks(uv) - 0.004f}; });
  for (int i = 0; i < 1500; ++i) canvas.paint(fallen(somewhere(canvas, random, 0.01f), 0.1f, 0.045f, kLitter, random));
  for (int i = 0; i < 900; ++i) paintTuft(canvas, somewhere(canvas, random), 0.05f, random);
  for (int i = 0; i < 1100; ++i) {
    const float length = 0.04f + 0.13f * std::pow(random.unit(), 3.0f);
    paintRosette(canvas, somewhere(canvas, random, 0.06f), 5 + i % 7, length, random.varied(kLeaf, 0.6f), random);
  }
  canvas.darkenHollows(0.08f, 0.035f);
  canvas.smoothHeights(0.015f);
  canvas.setMeanColor({0.062f, 0.112f, 0.026f});
  return canvas;
}

Canvas paintTundra(int pixels) {
  constexpr vec3 kMoss(0.1f, 0.105f, 0.035f), kHeath(0.13f, 0.075f, 0.04f), kLichen(0.27f, 0.28f, 0.21f);
  Canvas canvas(pixels, 2.5f);
  Random random(15);
  canvas.fill([&](vec2 uv) {
    const float heath = glm::smoothstep(-0.15f, 0.2f, tileNoise(uv, ivec2(6), 2, 5, 0.7f));
    const float lichen = glm::smoothstep(0.15f, 0.4f, tileNoise(uv, ivec2(13), 3, 4, 0.75f));
    const float grain = tileNoise(uv, ivec2(80), 4, 2, 0.9f);
    return Texel{glm::mix(glm::mix(kMoss, kHeath, heath), kLichen, 0.8f * lichen) * (1 + 0.9f * grain),
                 hummocks(uv) + 0.008f * (grain + heath + lichen)};
  });
  for (int i = 0; i < 500; ++i) {
    const float radius = 0.01f + 0.06f * std::pow(random.unit(), 6.0f);
    canvas.paintStone(somewhere(canvas, random, 0.012f), radius, random.varied(kPebble, 0.5f), random);
  }
  canvas.deriveNormals();
  for (int i = 0; i < 2500; ++i)
    canvas.paint(fallen(somewhere(canvas, random, 0.025f), 0.05f, 0.003f, 0.8f * kStraw, random));
  canvas.darkenHollows(0.05f, 0.025f);
  canvas.setMeanColor({0.135f, 0.115f, 0.062f});
  return canvas;
}

Canvas paintSand(int pixels) {
  Canvas canvas(pixels, 2.5f);
  Random random(7);
  canvas.fill([](vec2 uv) {
    // Ripples wander and fork, and darker grains gather in their troughs.
    const float phase = 17 * uv.y + 5 * uv.x + 2.2f * tileNoise(uv, {5, 4}, 1, 2, 0.4f);
    const float ripples = std::sin(2 * kPi * phase) * glm::smoothstep(-0.3f, 0.3f, tileNoise(uv, ivec2(3), 2, 2));
    const float grain = tileNoise(uv, ivec2(100), 3, 2, 1.2f), dimples = tileNoise(uv, ivec2(12), 4, 3);
    return Texel{vec3(0.46f, 0.39f, 0.27f) * (1 + 0.2f * grain + 0.04f * ripples + 0.08f * dimples),
                 hummocks(uv) + 0.0035f * ripples + 0.01f * dimples + 0.0008f * grain};
  });
  canvas.deriveNormals();
  for (int i = 0; i < 90; ++i) {
    const vec3 color = i % 3 == 0 ? vec3(0.6f, 0.56f, 0.48f) : kPebble;
    canvas.paintStone(somewhere(canvas, random), random.between(0.005f, 0.014f), random.varied(color, 0.3f), random);
  }
  canvas.setMeanColor({0.42f, 0.35f, 0.235f});
  return canvas;
}

Canvas paintSnow(int pixels) {
  Canvas canvas(pixels, 6);
  canvas.fill([](vec2 uv) {
    const vec2 warped = uv + 0.06f * tileNoise(uv, ivec2(4), 1, 2);
    const float drifts = tileNoise(uv, {3, 4}, 2, 3, 0.4f), ridges = -std::abs(tileNoise(warped, {7, 18}, 3, 2));
    const float crust = tileNoise(uv, ivec2(50), 4, 3, 0.6f);
    return Texel{vec3(1 + 0.06f * crust), 0.11f * drifts + 0.045f * ridges * (0.6f + drifts) + 0.006f * crust, 0.6f};
  });
  canvas.deriveNormals();
  canvas.setMeanColor({0.78f, 0.8f, 0.83f});
  return canvas;
}

}  // namespace farfield::starter

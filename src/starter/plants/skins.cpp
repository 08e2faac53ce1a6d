#include "starter/plants/skins.h"

#include <array>

#include "starter/paint/noise.h"

namespace farfield::starter {
namespace {

class SprayPainter {
 public:
  static constexpr float kSide = 0.8f;

  explicit SprayPainter(const Spray& spray) : spray_(spray) {}

  Canvas paint() && {
    grow({.from = vec3(0.012f, 0.012f, 0), .angle = kPi / 4, .length = 1.3f * kSide, .color = spray_.color});
    canvas_.setMeanColor(spray_.color);
    return std::move(canvas_);
  }

 private:
  struct Twig {
    vec3 from{0};
    float angle = 0, length = 0;
    vec3 color{0};
    /// Zero for the main axis, and two for a shoot, which has no twigs of its own.
    int order = 0;
    /// The way that it leans out of the card's plane.
    vec2 tilt{0};
  };

  static bool fits(vec3 point, float margin) {
    return std::min(point.x, point.y) > margin && std::max(point.x, point.y) < kSide - margin;
  }

  void grow(const Twig& twig) {  // NOLINT(misc-no-recursion): three orders deep.
    constexpr float kStep = 0.012f;
    const float bend = twig.order == 0 ? 0.1f : random_.within(1);
    vec3 at = twig.from;
    float nextLeaf = twig.order == 0 ? 0.12f : 0.01f, nextTwig = 0.05f, leafSide = 1, twigSide = 1;
    for (int step = 0; float(step) * kStep < twig.length; ++step) {
      const float run = float(step) * kStep, left = twig.length - run, angle = twig.angle + bend * run;
      const vec3 next = at + kStep * vec3(heading(angle), 0);
      if (!fits(next, 0.01f)) break;
      canvas_.paint({at, next, 0.002f + 0.008f * left, {0.06f, 0.045f, 0.028f}, vec2(0), false});
      at = next;
      for (; nextLeaf < run; nextLeaf += spray_.leafSpacing, leafSide = -leafSide) {
        // The year's growth, at the tips, is fresher.
        const vec3 color = twig.color * glm::mix(vec3(1.45f, 1.35f, 1), vec3(1), std::min(left / 0.07f, 1.0f));
        addLeaf(at, angle + leafSide * spray_.leafAngle * random_.between(0.35f, 1.25f), color, twig.tilt);
      }
      if (twig.order == 2 || run < nextTwig) continue;
      grow(sideTwig(twig, at, angle + twigSide * random_.between(0.58f, 0.8f), run / twig.length));
      nextTwig += spray_.twigSpacing * random_.between(0.35f, 0.65f);
      twigSide = -twigSide;
    }
    addLeaf(at, twig.angle, twig.color, twig.tilt);
  }

  Twig sideTwig(const Twig& parent, vec3 from, float angle, float along) {
    const float longest = parent.order == 0 ? kSide * (1.02f - along) * std::min(0.6f + 1.5f * along, 1.0f)
                                            : spray_.shootLength * (1.25f - along);
    from.z += random_.within(0.02f);
    return {from,
            angle,
            longest * random_.between(0.65f, 1),
            random_.varied(parent.color, 0.22f),
            parent.order + 1,
            parent.tilt + 0.35f * heading(random_.angle())};
  }

  void addLeaf(vec3 from, float angle, vec3 color, vec2 tilt) {
    from.z += random_.between(0, 0.03f);
    const vec3 to = from + vec3(heading(angle) * spray_.leafLength * random_.between(0.7f, 1.15f), 0.01f);
    const float width = spray_.leafWidth * random_.between(0.6f, 1.1f);
    if (!fits(to, 0.004f) || !fits((from + to) / 2.0f, 0.004f + width / 2)) return;
    canvas_.paint({from, to, width, random_.varied(color, 0.28f), tilt + 0.55f * heading(random_.angle())});
  }

  Spray spray_;
  Canvas canvas_{512, kSide};
  Random random_{7};
};

Texel scalyBark(vec2 uv) {
  const vec2 warp(tileNoise(uv, {10, 8}, 1, 3), tileNoise(uv, {14, 6}, 2, 3));
  const Cell plate = tileCell(uv + vec2(0.025f, 0.08f) * warp, {17, 6}, 3, 0.1f);
  const float raised = glm::smoothstep(0.0f, 0.25f, plate.toBorder), flakes = tileNoise(uv, {30, 22}, 4, 3, 0.7f);
  const float lichen = glm::smoothstep(0.1f, 0.4f, tileNoise(uv, {4, 3}, 5, 4, 0.7f));
  const vec3 color = glm::mix(Random(plate.id).varied(vec3(1), 0.25f), vec3(1.0f, 1.3f, 1.35f), 0.7f * lichen);
  return {color * (0.4f + 0.6f * raised) * (1 + 0.8f * flakes), 0.009f * raised + 0.006f * flakes};
}

Texel smoothBark(vec2 uv) {
  const float blotches = tileNoise(uv, {5, 4}, 1, 5, 0.7f), wrinkles = tileNoise(uv, {10, 40}, 2, 3, 0.7f);
  const float algae = tileNoise(uv, {6, 2}, 3, 3);
  return {glm::exp2(0.9f * blotches + 0.4f * wrinkles + algae * vec3(0.6f, 0.4f, 0.9f)),
          0.004f * blotches + 0.003f * wrinkles};
}

Texel paperyBark(vec2 uv) {
  const float dashes = glm::smoothstep(0.25f, 0.4f, tileNoise(uv, {9, 60}, 1, 2));
  const float scars = glm::smoothstep(0.22f, 0.34f, tileNoise(uv, {4, 6}, 2, 5, 0.65f));
  const float dark = std::max(0.7f * dashes, 0.92f * scars);
  return {vec3((1 - dark) * (1 + 0.4f * tileNoise(uv, {3, 16}, 3, 3))), -0.003f * dark};
}

/// The scars of a palm's fallen fronds.
Texel ringedBark(vec2 uv) {
  const float ring = glm::fract(8 * uv.y + 0.6f * tileNoise(uv, {3, 5}, 1, 2));
  const float scar = 1 - glm::smoothstep(0.0f, 0.3f, ring), fibres = tileNoise(uv, {60, 8}, 2, 2);
  return {vec3(1 - 0.45f * scar) * std::exp2(0.6f * fibres + 0.7f * tileNoise(uv, {3, 3}, 3, 3)),
          0.012f * ring + 0.003f * fibres};
}

/// A cactus's pleats, with tufts of spines on their crests.
Texel ribbedBark(vec2 uv) {
  const float crest = std::abs(2 * glm::fract(9 * uv.x + 0.15f * tileNoise(uv, {3, 2}, 1)) - 1);
  const float spines = glm::smoothstep(0.75f, 0.95f, crest) * (0.6f + 0.4f * std::cos(2 * kPi * 28 * uv.y));
  const vec3 skin = (0.4f + 0.7f * crest) * glm::exp2(tileNoise(uv, {5, 3}, 2, 3) * vec3(0.7f, 0.4f, 0.3f));
  return {glm::mix(skin, vec3(2.6f, 1.8f, 2.2f), 0.7f * spines), 0.035f * crest};
}

}  // namespace

Canvas paintFrond(vec3 color, int pairs, float sweep) {
  constexpr float kStalk = 0.13f, kTip = 0.985f;
  Canvas canvas(512, 1);
  Random random(9);
  const float step = (kTip - kStalk - sweep / 3) / float(pairs);
  for (int i = 0; i < 2 * pairs; ++i) {
    const float along = float(i) / float(2 * pairs), side = i % 2 == 0 ? 1 : -1;
    const float reach = 0.49f * std::min(0.55f + 2 * along, 1.0f) * std::sqrt(1 - 0.97f * along * along);
    const vec3 from(0.5f, kStalk + step * float(i) / 2, random.between(0, 0.01f));
    const vec3 to(0.5f + side * reach * random.between(0.85f, 1),
                  std::min(from.y + sweep * random.between(0.85f, 1.15f), kTip), from.z);
    canvas.paint({from, to, 0.95f * step, random.varied(color, 0.25f), vec2(0, random.within(0.45f))});
  }
  const vec3 rib = color * vec3(2.2f, 1.7f, 1.2f);
  canvas.paint({{0.5f, 0.005f, 0.02f}, {0.5f, 0.5f, 0.02f}, 0.04f, rib, vec2(0), false});
  canvas.paint({{0.5f, 0.5f, 0.02f}, {0.5f, kTip - sweep / 3, 0.02f}, 0.022f, rib, vec2(0), false});
  canvas.setMeanColor(color);
  return canvas;
}

Canvas paintSpray(const Spray& spray) { return SprayPainter(spray).paint(); }

Canvas paintBark(Bark bark, vec3 color) {
  Canvas canvas(256, 1);
  canvas.fill(std::array{scalyBark, smoothBark, paperyBark, ringedBark, ribbedBark}[size_t(bark)]);
  canvas.deriveNormals();
  canvas.setMeanColor(color);
  return canvas;
}

}  // namespace farfield::starter

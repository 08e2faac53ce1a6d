#include "starter/models.h"
#include "starter/plants/growth.h"

namespace farfield::starter {
namespace {

Spray needles(vec3 color, float length, float spacing) {
  return {.color = color,
          .twigSpacing = 0.075f + length,
          .shootLength = 0.13f,
          .leafLength = length,
          .leafWidth = 0.0035f,
          .leafSpacing = spacing,
          .leafAngle = 0.85f,
          .translucency = 0.3f};
}

Spray leaves(vec3 color, float length) {
  return {.color = color,
          .twigSpacing = 0.09f + length,
          .shootLength = 0.1f,
          .leafLength = length,
          .leafWidth = 0.68f * length,
          .leafSpacing = 0.5f * length,
          .leafAngle = 0.95f,
          .translucency = 0.65f};
}

}  // namespace

Result<world::Model> makeSpruce() {
  const Spire shape{.trunk = {.height = 23, .radius = 0.25f, .crookedness = 0.05f},
                    .crownBase = 2.6f,
                    .crownRadius = 4.2f,
                    .whorlSpacing = 0.58f,
                    .seed = 1};
  return grow(shape).dressed(paintBark(Bark::Scaly, {0.11f, 0.085f, 0.065f}),
                             needles({0.036f, 0.064f, 0.026f}, 0.022f, 0.0016f));
}

Result<world::Model> makeLarch() {
  const Spire shape{.trunk = {.height = 20, .radius = 0.24f, .crookedness = 0.2f},
                    .crownBase = 3.8f,
                    .crownRadius = 4.2f,
                    .whorlSpacing = 0.56f,
                    .branchDroop = 0.25f,
                    .sprayDroop = 0.75f,
                    .raggedness = 0.42f,
                    .seed = 2};
  Spray spray = needles({0.072f, 0.112f, 0.034f}, 0.024f, 0.003f);
  spray.translucency = 0.5f;
  return grow(shape).dressed(paintBark(Bark::Scaly, {0.14f, 0.1f, 0.075f}), spray);
}

Result<world::Model> makePine() {
  const vec3 orange(1, 0.72f, 0.5f);
  const Crown shape{.trunk = {18, 0.24f, 0.4f, vec3(0.5f, 0.55f, 0.6f), orange},
                    .base = 8.5f,
                    .top = 19.5f,
                    .radius = 4.1f,
                    .widestAt = 0.35f,
                    .clumps = 50,
                    .cardsPerClump = 24,
                    .clumpSize = {1.1f, 0.5f},
                    .cardLength = 0.95f,
                    .limbRise = 0.25f,
                    .sprayDroop = -0.3f,
                    .limbTint = {0.42f, 0.38f, 0.33f},
                    .seed = 3};
  return grow(shape).dressed(paintBark(Bark::Scaly, {0.25f, 0.17f, 0.12f}),
                             needles({0.044f, 0.072f, 0.036f}, 0.06f, 0.0028f));
}

Result<world::Model> makeBeech() {
  const Crown shape{.trunk = {.height = 16, .radius = 0.3f, .crookedness = 0.35f, .footTint = {0.65f, 0.75f, 0.55f}},
                    .base = 3.4f,
                    .top = 19,
                    .radius = 5.4f,
                    .clumps = 76,
                    .cardsPerClump = 20,
                    .clumpSize = {1.35f, 0.85f},
                    .cardLength = 1.2f,
                    .sprayDroop = 0.5f,
                    .limbTint = vec3(0.7f),
                    .seed = 4};
  return grow(shape).dressed(paintBark(Bark::Smooth, {0.17f, 0.165f, 0.145f}),
                             leaves({0.062f, 0.102f, 0.026f}, 0.075f));
}

Result<world::Model> makeBirch() {
  const Crown shape{.trunk = {.height = 15.5f, .radius = 0.16f, .crookedness = 0.45f, .footTint = vec3(0.55f)},
                    .base = 4.2f,
                    .top = 17,
                    .radius = 3.3f,
                    .widestAt = 0.35f,
                    .clumps = 58,
                    .cardsPerClump = 18,
                    .clumpSize = {0.8f, 1.05f},
                    .cardLength = 1.05f,
                    .limbRise = 1.2f,
                    .sprayDroop = 0.9f,
                    .limbTint = {0.25f, 0.21f, 0.18f},
                    .seed = 5};
  return grow(shape).dressed(paintBark(Bark::Papery, {0.5f, 0.48f, 0.44f}), leaves({0.085f, 0.13f, 0.032f}, 0.052f));
}

Result<world::Model> makeBush() {
  const Crown shape{.trunk = {.height = 0.9f, .radius = 0.05f, .crookedness = 0.1f},
                    .base = 0.35f,
                    .top = 2,
                    .radius = 1.7f,
                    .widestAt = 0.15f,
                    .clumps = 20,
                    .cardsPerClump = 16,
                    .clumpSize = {0.5f, 0.4f},
                    .cardLength = 0.68f,
                    .sprayDroop = -0.2f,
                    .seed = 6};
  return grow(shape).dressed(paintBark(Bark::Smooth, {0.1f, 0.08f, 0.06f}), leaves({0.062f, 0.1f, 0.032f}, 0.07f));
}

}  // namespace farfield::starter

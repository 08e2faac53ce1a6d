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

Result<world::Model> makeSpruce(Age age) {
  const Spire shape{.trunk = {.height = 23, .radius = 0.25f, .crookedness = 0.05f},
                    .crownBase = 3.3f,
                    .crownRadius = 4.2f,
                    .whorlSpacing = 0.58f,
                    .seed = 1};
  return grow(shape, age)
      .dressed(paintBark(Bark::Scaly, {0.11f, 0.085f, 0.065f}), needles({0.036f, 0.064f, 0.026f}, 0.022f, 0.0016f));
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

Result<world::Model> makePine(Age age) {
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
  return grow(shape, age)
      .dressed(paintBark(Bark::Scaly, {0.25f, 0.17f, 0.12f}), needles({0.044f, 0.072f, 0.036f}, 0.06f, 0.0028f));
}

Result<world::Model> makeBeech(Age age) {
  const Crown shape{.trunk = {.height = 16, .radius = 0.3f, .crookedness = 0.35f, .footTint = {0.65f, 0.75f, 0.55f}},
                    .base = 4.4f,
                    .top = 19,
                    .radius = 5.4f,
                    .clumps = 76,
                    .cardsPerClump = 20,
                    .clumpSize = {1.35f, 0.85f},
                    .cardLength = 1.2f,
                    .sprayDroop = 0.5f,
                    .limbTint = vec3(0.7f),
                    .seed = 4};
  return grow(shape, age)
      .dressed(paintBark(Bark::Smooth, {0.17f, 0.165f, 0.145f}), leaves({0.062f, 0.102f, 0.026f}, 0.075f));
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

Result<world::Model> makeHolmOak(Age age) {
  const Crown shape{.trunk = {.height = 4, .radius = 0.32f, .crookedness = 0.3f, .taper = 0.55f},
                    .base = 2.8f,
                    .top = 10,
                    .radius = 5,
                    .widestAt = 0.25f,
                    .clumps = 60,
                    .cardsPerClump = 20,
                    .clumpSize = {1.1f, 0.8f},
                    .cardLength = 1,
                    .limbRise = 0.5f,
                    .sprayDroop = 0,
                    .seed = 7};
  Spray spray = leaves({0.052f, 0.072f, 0.032f}, 0.055f);
  spray.translucency = 0.35f;
  return grow(shape, age).dressed(paintBark(Bark::Scaly, {0.085f, 0.075f, 0.062f}), spray);
}

Result<world::Model> makeCypress() {
  const Crown shape{.trunk = {.height = 14, .radius = 0.2f, .crookedness = 0.04f},
                    .base = 1.3f,
                    .top = 15.5f,
                    .radius = 1.4f,
                    .widestAt = 0.22f,
                    .clumps = 84,
                    .cardsPerClump = 14,
                    .clumpSize = {0.45f, 0.8f},
                    .cardLength = 1.1f,
                    .limbRise = 2.5f,
                    .sprayDroop = -0.9f,
                    .slenderness = 4,
                    .seed = 8};
  return grow(shape).dressed(paintBark(Bark::Scaly, {0.13f, 0.1f, 0.08f}),
                             needles({0.03f, 0.052f, 0.024f}, 0.026f, 0.0014f));
}

Result<world::Model> makeAcacia(Age age) {
  const Crown shape{.trunk = {.height = 2.8f, .radius = 0.27f, .crookedness = 0.25f, .taper = 0.3f, .flare = 0.3f},
                    .base = 6.6f,
                    .top = 8.4f,
                    .radius = 6.4f,
                    .widestAt = 0.4f,
                    .clumps = 54,
                    .cardsPerClump = 22,
                    .clumpSize = {1.3f, 0.3f},
                    .cardLength = 1.05f,
                    .limbRise = 0.9f,
                    .sprayDroop = 0,
                    .slenderness = 0.35f,
                    .seed = 9};
  return grow(shape, age)
      .dressed(paintBark(Bark::Scaly, {0.12f, 0.09f, 0.065f}), leaves({0.075f, 0.1f, 0.034f}, 0.04f));
}

Result<world::Model> makeScrub() {
  const Crown shape{.trunk = {.height = 0.12f, .radius = 0.06f, .crookedness = 0.02f, .taper = 0.4f},
                    .base = 0.15f,
                    .top = 1.5f,
                    .radius = 2.4f,
                    .widestAt = 0.1f,
                    .clumps = 26,
                    .cardsPerClump = 14,
                    .clumpSize = {0.5f, 0.35f},
                    .cardLength = 0.7f,
                    .limbRise = 0.3f,
                    .sprayDroop = -0.5f,
                    .seed = 10};
  Spray spray = leaves({0.105f, 0.118f, 0.06f}, 0.042f);
  spray.translucency = 0.4f;
  return grow(shape).dressed(paintBark(Bark::Smooth, {0.14f, 0.115f, 0.09f}), spray);
}

Result<world::Model> makeRainforestTree(Age age) {
  const Crown shape{.trunk = {.height = 19,
                              .radius = 0.36f,
                              .crookedness = 0.4f,
                              .footTint = {0.5f, 0.65f, 0.4f},
                              .taper = 0.6f,
                              .flare = 1.3f},
                    .base = 13,
                    .top = 26,
                    .radius = 7.4f,
                    .widestAt = 0.5f,
                    .clumps = 60,
                    .cardsPerClump = 22,
                    .clumpSize = {1.8f, 1.1f},
                    .cardLength = 1.7f,
                    .sprayDroop = 0.35f,
                    .limbTint = vec3(0.7f),
                    .seed = 11};
  Spray spray = leaves({0.042f, 0.092f, 0.02f}, 0.1f);
  spray.leafWidth = 0.045f;
  spray.leafSpacing = 0.03f;
  return grow(shape, age).dressed(paintBark(Bark::Smooth, {0.19f, 0.17f, 0.125f}), spray);
}

Result<world::Model> makeKapok() {
  const Crown shape{.trunk = {.height = 29,
                              .radius = 0.75f,
                              .crookedness = 0.3f,
                              .footTint = {0.6f, 0.7f, 0.5f},
                              .taper = 0.45f,
                              .flare = 1.8f},
                    .base = 32,
                    .top = 40,
                    .radius = 12,
                    .widestAt = 0.25f,
                    .clumps = 60,
                    .cardsPerClump = 24,
                    .clumpSize = {2.7f, 1},
                    .cardLength = 2.1f,
                    .limbRise = 0.5f,
                    .sprayDroop = 0.15f,
                    .slenderness = 0.6f,
                    .seed = 12};
  return grow(shape).dressed(paintBark(Bark::Smooth, {0.28f, 0.26f, 0.21f}), leaves({0.07f, 0.115f, 0.026f}, 0.06f));
}

Result<world::Model> makePalm() {
  const Rosette shape{.height = 13,
                      .radius = 0.18f,
                      .lean = 1.7f,
                      .fronds = 30,
                      .frondLength = 4.8f,
                      .frondWidth = 1.45f,
                      .oldest = -0.45f,
                      .arch = 1.25f,
                      .seed = 13};
  return grow(shape).dressed(paintBark(Bark::Ringed, {0.25f, 0.215f, 0.17f}),
                             paintFrond({0.125f, 0.14f, 0.032f}, 40, 0.09f), 0.5f);
}

Result<world::Model> makeTreeFern() {
  const Rosette shape{.height = 3,
                      .radius = 0.11f,
                      .lean = 0.25f,
                      .fronds = 20,
                      .frondLength = 2.9f,
                      .frondWidth = 1,
                      .youngest = 1.15f,
                      .oldest = 0.15f,
                      .arch = 1.2f,
                      .leafletDroop = 0.18f,
                      .seed = 14};
  return grow(shape).dressed(paintBark(Bark::Scaly, {0.06f, 0.04f, 0.025f}),
                             paintFrond({0.12f, 0.17f, 0.036f}, 24, 0.03f), 0.65f);
}

}  // namespace farfield::starter

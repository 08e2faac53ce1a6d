#include <gmock/gmock.h>

#include "core/native/webp.h"
#include "models/gltf_sketch.h"

namespace farfield::test {
namespace {

world::Model readProp(GltfSketch& sketch, std::vector<import::Spin> spins = {}) {
  const import::ModelOptions options{.prop = true, .spins = std::move(spins)};
  return must(world::decodeModel(
      world::encodeModel(must(import::packModel(must(import::openModel(sketch.write(), options)))))));
}

/// Where a point of the mesh at rest is, at a share of the period that is one of its steps.
vec3 movedTo(const world::Model& model, vec3 point, double phase) {
  const std::vector<vec4>& rows = model.motions.at(size_t(model.materials.at(0).motion)).rows;
  const size_t steps = rows.size() / 3 - 1, row = 3 * size_t(phase * double(steps));
  return vec4(point, 1) * glm::mat3x4(rows[row], rows[row + 1], rows[row + 2]);
}

void animate(GltfSketch& sketch, int node, const char* path, const std::vector<float>& times,
             const std::vector<float>& values, const char* interpolation = "LINEAR") {
  const Json sampler{{"input", sketch.accessor(times, "SCALAR")},
                     {"output", sketch.accessor(values, path[0] == 'r' ? "VEC4" : "VEC3")},
                     {"interpolation", interpolation}};
  const Json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
  sketch.root["animations"].push_back({{"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}});
}

TEST(PropModel, ANodeMovesWithItsParentAndAShorterAnimationRepeats) {
  GltfSketch sketch;
  sketch.root["nodes"] = Json::parse(R"([{"children": [1]}, {"mesh": 0, "translation": [0, 5, 0]}])");
  animate(sketch, 0, "translation", {0, 4}, {0, 0, 0, 8, 0, 0});
  animate(sketch, 1, "rotation", {0, 1, 2}, {0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, -1});
  animate(sketch, 0, "translation", {0, 9}, {0, 0, 0, 0, 0, 99});
  const world::Model model = readProp(sketch);
  EXPECT_EQ(model.period, 4);
  EXPECT_VECTOR(movedTo(model, {1, 5, 0}, 0.125), vec3(1, 6, 0));
  EXPECT_VECTOR(movedTo(model, {1, 5, 0}, 0.75), vec3(5, 5, 0));
  EXPECT_TRUE(sketch.read().motions.empty()) << "a plant stands still";
}

TEST(PropModel, ACubicAnimationFollowsItsTangents) {
  GltfSketch sketch;
  animate(sketch, 0, "translation", {0, 2}, {0, 0, 0, 0, 0, 0, 0, 4, 0, 0, -4, 0, 2, 0, 0, 0, 0, 0}, "CUBICSPLINE");
  EXPECT_VECTOR(movedTo(readProp(sketch), vec3(0), 0.5), vec3(1, 2, 0));
}

TEST(PropModel, ASpinTurnsANamedNodeAboutItsOwnAxis) {
  GltfSketch sketch;
  sketch.root["nodes"][0].update({{"name", "sails"}, {"translation", {0, 5, 0}}});
  EXPECT_VECTOR(movedTo(readProp(sketch, {{"sails", "z", -8}}), {1, 5, 0}, 0.25), vec3(0, 4, 0));
  EXPECT_THAT(errorOf(import::openModel(sketch.write(), {.prop = true, .spins = {{"sail"}}})),
              testing::HasSubstr("no node 'sail' to spin. Use one of sails."));
}

TEST(PropModel, AnAnimationWithTooFewValuesIsRefused) {
  GltfSketch sketch;
  animate(sketch, 0, "translation", {0, 1, 2}, {0, 0, 0});
  EXPECT_THAT(errorOf(import::openModel(sketch.write(), {.prop = true})),
              testing::HasSubstr("an animation is damaged"));
}

TEST(PropModel, KeepsMetalAndEmissionWithTheirMaps) {
  GltfSketch sketch;
  sketch.addImage("map.png", Image({4, 4}, Rgba(0, 100, 200, 255)));
  Json& material = sketch.texturedMaterial("map.png");
  material["pbrMetallicRoughness"].update({{"metallicFactor", 0.5}, {"metallicRoughnessTexture", {{"index", 0}}}});
  material.update({{"emissiveFactor", {1, 0.5, 0}}, {"emissiveTexture", {{"index", 0}}}});
  material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = 4;
  const world::Model model = readProp(sketch);
  const world::ModelMaterial& look = model.materials.at(0);
  EXPECT_NEAR(look.metal, 100.0 / 255, 0.01);
  EXPECT_VECTOR(look.emission, vec3(4, 2, 0));
  const Rgba finish = must(decodeWebp(model.images.at(size_t(look.finishImage)))).pixels[0];
  EXPECT_EQ(ivec2(finish.g, finish.b), ivec2(100));
  EXPECT_EQ(must(decodeWebp(model.images.at(size_t(look.emissionImage)))).pixels[0], Rgba(0, 100, 200, 255));
  EXPECT_EQ(sketch.read().materials.at(0).metal, 0) << "a plant has none";
}

}  // namespace
}  // namespace farfield::test

#include <set>

#include <gtest/gtest.h>

#include "core/hash.h"
#include "core/native/webp.h"
#include "import/model/pieces.h"
#include "import/model/simplify.h"
#include "import/model/stance.h"
#include "import/model/trim.h"
#include "models/gltf_sketch.h"

namespace farfield::test {
namespace {

vec3 randomOffset(uint32_t seed) {
  return vec3(unitFromHash(hash(3 * seed)), unitFromHash(hash(3 * seed + 1)), unitFromHash(hash(3 * seed + 2))) * 2.0f -
         1.0f;
}

/// A trunk 0.3 m in radius from `foot` to 10 m above it, leaning by `lean`, with triangular leaves around its top.
world::Model sketchTree(vec3 foot, float lean, uint32_t leafCount) {
  world::Model model{.lods = {{}}, .materials = {{}, {.twoSided = true}}};
  constexpr uint32_t kSides = 12, kRings = 20;
  std::vector<uint32_t> trunk, leaves;
  for (uint32_t i = 0; i < kSides * (kRings + 1); ++i) {
    const uint32_t ring = i / kSides, next = ring * kSides + (i + 1) % kSides;
    const float angle = 2 * kPi * float(i % kSides) / kSides, y = 10.0f * float(ring) / kRings;
    model.vertices.push_back({foot + vec3(0.3f * std::sin(angle) + lean * y, y, 0.3f * std::cos(angle))});
    if (ring < kRings) trunk.insert(trunk.end(), {i, next, next + kSides, i, next + kSides, i + kSides});
  }
  for (uint32_t i = 0; i < 3 * leafCount; ++i) {
    leaves.push_back(uint32_t(model.vertices.size()));
    const vec3 centre = foot + vec3(lean * 7, 7, 0) + 2.5f * randomOffset(1 + i / 3);
    model.vertices.push_back({centre + 0.3f * randomOffset(100'000 + i)});
  }
  import::addPart(model, model.lods[0], 0, trunk);
  import::addPart(model, model.lods[0], 1, leaves);
  return model;
}

/// The square metres that a level hides when seen along Z, by testing a grid of points against each triangle.
float frontalArea(const world::Model& model, size_t lod) {
  constexpr float kStep = 0.04f;
  std::set<std::pair<int, int>> covered;
  for (const world::ModelPart& part : model.lods[lod].parts) {
    for (uint32_t i = part.firstIndex; i < part.firstIndex + part.indexCount; i += 3) {
      const auto at = [&](uint32_t corner) { return vec2(model.vertices[model.indices[i + corner]].position) / kStep; };
      const glm::mat2 weightsFromOffset = glm::inverse(glm::mat2(at(1) - at(0), at(2) - at(0)));
      const ivec2 low(glm::min(at(0), glm::min(at(1), at(2)))), high(glm::max(at(0), glm::max(at(1), at(2))));
      for (int y = low.y - 1; y <= high.y; ++y) {
        for (int x = low.x - 1; x <= high.x; ++x) {
          const vec2 w = weightsFromOffset * (vec2(x, y) + 0.5f - at(0));
          if (w.x >= 0 && w.y >= 0 && w.x + w.y <= 1) covered.emplace(x, y);
        }
      }
    }
  }
  return float(covered.size()) * kStep * kStep;
}

TEST(Trim, ACardIsCutToJustOutsideItsLeaf) {
  constexpr int kSide = 200;
  constexpr vec2 kMiddle(0.4f, 0.55f);
  constexpr float kRadius = 0.3f;
  Image leaf{ivec2(kSide)};
  for (int i = 0; i < kSide * kSide; ++i) {
    const vec2 uv = (vec2(i % kSide, int(i / kSide)) + 0.5f) / float(kSide);
    leaf.pixels[size_t(i)] = Rgba(0, 128, 0, glm::distance(uv, kMiddle) < kRadius ? 255 : 0);
  }
  world::Model model{
      .lods = {{}}, .materials = {{.colorImage = 0, .alphaCutoff = 0.5f}}, .images = {must(encodeWebp(leaf, 90))}};
  for (const vec2 uv : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)})
    model.vertices.push_back({.position = vec3(10.0f * uv, 0), .uv = uv});
  import::addPart(model, model.lods[0], 0, std::array{0U, 1U, 2U, 0U, 2U, 3U});

  must(import::trimCards(model));
  const float disc = 100 * kPi * kRadius * kRadius;
  EXPECT_GT(frontalArea(model, 0), disc);
  EXPECT_LT(frontalArea(model, 0), 1.5 * disc);
  EXPECT_LE(import::triangleCount(model.lods[0]), 8);
  for (const world::Vertex& vertex : model.vertices) {
    EXPECT_VECTOR(vertex.position, vec3(10.0f * vertex.uv, 0));
    EXPECT_GT(glm::distance(vertex.uv, kMiddle), kRadius);
  }
}

TEST(Stance, LeaningTreeFarFromItsOriginStandsOnItsFoot) {
  world::Model model = sketchTree({40, -3, 25}, 0.3f, 50);
  must(import::standModel(model, {.height = 20}));
  EXPECT_VECTOR((model.vertices[0].position + model.vertices[6].position) / 2.0f, vec3(0));
  EXPECT_NEAR(import::measureModel(model).height, 20, 1e-3);
}

TEST(Stance, OriginAtTheFootIsKept) {
  world::Model model = sketchTree({0.1f, 0, 0}, 0, 50);
  must(import::standModel(model, {.sink = 0.05f}));
  EXPECT_VECTOR(model.vertices[0].position, vec3(0.1f, -0.5f, 0.3f));
  EXPECT_NEAR(import::measureModel(model).trunkRadius, 0.3, 0.04);
}

TEST(Stance, AnyOriginCanBeKept) {
  world::Model model = sketchTree({4, 2, 0}, 0, 0);
  must(import::standModel(model, {.keepOrigin = true}));
  EXPECT_VECTOR(model.vertices[0].position, vec3(4, 0, 0.3f));
}

TEST(Lods, ReachATenthOfTheTrianglesAndCoverAsMuch) {
  world::Model model = sketchTree(vec3(0), 0, 3000);
  const float area = frontalArea(model, 0);
  must(import::addLods(model));
  ASSERT_EQ(model.lods.size(), 4);
  EXPECT_EQ(factsOf(model).triangles, 3480);
  EXPECT_LT(factsOf(model, 3).triangles, 420);
  for (size_t lod = 1; lod < 4; ++lod) {
    EXPECT_NEAR(frontalArea(model, lod) / area, 1, 0.07) << lod;
    EXPECT_GT(model.lods[lod].error, model.lods[lod - 1].error);
    EXPECT_LT(factsOf(model, lod).low.y, 0.01f) << "the trunk must still reach the ground";
  }
}

TEST(ModelFile, KeepsTheMeshWithinItsPrecision) {
  world::Model model = sketchTree(vec3(0), 0.1f, 20);
  model.vertices[3] = {{1, 2, 3}, {0.6f, 0, -0.8f}, {-12.25f, 0.3f}, {1, 2, 3, 4}, 77};
  model.images = {{1, 2, 3}};
  model.materials[1].colorImage = 0;
  const world::Model read = must(world::decodeModel(world::encodeModel(model)));
  EXPECT_EQ(read.indices, model.indices);
  EXPECT_EQ(read.images, model.images);
  EXPECT_TRUE(read.materials[1].twoSided);
  for (size_t i = 0; i < model.vertices.size(); ++i)
    EXPECT_VECTOR(read.vertices[i].position, model.vertices[i].position);
  EXPECT_LT(glm::distance(read.vertices[3].normal, model.vertices[3].normal), 0.01f);
  EXPECT_VECTOR(read.vertices[3].uv, model.vertices[3].uv);
  EXPECT_EQ(read.vertices[3].color, Rgba(1, 2, 3, 4));
  EXPECT_EQ(read.vertices[3].occlusion, 77);
}

TEST(ModelFile, DamageNeverGivesAnIndexOutOfRange) {
  const Bytes sound = world::encodeModel(GltfSketch().read());
  for (size_t i = 0; i < sound.size(); ++i) {
    Bytes flipped = sound;
    flipped[i] ^= uint8_t(1 << i % 8);
    for (const Bytes& bytes : {flipped, Bytes(sound.begin(), sound.begin() + std::ptrdiff_t(i))}) {
      const auto model = world::decodeModel(bytes);
      if (!model) continue;
      for (const uint32_t index : model->indices) EXPECT_LT(index, model->vertices.size());
      for (const auto& part : model->lods[0].parts) EXPECT_LE(part.firstIndex + part.indexCount, model->indices.size());
    }
  }
}

}  // namespace
}  // namespace farfield::test

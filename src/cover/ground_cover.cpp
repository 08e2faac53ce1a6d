#include "cover/ground_cover.h"

#include <algorithm>

#include "cover/cover.layout.h"

namespace farfield::cover {
namespace {

/// In metres. Cells are all filled as far as a blade of this width spans `pixel_error`.
constexpr float kBladeWidth = 0.01f;
/// This keeps a meadow to about 200,000 triangles.
constexpr float kLongestFullDistance = 7.2f;
/// The reach over that distance. The number of sprigs grows only with its logarithm.
constexpr float kReachRatio = kLongestReach / kLongestFullDistance;
/// Clumps have cells and distances this many times those of sprigs.
constexpr float kClumpScale = 8;
/// The blocks of its own that an octave of ranks reaches across, for each cell of that distance.
constexpr vec2 kBlocksPerFullDistance{2.3f, 3.26f};
constexpr size_t kMostSprigs = 65536, kMostClumps = 32768;
/// See coverDraw in scatter.wgsl.
constexpr std::array<uint64_t, 2> kDrawOffsets{0, 5 * sizeof(uint32_t)};

bool hasCover(const world::Manifest& manifest, world::GroundCover kind) {
  return std::ranges::any_of(
      manifest.layers, [&](const world::GroundLayer& layer) { return layer.cover == kind && layer.coverDensity > 0; });
}

wgsl::Clearings packClearings(std::span<const world::Clearing> clearings, dvec3 eye) {
  wgsl::Clearings packed{.count = uint32_t(std::min<size_t>(clearings.size(), wgsl::kMaxClearings))};
  for (size_t i = 0; i < packed.count; ++i) {
    packed.places[i] = vec4(vec2(clearings[i].middle - xz(eye)), clearings[i].along);
    packed.sizes[i] = vec4(clearings[i].half, clearings[i].bottom - eye.y, 0);
  }
  return packed;
}

}  // namespace

GroundCover::GroundCover(gpu::Device& device, const world::Manifest& manifest) : device_(device), manifest_(manifest) {}

void GroundCover::createBuffers(Tier& tier) {
  const uint32_t vertices = tier.clumps ? wgsl::kFrondVertices : wgsl::kStripVertices;
  std::vector<uint16_t> indices;
  for (uint32_t strip = 0; strip < wgsl::kSprigStrips; ++strip) {
    for (uint32_t first = 0; first + 2 < vertices; ++first) {
      for (const uint32_t corner : {first + first % 2, first + 1 - first % 2, first + 2})
        indices.push_back(uint16_t(strip * vertices + corner));
    }
  }
  const auto whole = uint32_t(indices.size());
  for (uint32_t strip = 0; strip < wgsl::kSprigStrips; ++strip) {
    for (const uint32_t corner : {0U, 1U, vertices - 1}) indices.push_back(uint16_t(strip * vertices + corner));
  }
  tier.indices = device_.createBuffer("sprig indices", indices, WGPUBufferUsage_Index);
  tier.draw = device_.createBuffer("cover draw", std::array{whole, 0U, 0U, 0U, 0U, 3 * wgsl::kSprigStrips, 0U, whole},
                                   WGPUBufferUsage_Indirect | WGPUBufferUsage_Storage);
  tier.sprigs = device_.createBuffer("sprigs", (tier.clumps ? kMostClumps : kMostSprigs) * sizeof(wgsl::Sprig));
}

bool GroundCover::scatter(gpu::Frame& frame, const terrain::Ground& ground, const material::Materials& materials,
                          const Conditions& conditions) {
  const View& view = frame.view;
  const float fullDistance = std::min(kBladeWidth * view.focal / view.pixelError, kLongestFullDistance);
  const bool grassy = hasCover(manifest_, world::GroundCover::Grass);
  const bool grows = materials.covered && (grassy || hasCover(manifest_, world::GroundCover::Stones));
  swaying_ = grows && conditions.clearance < kReachRatio * fullDistance && grassy && conditions.wind > 0;
  if (!grows) return false;

  gpu::Scope shared{&frame.scope, &ground.scope, &materials.scope};
  shared.define("CLEARINGS", !manifest_.props.empty());
  if (!manifest_.props.empty())
    shared.set("clearings", frame.commands.uniform(packClearings(conditions.clearings, view.eye)));
  for (Tier& tier : tiers_) {
    if (!tier.sprigs) createBuffers(tier);
    for (const uint64_t draw : kDrawOffsets)
      frame.commands.clear(tier.draw.slice(draw + sizeof(uint32_t), sizeof(uint32_t)));
  }
  auto pass = frame.commands.compute("cover scattering");
  for (Tier& tier : tiers_) {
    const float scale = tier.clumps ? kClumpScale : 1, cell = scale * wgsl::kCoverCell;
    const float reach = scale * kReachRatio * fullDistance;
    const dvec2 eyeInCells = glm::clamp(xz(view.eye) / double(cell), -1e9, 1e9);
    tier.uniform = frame.commands.uniform(wgsl::Cover{.eyeCell = glm::floor(eyeInCells),
                                                      .eyeInCell = glm::fract(eyeInCells),
                                                      .cell = cell,
                                                      .fullDistance = scale * fullDistance,
                                                      .reach = reach,
                                                      .wind = conditions.wind,
                                                      .waterLevel = manifest_.climate.waterLevel.value_or(-1e30f)});
    gpu::Scope scope{&shared};
    scope.set("cover", tier.uniform).set("coverDraw", tier.draw).set("sprigsOut", tier.sprigs);
    // From the air, one idle workgroup keeps every shader compiled for the landing.
    const uvec2 blocks(kBlocksPerFullDistance * fullDistance / wgsl::kCoverCell + 6.0f);
    pass.dispatchPixels({"cover/scatter.wgsl", "scatterSprigs"}, scope.define("CLUMPS", tier.clumps),
                        conditions.clearance < reach ? blocks : uvec2(1), wgsl::kRankOctaves);
  }
  return true;
}

void GroundCover::draw(gpu::Frame& frame, gpu::RenderPass& pass) const {
  for (const Tier& tier : tiers_) {
    const uint64_t half = tier.sprigs.size / 2;
    for (size_t list = 0; list < (tier.clumps ? 1 : 2); ++list) {
      pass.use({.file = tier.clumps ? "cover/clumps.wgsl" : "cover/sprigs.wgsl"},
               gpu::Scope{&frame.scope}.set("cover", tier.uniform).set("sprigs", tier.sprigs.slice(list * half, half)));
      pass.setIndices(tier.indices, WGPUIndexFormat_Uint16);
      pass.drawIndexedIndirect(tier.draw, kDrawOffsets[list]);
    }
  }
}

}  // namespace farfield::cover

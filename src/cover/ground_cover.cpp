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

void Settings::describe(SettingsTable& table) {
  table.add("ground_cover", enabled, "Draw grass and small stones near the eye");
}

GroundCover::GroundCover(gpu::Device& device, const world::Manifest& manifest, const Settings& settings)
    : device_(device), manifest_(manifest), settings_(settings) {}

void GroundCover::createBuffers() {
  std::vector<uint16_t> indices;
  for (uint32_t strip = 0; strip < wgsl::kSprigStrips; ++strip) {
    for (const uint32_t corner : {0, 1, 2, 2, 1, 3, 2, 3, 4}) {
      indices.push_back(uint16_t(strip * wgsl::kStripVertices + corner));
    }
  }
  indices_ = device_.createBuffer("sprig indices", indices, WGPUBufferUsage_Index);
  draw_ = device_.createBuffer("cover draw", std::array{uint32_t(indices.size()), 0U, 0U, 0U, 0U},
                               WGPUBufferUsage_Indirect | WGPUBufferUsage_Storage);
  sprigs_ = device_.createBuffer("sprigs", wgsl::kMaxSprigs * sizeof(wgsl::Sprig));
}

bool GroundCover::scatter(gpu::Frame& frame, const terrain::Ground& ground, const material::Materials& materials,
                          const Conditions& conditions) {
  const View& view = frame.view;
  const float fullDistance = std::min(kBladeWidth * view.focal / view.pixelError, kLongestFullDistance);
  const float reach = kReachRatio * fullDistance;
  const bool grassy = hasCover(manifest_, world::GroundCover::Grass);
  const bool grows =
      settings_.enabled && materials.layered && (grassy || hasCover(manifest_, world::GroundCover::Stones));
  const bool near = conditions.clearance < reach;
  swaying_ = grows && near && grassy && conditions.wind > 0;
  if (!grows) return false;
  if (!sprigs_) createBuffers();

  const dvec2 eyeInCells = glm::clamp(xz(view.eye) / double(wgsl::kCoverCell), -1e9, 1e9);
  const wgsl::Cover uniform{.eyeCell = glm::floor(eyeInCells),
                            .eyeInCell = glm::fract(eyeInCells),
                            .fullDistance = fullDistance,
                            .reach = reach,
                            .wind = conditions.wind,
                            .waterLevel = manifest_.climate.waterLevel.value_or(-1e30f)};
  uniform_ = frame.commands.uniform(uniform);
  gpu::Scope scope{&frame.scope, &ground.scope, &materials.scope};
  scope.set("cover", uniform_).set("coverDraw", draw_).set("sprigsOut", sprigs_);
  scope.define("CLEARINGS", !manifest_.props.empty());
  if (!manifest_.props.empty())
    scope.set("clearings", frame.commands.uniform(packClearings(conditions.clearings, view.eye)));
  frame.commands.clear(draw_.slice(sizeof(uint32_t), sizeof(uint32_t)));
  // From the air, one idle workgroup keeps every shader compiled for the landing.
  frame.commands.compute("cover scattering")
      .dispatchPixels({"cover/scatter.wgsl", "scatterSprigs"}, scope,
                      uvec2(near ? uint32_t(2 * reach / wgsl::kCoverCell) + 4 : 1));
  return true;
}

void GroundCover::draw(gpu::Frame& frame, gpu::RenderPass& pass) const {
  pass.use({.file = "cover/sprigs.wgsl"}, gpu::Scope{&frame.scope}.set("cover", uniform_).set("sprigs", sprigs_));
  pass.setIndices(indices_, WGPUIndexFormat_Uint16);
  pass.drawIndexedIndirect(draw_);
}

}  // namespace farfield::cover

#include "terrain/mesh/mesh.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include "terrain/clearance.h"
#include "terrain/mesh/cdlod.h"
#include "terrain/mesh/clipmap.h"

namespace farfield::terrain {
namespace {

constexpr const char* kVertexShader = "terrain/mesh/vertices.wgsl";
constexpr uint32_t kPatchIndices = 6 * wgsl::kPatchCells * wgsl::kPatchCells;
/// As many as 16-bit indices reach. Software adapters draw one long list much faster than many instances.
constexpr uint32_t kPatchesPerDraw = 0xffff / wgsl::kPatchVertices;
/// The most whose vertices fit in one buffer at WebGPU's default limit: 14 million triangles.
constexpr size_t kMaxPatches = (128 << 20) / (wgsl::kPatchVertices * sizeof(vec4));

std::vector<uint16_t> patchIndices() {
  // Narrow bands of columns find the last row's vertices still in the cache.
  constexpr int kBand = 4, kRow = wgsl::kPatchCells + 1;
  std::vector<uint16_t> indices;
  for (int patch = 0; patch < int(kPatchesPerDraw); ++patch) {
    for (int band = 0; band < wgsl::kPatchCells; band += kBand) {
      Box{{band, 0}, {band + kBand, wgsl::kPatchCells}}.forEach([&](ivec2 cell) {
        const int first = patch * kRow * kRow + cell.y * kRow + cell.x;
        for (const int step : {0, kRow, kRow + 1, 0, kRow + 1, 1}) indices.push_back(uint16_t(first + step));
      });
    }
  }
  return indices;
}

wgsl::TerrainMesh gridAround(const Survey& survey) {
  const world::Pyramid& heights = survey.terrain.heights;
  const int finest = survey.stack.plan().finestLevel;
  const ivec2 lastCell = cellsOf(heights, finest).high;
  const ivec2 eyeCell = glm::clamp(cellUnder(survey.eyeCell(finest)), ivec2(0), lastCell);
  return {.eyeCell = eyeCell,
          .eyeFraction = survey.eyeCell(finest) - dvec2(eyeCell),
          .cellSize = heights.spacing * std::exp2(finest),
          .lastCell = lastCell,
          .eyeRemainder = float(survey.view.eye.y - float(survey.view.eye.y)),
          .topShift = uint32_t(survey.stack.tiles().topLevel() - finest)};
}

}  // namespace

Mesh::Mesh(gpu::Device& device)
    : device_(device), indices_(device.createBuffer("terrain indices", patchIndices(), WGPUBufferUsage_Index)) {}

void Mesh::publish(gpu::Frame& frame, const wgsl::TerrainMesh& mesh) {
  if (!patchBuffer_ || patches_.size() * sizeof(wgsl::TerrainPatch) > patchBuffer_.size) {
    const size_t room = std::clamp<size_t>(std::bit_ceil(patches_.size()), 1024, kMaxPatches);
    patchBuffer_ = device_.createBuffer("terrain patches", room * sizeof(wgsl::TerrainPatch));
    vertices_ = device_.createBuffer("terrain vertices", room * wgsl::kPatchVertices * sizeof(vec4));
  }
  if (!patches_.empty()) device_.write(patchBuffer_, patches_);
  frame.scope.set("terrainMesh", frame.commands.uniform(mesh)).set("terrainPatches", patchBuffer_);
}

void Mesh::clear(gpu::Frame& frame) {
  patches_.clear();
  publish(frame, {});
}

void Mesh::update(gpu::Frame& frame, const Survey& survey, const Settings& settings, int ringSize) {
  wgsl::TerrainMesh mesh = gridAround(survey);
  patches_.clear();
  const dvec3 eye = survey.view.eye;
  seesBacks_ = !survey.terrain.heights.extent().contains(xz(eye)) ||
               eye.y <= drawnCeiling(survey.terrain, survey.stack.tiles(), xz(eye));
  Selection selection(survey.view, seesBacks_, patches_);
  if (settings.mode == Mode::Clipmap) {
    const Clipmap clipmap(survey, ringSize, settings.rings);
    clipmap.select(selection);
    clipmap.describe(mesh);
  } else {
    selectCdlod(survey, splitting_, selection);
  }
  if (patches_.size() > kMaxPatches) patches_.resize(kMaxPatches);
  if (settings.debug != DebugView::Off) {
    std::ranges::sort(patches_, {}, [](const auto& p) { return std::tuple(p.shift, p.corner.y, p.corner.x); });
  }
  mesh.patchCount = uint32_t(patches_.size());
  publish(frame, mesh);

  constexpr uint32_t kGroupsPerRow = 256;
  const uint32_t groups = divideRoundingUp(mesh.patchCount * wgsl::kPatchVertices, 64U);
  frame.commands.compute("terrain vertices")
      .dispatch({kVertexShader, "placeVertices"}, gpu::Scope(&frame.scope).set("placedVertices", vertices_),
                uvec3(std::min(groups, kGroupsPerRow), divideRoundingUp(groups, kGroupsPerRow), 1));
}

void Mesh::draw(gpu::Frame& frame, gpu::RenderPass& pass) const {
  if (patches_.empty()) return;
  pass.use({.file = kVertexShader, .fragment = "", .cull = seesBacks_ ? WGPUCullMode_None : WGPUCullMode_Back},
           gpu::Scope().set("terrainVertices", vertices_));
  pass.setIndices(indices_, WGPUIndexFormat_Uint16);
  const auto count = uint32_t(patches_.size());
  for (uint32_t first = 0; first < count; first += kPatchesPerDraw) {
    pass.drawIndexed(std::min(count - first, kPatchesPerDraw) * kPatchIndices, 1, 0,
                     int32_t(first * wgsl::kPatchVertices));
  }
  frame.counts.terrainTriangles += uint64_t(count) * kPatchIndices / 3;
}

}  // namespace farfield::terrain

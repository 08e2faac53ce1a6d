#include "terrain/mesh/mesh.h"

#include <algorithm>
#include <tuple>

#include "core/sort.h"
#include "terrain/clearance.h"
#include "terrain/mesh/cdlod.h"
#include "terrain/mesh/clipmap.h"

namespace farfield::terrain {
namespace {

constexpr const char* kVertexShader = "terrain/mesh/vertices.wgsl";
/// The most whose vertices fit in one buffer at WebGPU's default limit: 14 million triangles.
constexpr size_t kMaxPatches = (128 << 20) / (wgsl::kPatchVertices * sizeof(vec4));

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

Mesh::Mesh(gpu::Device& device) : device_(device), sieve_(device) {}

gpu::Scope Mesh::upload(gpu::Frame& frame, const wgsl::TerrainMesh& mesh) {
  if (room_ == 0 || patches_.size() > room_) {
    room_ = std::clamp<size_t>(patches_.size() * 9 / 8, 1024, kMaxPatches);
    patchBuffer_ = device_.createBuffer("terrain patches", room_ * sizeof(wgsl::TerrainPatch));
    vertices_ = device_.createBuffer("terrain vertices", room_ * wgsl::kPatchVertices * sizeof(vec4));
  }
  if (!patches_.empty()) device_.write(patchBuffer_, patches_);
  return gpu::Scope().set("terrainMesh", frame.commands.uniform(mesh)).set("terrainPatches", patchBuffer_);
}

gpu::Scope Mesh::clear(gpu::Frame& frame) {
  patches_.clear();
  return upload(frame, {});
}

gpu::Scope Mesh::update(gpu::Frame& frame, const gpu::Scope& ground, const Survey& survey, const Settings& settings,
                        int ringSize, const Hollows& hollows) {
  wgsl::TerrainMesh mesh = gridAround(survey);
  patches_.clear();
  const dvec3 eye = survey.view.eye;
  const bool seesBacks = !survey.terrain.heights.extent().contains(xz(eye)) ||
                         (!hollows.holdEye && eye.y <= drawnCeiling(survey.terrain, survey.stack, xz(eye)));
  Selection selection(survey.view, seesBacks, hollows, patches_);
  if (settings.mode == Mode::Clipmap) {
    const Clipmap clipmap(survey, ringSize, settings.rings);
    clipmap.select(selection);
    clipmap.describe(mesh);
  } else {
    selectCdlod(survey, splitting_, selection);
  }
  if (patches_.size() > kMaxPatches) patches_.resize(kMaxPatches);
  sorted_ = settings.debug == DebugView::Off && !seesBacks;
  if (settings.debug != DebugView::Off) {
    sortCompactly(patches_, {}, [](const auto& p) { return std::tuple(p.shift, p.corner.y, p.corner.x); });
  }
  mesh.patchCount = uint32_t(patches_.size());
  gpu::Scope patches = upload(frame, mesh);
  listOpenPatches(hollows);
  makeTriangles(frame, {&frame.scope, &ground, &patches}, seesBacks);
  return patches;
}

void Mesh::listOpenPatches(const Hollows& hollows) {
  open_.clear();
  openScope_.reset();
  if (!hollows.possible) return;
  for (uint32_t i = 0; i < patches_.size(); ++i) {
    if ((patches_[i].stitches & wgsl::kPatchOpen) != 0) open_.push_back(i);
  }
  if (openBuffer_.size < room_ * sizeof(uint32_t))
    openBuffer_ = device_.createBuffer("open patches", room_ * sizeof(uint32_t));
  if (!open_.empty()) device_.write(openBuffer_, open_);
  openScope_.emplace(hollows.scope).set("openPatches", openBuffer_).set("terrainVertices", vertices_);
}

void Mesh::makeTriangles(gpu::Frame& frame, const gpu::Scope& inputs, bool seesBacks) {
  const auto count = uint32_t(patches_.size());
  sieve_.prepare(frame, count, room_, !seesBacks);
  gpu::Scope scope{&inputs};
  scope.set("placedVertices", vertices_).set("terrainVertices", vertices_);
  constexpr uint32_t kGroupsPerRow = 256;
  const uint32_t groups = divideRoundingUp(count * wgsl::kPatchVertices, 64U);
  auto pass = frame.commands.compute("terrain mesh");
  pass.dispatch({kVertexShader, "placeVertices"}, scope,
                uvec3(std::min(groups, kGroupsPerRow), divideRoundingUp(groups, kGroupsPerRow), 1));
  sieve_.sift(pass, scope);
}

void Mesh::draw(gpu::Frame& frame, gpu::RenderPass& pass) const {
  if (patches_.empty()) return;
  const gpu::Scope vertices = gpu::Scope().set("terrainVertices", vertices_);
  const gpu::Program tested{
      .file = kVertexShader, .vertex = "keptVertex", .fragment = "", .topology = WGPUPrimitiveTopology_TriangleStrip};
  // Small triangles spend most of their time waiting for the depth that they are compared with. The cells are in order,
  // and one half of a cell hides the other only where that faces away. The strips run clockwise.
  gpu::Program ordered = tested;
  ordered.depthCompare = WGPUCompareFunction_Always;
  ordered.cull = WGPUCullMode_Front;
  if (!frame.immediate) pass.prepare(sorted_ ? tested : ordered, vertices);
  pass.use(sorted_ ? ordered : tested, vertices);
  sieve_.draw(pass);
  if (openScope_) {
    pass.use({.file = kVertexShader, .vertex = "openVertex", .fragment = "cutOpenings"}, {&frame.scope, &*openScope_});
    if (!open_.empty()) pass.draw(3 * kPatchTriangles, uint32_t(open_.size()));
  }
  frame.counts.terrainTriangles += patches_.size() * kPatchTriangles;
}

}  // namespace farfield::terrain

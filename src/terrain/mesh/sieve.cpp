#include "terrain/mesh/sieve.h"

#include <algorithm>

#include "terrain/mesh/sieve.layout.h"

namespace farfield::terrain {
namespace {

constexpr const char* kSieveShader = "terrain/mesh/sieve.wgsl";
constexpr uint32_t kMostColumns = 1024, kSieveGroup = 64;
/// The arguments of a draw of one instance.
constexpr std::array<uint32_t, 5> kEmptyDraw{0, 1, 0, 0, 0};
/// Of a patch, whose rows are each whole and in two runs.
constexpr size_t kMostIndices = size_t(wgsl::kPatchCells) * (2 * wgsl::kPatchCells + 6);

mat4 uprightFromClip(const View& view, uint32_t columns) {
  const float level = glm::length(xz(view.forward));
  const vec2 heading = level > 1e-3f ? xz(view.forward) / level : vec2(0, -1);
  const vec3 ahead(heading.x, 0, heading.y), right(-heading.y, 0, heading.x);
  // The picture spans more directions the further the view tilts.
  const float halfWidth = 0.55f * float(view.size.x) / view.focal / std::max(level, 0.5f);
  const vec3 column = 0.5f * float(columns) * (right / halfWidth + ahead);
  const glm::mat3 uprightFromWorld = glm::transpose(glm::mat3(column, vec3(0, 16 * view.focal, 0), ahead));

  const mat4 rows = glm::transpose(view.clipFromWorld());
  const glm::mat3 worldFromClip = glm::inverse(glm::transpose(glm::mat3(vec3(rows[0]), vec3(rows[1]), vec3(rows[3]))));
  const glm::mat3 both = uprightFromWorld * worldFromClip;
  return {vec4(both[0], 0), vec4(both[1], 0), vec4(0), vec4(both[2], 0)};
}

}  // namespace

Sieve::Sieve(gpu::Device& device)
    : device_(device),
      raised_(device.createBuffer("terrain skyline", sizeof(uint32_t) * kMostColumns * wgsl::kSkylineRows)),
      extended_(device.createBuffer("terrain skyline", raised_.size)),
      arguments_(device.createBuffer("terrain draw", kEmptyDraw, WGPUBufferUsage_Storage | WGPUBufferUsage_Indirect)) {}

void Sieve::prepare(gpu::Frame& frame, uint32_t patches, size_t patchRoom, bool hides) {
  if (const size_t bytes = patchRoom * kMostIndices * sizeof(uint32_t); bytes != indices_.size) {
    indices_ = device_.createBuffer("terrain indices", bytes, WGPUBufferUsage_Storage | WGPUBufferUsage_Index);
    strips_ = device_.createBuffer("terrain strips", patchRoom * wgsl::kPatchCells * sizeof(uint32_t));
    tallies_ = device_.createBuffer("terrain tallies", (wgsl::kMostBatches + patchRoom) * sizeof(uint32_t));
  }
  patches_ = patches;
  // A small mesh has wide cells, and little to gain.
  columns_ = hides ? std::min({divideRoundingUp(frame.view.size.x, 2U), 2 * patches, kMostColumns}) : 0;
  uniform_ = frame.commands.uniform(wgsl::Sieve{uprightFromClip(frame.view, columns_), columns_});
  frame.commands.clear(tallies_);
}

void Sieve::sift(gpu::ComputePass& pass, gpu::Scope& scope) const {
  scope.set("sieve", uniform_).set("raisedSkyline", raised_).set("takenSkyline", raised_);
  scope.set("extendedSkyline", extended_).set("skyline", extended_);
  scope.set("keptIndices", indices_).set("keptCount", arguments_);
  scope.set("siftedStrips", strips_).set("keptStrips", strips_).set("tallying", tallies_).set("tallies", tallies_);
  const uint32_t strips = divideRoundingUp(patches_ * wgsl::kPatchCells, kSieveGroup);
  pass.dispatch({kSieveShader, "raiseSkyline"}, scope, divideRoundingUp(patches_ * wgsl::kSkylineLines, kSieveGroup));
  pass.dispatch({kSieveShader, "extendSkyline"}, scope, columns_ / kSieveGroup + 1);
  pass.dispatch({kSieveShader, "siftStrips"}, scope, strips);
  pass.dispatch({kSieveShader, "listTriangles"}, scope, strips);
}

void Sieve::draw(gpu::RenderPass& pass) const {
  pass.setIndices(indices_, WGPUIndexFormat_Uint32);
  pass.drawIndexedIndirect(arguments_);
}

}  // namespace farfield::terrain

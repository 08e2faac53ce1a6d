#include "solids/solids.h"

#include "solids/masonry.h"
#include "solids/masonry.layout.h"
#include "solids/obstacles.h"

namespace farfield::solids {
namespace {

/// A frame makes meshes until it has done so many solids.
constexpr size_t kSolidsPerFrame = 32;
constexpr double kFinestTolerance = 1.0 / 64;

/// Whether a box about a drawn position lies wholly beside a projection.
bool isOutside(const mat4& clipFromWorld, vec3 middle, vec3 half) {
  const mat4 rows = glm::transpose(clipFromWorld);
  for (int side = 0; side < 4; ++side) {
    const vec4 plane = rows[3] + rows[side / 2] * (side % 2 == 0 ? 1.0f : -1.0f);
    if (glm::dot(plane, vec4(middle, 1)) + glm::dot(glm::abs(vec3(plane)), half) < 0) return true;
  }
  return false;
}

}  // namespace

void Solids::update(gpu::Frame& frame) {
  settled_ = true;
  if (!active()) return;
  const View& view = frame.view;
  const double above = std::max(view.eye.y - site_.manifest().heightRange().y, 0.0);
  const auto shows = [&](const Region& region, float bulk) {
    const dvec2 away = glm::clamp(xz(view.eye), region.low, region.high) - xz(view.eye);
    return glm::length(dvec3(away, above)) * view.pixelError < bulk * view.focal;
  };
  const auto take = [&](uint64_t code, const std::shared_ptr<const world::SolidList>& solids) {
    Tile& tile = tiles_[code];
    tile.wanted = true;
    if (tile.solids == solids) return;
    dvec3 low(INFINITY), high(-INFINITY);
    for (const world::Solid& solid : *solids) {
      low = glm::min(low, solid.position - double(solid.radius));
      high = glm::max(high, solid.position + double(solid.radius));
    }
    tile = {.solids = solids, .middle = (low + high) / 2.0, .half = (high - low) / 2.0, .wanted = true};
  };
  for (auto& entry : tiles_) entry.second.wanted = false;
  // One that has only left the site's cache is still right.
  if (forEachSolidList(world::EditGrid(site_.manifest().terrain.heights), site_, shows, take))
    std::erase_if(tiles_, [](const auto& entry) { return !entry.second.wanted; });
  size_t work = 0;
  for (auto& entry : tiles_) refine(frame, entry.second, work);
}

void Solids::refine(gpu::Frame& frame, Tile& tile, size_t& work) {
  const View& view = frame.view;
  const double distance = glm::length(glm::max(glm::abs(view.eye - tile.middle) - tile.half, 0.0));
  double tolerance = kFinestTolerance;
  while (4 * tolerance * view.focal < distance * view.pixelError) tolerance *= 4;
  if (tolerance == tile.tolerance) return;
  if (work >= kSolidsPerFrame && !frame.immediate) {
    settled_ = false;
    return;
  }
  work += tile.solids->size();
  tile.tolerance = tolerance;
  tile.masonry.reset();
  const world::Model mesh = masonryOf(*tile.solids, tile.middle, tolerance, site_.manifest().layers);
  if (!mesh.indices.empty()) tile.masonry.emplace(device_, mesh);
}

uint64_t Solids::drawMasonry(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Program& program,
                             const gpu::Scope& scope, const mat4& clipFromWorld) {
  uint64_t triangles = 0;
  for (const auto& [code, tile] : tiles_) {
    if (!tile.masonry || isOutside(clipFromWorld, frame.view.drawnPosition(tile.middle), tile.half)) continue;
    gpu::Scope own{&scope};
    own.add(tile.masonry->scopeOf(0));
    own.set("masonry", frame.commands.uniform(wgsl::MasonryBatch{clipFromWorld, tile.middle - frame.view.eye}));
    if (!frame.immediate && !pass.prepare(program, own)) {
      settled_ = false;
      break;
    }
    const uint32_t indices = tile.masonry->lods().front().parts.front().indexCount;
    pass.use(program, own);
    pass.setIndices(tile.masonry->indices(), WGPUIndexFormat_Uint32);
    pass.drawIndexed(indices);
    triangles += indices / 3;
  }
  return triangles;
}

lighting::Caster Solids::caster(gpu::Frame& frame) {
  return [&](const lighting::ShadowView& shadow) {
    return [&, clipFromWorld = shadow.clipFromWorld](gpu::RenderPass& pass) {
      // The maps are read a few texels to each side, where a wall that the sun grazes would shade itself.
      drawMasonry(frame, pass,
                  {.file = "solids/masonry.wgsl", .vertex = "shadow", .fragment = "", .depthBiasSlope = -2.5f},
                  frame.scope, clipFromWorld);
    };
  };
}

void Solids::draw(gpu::Frame& frame, gpu::RenderPass& pass, const gpu::Scope& scope) {
  frame.counts.meshTriangles +=
      drawMasonry(frame, pass, {.file = "solids/masonry.wgsl"}, scope, frame.view.clipFromWorld());
}

}  // namespace farfield::solids

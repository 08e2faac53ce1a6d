#include "caves/light_cubes.h"

#include <algorithm>

namespace farfield::caves {
namespace {

constexpr uint64_t kCubeBytes = sizeof(float) * 6 * wgsl::kCubeSide * wgsl::kCubeSide;

}  // namespace

void LightCubes::begin(gpu::Frame& frame, std::span<const Mesh> meshes) {
  meshes_ = meshes;
  ++frames_;
  drawsLeft_ = frame.immediate ? int(kCount) : 1;
  settled_ = true;
  const uint64_t bytes = meshes.empty() ? sizeof(float) : kCount * kCubeBytes;
  if (buffer_.size >= bytes) return;
  buffer_ = frame.commands.device().createBuffer("light cubes", bytes);
  face_ = frame.commands.device().createTexture({.label = "light cube",
                                                 .format = WGPUTextureFormat_Depth16Unorm,
                                                 .size = uvec2(wgsl::kCubeSide),
                                                 .usage = WGPUTextureUsage_RenderAttachment});
}

bool LightCubes::draw(gpu::Frame& frame, uint32_t number, dvec3 position, float reach) {
  const gpu::Program program{.file = kWallShader,
                             .vertex = "cubeVertex",
                             .fragment = "cubeFragment",
                             .depthCompare = WGPUCompareFunction_Always,
                             .depthWrite = false};
  gpu::Scope scope;
  scope.set("drawnCubes", buffer_);
  frame.commands.clear(buffer_.slice(number * kCubeBytes, kCubeBytes));
  auto pass = frame.commands.render("light cubes", {.depth = face_, .clearDepth = 0});
  if (!meshes_.front().prepare(frame, pass, program, scope)) return false;
  for (const Mesh& mesh : meshes_) {
    if (mesh.distanceTo(position) > reach) continue;
    wgsl::WallBatch batch = mesh.batchFrom(position, mat4(1));
    batch.cube = number;
    mesh.use(frame, pass, program, scope, batch);
    pass.drawIndexed(uint32_t(mesh.volume->triangles.size()), 6);
  }
  return true;
}

float LightCubes::cubeOf(gpu::Frame& frame, dvec3 position, float reach) {
  // While tiles arrive or a brush moves, a cube is left as it is for so many frames.
  constexpr uint64_t kRest = 8;
  uint64_t sum = 0;
  for (const Mesh& mesh : meshes_) sum += mesh.distanceTo(position) > reach ? 0 : mesh.corners.id * mesh.corners.id + 1;
  if (sum == 0) return -1;
  auto cube = std::ranges::find(cubes_, position, &Cube::position);
  bool held = cube != cubes_.end();
  if (!held) cube = std::ranges::min_element(cubes_, {}, &Cube::used);
  const auto number = uint32_t(cube - cubes_.begin());
  if (!held || cube->sum != sum) {
    const bool due = !held || frame.immediate || frames_ > cube->drawn + kRest;
    if (due && drawsLeft_-- > 0 && draw(frame, number, position, reach)) {
      *cube = {position, sum, frames_};
      held = true;
    }
    // The picture changes with it.
    settled_ &= frame.immediate;
  }
  if (!held) return -1;
  cube->used = frames_;
  return float(number);
}

}  // namespace farfield::caves

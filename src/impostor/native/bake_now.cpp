#include "impostor/native/bake_now.h"

#include "gpu/native/headless.h"
#include "impostor/bake/occlusion.h"

namespace farfield::impostor {

Result<Baked> bakeNow(gpu::Device& device, world::Model& model, const BakeOptions& options) {
  // They fill the largest storage buffer that every device binds.
  constexpr size_t kMaxVertices = 4'700'000;
  if (model.vertices.size() > kMaxVertices) {
    return fail("it has ", model.vertices.size(), " vertices, and an impostor can be baked from ", kMaxVertices,
                " at most. Export a simpler level of detail");
  }
  const GpuModel onGpu(device, model, kWholeImages);
  FF_CHECK(onGpu.status());
  const auto baked = std::make_shared<Result<Baked>>(fail("the GPU did not finish baking"));
  bake(device, model, onGpu, options, [baked](Result<Baked> result) { *baked = std::move(result); });
  FF_TRY(const Bytes vertices, gpu::readNow(device, onGpu.vertices()));
  copyOcclusion(vertices, model.vertices);
  return std::move(*baked);
}

}  // namespace farfield::impostor

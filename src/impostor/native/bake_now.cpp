#include "impostor/native/bake_now.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "core/native/webp.h"
#include "gpu/native/headless.h"
#include "impostor/bake/occlusion.h"

namespace farfield::impostor {
namespace {

void onAllCores(int count, const std::function<void(int)>& job) {
  // The jobs are too short for more threads to repay their start.
  constexpr int kMostThreads = 12;
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int i = next++; i < count; i = next++) job(i);
  };
  std::vector<std::future<void>> helpers;
  const int threads = std::min({int(std::thread::hardware_concurrency()), count, kMostThreads});
  for (int i = 1; i < threads; ++i) helpers.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

Result<GpuModel> uploadWhole(gpu::Device& device, const world::Model& model) {
  std::vector<Result<Image>> decoded(model.images.size(), Image());
  onAllCores(int(decoded.size()), [&](int i) { decoded[size_t(i)] = decodeWebp(model.images[size_t(i)]); });
  std::vector<Image> images;
  for (Result<Image>& image : decoded) {
    FF_TRY(images.emplace_back(), std::move(image));
  }
  return GpuModel(device, model, images);
}

}  // namespace

Result<Baked> bakeNow(gpu::Device& device, world::Model& model, const BakeOptions& options) {
  // They fill the largest storage buffer that every device binds.
  constexpr size_t kMaxVertices = 4'700'000;
  if (model.vertices.size() > kMaxVertices) {
    return fail("it has ", model.vertices.size(), " vertices, and an impostor can be baked from ", kMaxVertices,
                " at most. Export a simpler level of detail");
  }
  FF_TRY(const GpuModel onGpu, uploadWhole(device, model));
  const auto baked = std::make_shared<Result<Baked>>(fail("the GPU did not finish baking"));
  bake(device, model, onGpu, options, [baked](Result<Baked> result) { *baked = std::move(result); }, onAllCores);
  FF_TRY(const Bytes vertices, gpu::readNow(device, onGpu.vertices()));
  copyOcclusion(vertices, model.vertices);
  return std::move(*baked);
}

}  // namespace farfield::impostor

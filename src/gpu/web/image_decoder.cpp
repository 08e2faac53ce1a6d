#include "gpu/image_decoder.h"

#include <emscripten.h>

namespace farfield::gpu {
namespace {

struct ImageJob {
  Device& device;
  std::weak_ptr<void> owner;
  std::function<void(Result<Texture>)> done;
};

// clang-format off
EM_JS_DEPS(farfieldImages, "$WebGPU");

EM_JS(void, startDecoding, (void* job, const uint8_t* file, size_t bytes), {
  const blob = new Blob([HEAPU8.subarray(file, file + bytes)]);
  createImageBitmap(blob, {premultiplyAlpha: 'none', colorSpaceConversion: 'none'}).then((bitmap) => {
    Module.decodedImage = bitmap;
    _farfieldImageDecoded(job, bitmap.width, bitmap.height);
    bitmap.close();
  }, () => _farfieldImageDecoded(job, 0, 0));
});

EM_JS(void, copyDecodedImage, (WGPUQueue queue, WGPUTexture texture), {
  const source = Module.decodedImage;
  WebGPU.mgrQueue.get(queue).copyExternalImageToTexture(
      {source}, {texture: WebGPU.mgrTexture.get(texture)}, [source.width, source.height]);
});
// clang-format on

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void farfieldImageDecoded(void* pending, uint32_t width, uint32_t height) {
  const std::unique_ptr<ImageJob> job(static_cast<ImageJob*>(pending));
  if (job->owner.expired()) return;
  if (width == 0) return job->done(fail("the browser cannot decode this image"));
  const Texture texture = job->device.createTexture(
      {.label = "decoded image", .size = {width, height}, .usage = WGPUTextureUsage_RenderAttachment});
  copyDecodedImage(job->device.queue(), texture.handle.get());
  job->done(texture);
}

void decodeImage(Device& device, std::span<const uint8_t> file, const std::weak_ptr<void>& owner,
                 const std::function<void(Result<Texture>)>& done) {
  startDecoding(new ImageJob{device, owner, done}, file.data(), file.size());
}

}  // namespace farfield::gpu

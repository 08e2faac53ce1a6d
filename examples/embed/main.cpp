// embed SITE PICTURE.ppm: draws a world's start view with a WebGPU device and a texture of our own.
#include <fstream>
#include <iostream>

#include <farfield/renderer.h>
#include <wgpu.h>

constexpr uint32_t kWidth = 640, kHeight = 360, kBytes = 4 * kWidth * kHeight;

int fail(const std::string& message) {
  std::cerr << message << '\n';
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 3) return fail("usage: embed SITE PICTURE.ppm");
  const auto world = farfield::World::openFolder(argv[1]);
  if (!world) return fail(world.error().message);

  static WGPUAdapter adapter;
  static WGPUDevice device;
  wgpuInstanceRequestAdapter(wgpuCreateInstance(nullptr), nullptr,
                             {.callback = [](auto, auto found, auto...) { adapter = found; }});
  if (adapter)
    wgpuAdapterRequestDevice(adapter, nullptr, {.callback = [](auto, auto made, auto...) { device = made; }});
  if (!device) return fail("no GPU was found");
  const WGPUTextureDescriptor picture{.usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
                                      .dimension = WGPUTextureDimension_2D,
                                      .size = {kWidth, kHeight, 1},
                                      .format = WGPUTextureFormat_RGBA8Unorm,
                                      .mipLevelCount = 1,
                                      .sampleCount = 1};
  const WGPUTexelCopyTextureInfo from{.texture = wgpuDeviceCreateTexture(device, &picture)};

  farfield::Renderer renderer(device, *world);
  while (renderer.readiness() != farfield::Readiness::Final) {
    const auto drawn = renderer.draw((*world)->info().start, {.color = from.texture}, {.still = true});
    if (!drawn) return fail(drawn.error().message);
    if (const auto errors = (*world)->takeErrors(); !errors.empty()) return fail(errors[0].message);
    wgpuDevicePoll(device, true, nullptr);
  }

  const WGPUBufferDescriptor staging{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, .size = kBytes};
  const WGPUTexelCopyBufferInfo to{{0, 4 * kWidth, kHeight}, wgpuDeviceCreateBuffer(device, &staging)};
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, nullptr);
  wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &picture.size);
  WGPUCommandBuffer copy = wgpuCommandEncoderFinish(encoder, nullptr);
  wgpuQueueSubmit(wgpuDeviceGetQueue(device), 1, &copy);
  wgpuBufferMapAsync(to.buffer, WGPUMapMode_Read, 0, kBytes, {.callback = [](auto...) {}});
  wgpuDevicePoll(device, true, nullptr);
  const auto* pixels = static_cast<const char*>(wgpuBufferGetConstMappedRange(to.buffer, 0, kBytes));
  std::ofstream file(argv[2], std::ios::binary);
  file << "P6 " << kWidth << ' ' << kHeight << " 255\n";
  for (uint32_t at = 0; at < kBytes; at += 4) file.write(pixels + at, 3);
}

#pragma once

#include "core/image.h"
#include "gpu/commands.h"

namespace farfield::gpu {

/// A device of our own, at WebGPU's default limits, with timestamp queries and compressed textures where they are
/// offered.
struct NativeDevice {
  Handle<WGPUInstance> instance;
  Handle<WGPUAdapter> adapter;
  std::string adapterName;
  bool software = false;
  /// Validation errors and a lost device end up in its status.
  std::shared_ptr<Device> device;
};

/// Whether a device gets compressed textures. By default a software driver does not, since it reads them slowly, unless
/// FARFIELD_COMPRESSION in the environment is `on`; `off` takes them from a GPU too.
enum class Compression { Default, On, Off };

/// Opens a real GPU, or else the lavapipe driver that is installed beside wgpu-native, and never another software
/// driver. FARFIELD_ADAPTER=software in the environment asks for that lavapipe.
Result<NativeDevice> openDevice(Compression compression = Compression::Default);

/// These two wait for the GPU.
Result<Bytes> readNow(Device& device, const Buffer& buffer);
Result<Bytes> readNow(Device& device, const Texture& texture, const TextureRegion& region = {});

/// `Pixel` has the size of the texture's texel.
template <class Pixel = Rgba>
Result<Raster<Pixel>> readRaster(Device& device, const Texture& texture, const TextureRegion& region = {}) {
  FF_TRY(const Bytes bytes, readNow(device, texture, region));
  Raster<Pixel> raster;
  raster.size = regionSize(texture, region);
  raster.pixels = valuesOf<Pixel>(bytes);
  return raster;
}

}  // namespace farfield::gpu

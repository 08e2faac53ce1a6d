// The device of a worker, with the waiting that the bake of an impostor expects.
#include "gpu/native/headless.h"

#include "import/web/host.h"

namespace farfield::gpu {

/// The page chooses its features.
Result<NativeDevice> openDevice(Compression /*compression*/) {
  FF_TRY(const import::HostValue handle, import::askHost("openDevice"));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a handle is an index into a table of the page's.
  const auto device = reinterpret_cast<WGPUDevice>(handle.get<uintptr_t>());
  return NativeDevice{.device = std::make_shared<Device>(borrow(device))};
}

Result<Bytes> readNow(Device& device, const Buffer& buffer) {
  const auto result = std::make_shared<std::optional<Result<Bytes>>>();
  Commands(device).read(buffer, [result](Result<Bytes> bytes) { *result = std::move(bytes); });
  while (!*result) {
    FF_CHECK(device.status());
    FF_CHECK(import::askHost("finishGpuWork"));
  }
  return std::move(**result);
}

}  // namespace farfield::gpu

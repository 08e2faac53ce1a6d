#include "gpu/native/headless.h"

#include <algorithm>
#include <cstdlib>

#include "core/native/platform.h"

namespace farfield::gpu {
namespace {

std::string textOf(WGPUStringView text) { return text.data ? std::string(text.data, text.length) : ""; }

void offerBundledSoftwareDriver() {
  const auto libraries = binaryOf(reinterpret_cast<const void*>(&wgpuCreateInstance)).parent_path();
  std::error_code absent;
  for (const auto& driver : std::filesystem::directory_iterator(libraries / "../share/vulkan/icd.d", absent)) {
    if (driver.path().filename().string().starts_with("lvp_"))
      setDefaultVariable("VK_ADD_DRIVER_FILES", driver.path().string());
  }
  // Mesa's device-select layer complains on a machine with no desktop session.
  setDefaultVariable("NODEVICE_SELECT", "1");
}

Handle<WGPUAdapter> requestAdapter(WGPUInstance instance, bool software) {
  WGPUAdapter adapter = nullptr;
  const WGPURequestAdapterOptions options{.powerPreference = WGPUPowerPreference_HighPerformance,
                                          .forceFallbackAdapter = software};
  const auto callback = [](WGPURequestAdapterStatus, WGPUAdapter found, WGPUStringView, void* to, void*) {
    *static_cast<WGPUAdapter*>(to) = found;
  };
  wgpuInstanceRequestAdapter(instance, &options, {.callback = callback, .userdata1 = static_cast<void*>(&adapter)});
  return own(adapter, wgpuAdapterRelease);
}

std::shared_ptr<Device> requestDevice(WGPUAdapter adapter) {
  // The callbacks need an address before there is a Device, and for as long as the WGPUDevice lives.
  const auto reportTo = std::make_shared<std::weak_ptr<Device>>();
  static constexpr auto kReport = [](const WGPUDevice*, auto, WGPUStringView message, void* to, void*) {
    if (const auto device = static_cast<std::weak_ptr<Device>*>(to)->lock())
      device->report(fail("WebGPU: ", textOf(message)));
  };
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  const WGPUDeviceDescriptor descriptor{
      .requiredFeatureCount = wgpuAdapterHasFeature(adapter, timestamps) ? 1U : 0U,
      .requiredFeatures = &timestamps,
      .deviceLostCallbackInfo = {.callback = kReport, .userdata1 = reportTo.get()},
      .uncapturedErrorCallbackInfo = {.callback = kReport, .userdata1 = reportTo.get()}};
  WGPUDevice raw = nullptr;
  const auto callback = [](WGPURequestDeviceStatus, WGPUDevice made, WGPUStringView, void* to, void*) {
    *static_cast<WGPUDevice*>(to) = made;
  };
  wgpuAdapterRequestDevice(adapter, &descriptor, {.callback = callback, .userdata1 = static_cast<void*>(&raw)});
  if (!raw) return nullptr;
  auto device = std::make_shared<Device>(Handle<WGPUDevice>(raw, [reportTo](WGPUDevice d) { wgpuDeviceRelease(d); }));
  *reportTo = device;
  return device;
}

template <class... What>
Result<Bytes> readAndWait(Device& device, const What&... what) {
  Result<Bytes> result = fail("the GPU did not answer");
  Commands(device).read(what..., [&](Result<Bytes> bytes) { result = std::move(bytes); });
  device.wait();
  return result;
}

}  // namespace

Result<NativeDevice> openDevice() {
  offerBundledSoftwareDriver();
  WGPUInstanceExtras extras{.chain = {.sType = WGPUSType(WGPUSType_InstanceExtras)},
                            .backends = WGPUInstanceBackend_Primary};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  NativeDevice native{.instance = own(wgpuCreateInstance(&descriptor), wgpuInstanceRelease)};

  const char* wanted = std::getenv("FARFIELD_ADAPTER");
  native.adapter = requestAdapter(native.instance.get(), wanted && std::string_view(wanted) == "software");
  if (!native.adapter) return fail("no GPU and no software driver was found. Install a Vulkan driver, such as Mesa's.");
  WGPUAdapterInfo info{};
  wgpuAdapterGetInfo(native.adapter.get(), &info);
  native.adapterName = textOf(info.device);
  native.software = info.adapterType == WGPUAdapterType_CPU;
  wgpuAdapterInfoFreeMembers(info);

  native.device = requestDevice(native.adapter.get());
  if (!native.device) return fail(native.adapterName, " does not meet WebGPU's limits. Set FARFIELD_ADAPTER=software.");
  return native;
}

Result<Bytes> readNow(Device& device, const Buffer& buffer) { return readAndWait(device, buffer); }

Result<Bytes> readNow(Device& device, const Texture& texture, const TextureRegion& region) {
  return readAndWait(device, texture, region);
}

}  // namespace farfield::gpu

#include "gpu/native/headless.h"

#include <map>
#include <mutex>

#include "core/native/platform.h"

namespace farfield::gpu {
namespace {

std::string textOf(WGPUStringView text) { return text.data ? std::string(text.data, text.length) : ""; }

/// The Vulkan loader takes its choice of drivers from the environment alone. This sets a variable for its lifetime.
class LoaderVariable {
 public:
  LoaderVariable(const char* name, const std::string& value) : name_(name), earlier_(variableNamed(name)) {
    setVariable(name, value);
  }
  LoaderVariable(const LoaderVariable&) = delete;
  LoaderVariable& operator=(const LoaderVariable&) = delete;
  ~LoaderVariable() { setVariable(name_, earlier_); }

 private:
  const char* name_;
  std::string earlier_;
};

std::shared_ptr<Device> requestDevice(WGPUAdapter adapter, bool compressed) {
  // The callbacks need an address before there is a Device, and for as long as the WGPUDevice lives.
  const auto reportTo = std::make_shared<std::weak_ptr<Device>>();
  static constexpr auto kReport = [](const WGPUDevice*, auto, WGPUStringView message, void* to, void*) {
    if (const auto device = static_cast<std::weak_ptr<Device>*>(to)->lock())
      device->report(fail("WebGPU: ", textOf(message)));
  };
  std::vector<WGPUFeatureName> features{WGPUFeatureName_TimestampQuery};
  if (compressed)
    features.insert(features.end(), {WGPUFeatureName_TextureCompressionBC, WGPUFeatureName_TextureCompressionASTC});
  std::erase_if(features, [&](WGPUFeatureName feature) { return !wgpuAdapterHasFeature(adapter, feature); });
  const WGPUDeviceDescriptor descriptor{
      .requiredFeatureCount = features.size(),
      .requiredFeatures = features.data(),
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

/// The first adapter of one of these types that gives a device. Earlier types are preferred.
Result<NativeDevice> openAdapter(WGPUInstanceBackend backends, std::initializer_list<WGPUAdapterType> types,
                                 bool compressed) {
  WGPUInstanceExtras extras{.chain = {.sType = WGPUSType(WGPUSType_InstanceExtras)}, .backends = backends};
  const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
  const auto instance = own(wgpuCreateInstance(&descriptor), wgpuInstanceRelease);
  std::vector<WGPUAdapter> listed(wgpuInstanceEnumerateAdapters(instance.get(), nullptr, nullptr));
  if (!listed.empty()) wgpuInstanceEnumerateAdapters(instance.get(), nullptr, listed.data());

  std::multimap<WGPUAdapterType, NativeDevice> found;
  for (WGPUAdapter adapter : listed) {
    WGPUAdapterInfo info{};
    wgpuAdapterGetInfo(adapter, &info);
    found.emplace(info.adapterType, NativeDevice{instance, own(adapter, wgpuAdapterRelease), textOf(info.device),
                                                 info.adapterType == WGPUAdapterType_CPU});
    wgpuAdapterInfoFreeMembers(info);
  }
  for (const WGPUAdapterType wanted : types) {
    for (auto& [type, native] : found) {
      if (type == wanted) native.device = requestDevice(native.adapter.get(), compressed);
      if (native.device) return native;
    }
  }
  return fail("there is no GPU that meets WebGPU's limits, and the software driver that comes with Farfield does not ",
              "start. Install your GPU's Vulkan driver, or install Farfield again.");
}

Result<NativeDevice> openGpu(bool compressed) {
  // The system's software drivers are not even loaded: some releases of lavapipe crash in these shaders.
  const LoaderVariable hidden("VK_LOADER_DRIVERS_DISABLE",
                              concat("*lvp*,*swiftshader*,", variableNamed("VK_LOADER_DRIVERS_DISABLE")));
  return openAdapter(WGPUInstanceBackend_Primary,
                     {WGPUAdapterType_DiscreteGPU, WGPUAdapterType_IntegratedGPU, WGPUAdapterType_Unknown}, compressed);
}

Result<NativeDevice> openBundledDriver(bool compressed) {
  const auto libraries = binaryOf(reinterpret_cast<const void*>(&wgpuCreateInstance)).parent_path();
  std::error_code absent;
  for (const auto& driver : std::filesystem::directory_iterator(libraries / "../share/vulkan/icd.d", absent)) {
    if (!driver.path().filename().string().starts_with("lvp_")) continue;
    const LoaderVariable only("VK_DRIVER_FILES", driver.path().string());
    const LoaderVariable selected("VK_LOADER_DRIVERS_SELECT", "lvp_*");
    return openAdapter(WGPUInstanceBackend_Vulkan, {WGPUAdapterType_CPU}, compressed);
  }
  return fail("there is no GPU to draw with, and this installation has no software driver. Install your GPU's driver.");
}

template <class... What>
Result<Bytes> readAndWait(Device& device, const What&... what) {
  Result<Bytes> result = fail("the GPU did not answer");
  Commands(device).read(what..., [&](Result<Bytes> bytes) { result = std::move(bytes); });
  device.wait();
  return result;
}

}  // namespace

Result<NativeDevice> openDevice(Compression compression) {
  static std::mutex environment;
  const std::scoped_lock lock(environment);
  // Mesa's device-select layer complains on a machine with no desktop session.
  setDefaultVariable("NODEVICE_SELECT", "1");
  if (const std::string asked = variableNamed("FARFIELD_COMPRESSION"); compression == Compression::Default) {
    if (asked == "on") compression = Compression::On;
    if (asked == "off") compression = Compression::Off;
  }
  if (variableNamed("FARFIELD_ADAPTER") != "software") {
    if (Result<NativeDevice> native = openGpu(compression != Compression::Off)) return native;
  }
  return openBundledDriver(compression == Compression::On);
}

Result<Bytes> readNow(Device& device, const Buffer& buffer) { return readAndWait(device, buffer); }

Result<Bytes> readNow(Device& device, const Texture& texture, const TextureRegion& region) {
  return readAndWait(device, texture, region);
}

}  // namespace farfield::gpu

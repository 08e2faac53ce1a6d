#include "support/gpu_test.h"

namespace farfield::test {
namespace {

// Never destroyed: at exit the driver may be unloaded first.
std::array<gpu::NativeDevice, 3>& sharedDevices() {
  static auto* const kShared = new std::array<gpu::NativeDevice, 3>();
  return *kShared;
}

}  // namespace

gpu::Device& GpuTest::device(gpu::Compression compression) {
  gpu::NativeDevice& shared = sharedDevices()[size_t(compression)];
  if (!shared.device) shared = must(gpu::openDevice(compression));
  return *shared.device;
}

void GpuTest::TearDown() {
  testsCompression = gpu::Compression::Default;
  for (gpu::NativeDevice& shared : sharedDevices()) {
    if (!shared.device) continue;
    shared.device->wait();
    const Status status = shared.device->status();
    EXPECT_EQ(errorOf(status), "no error");
    if (!status) new gpu::NativeDevice(std::exchange(shared, {}));  // The next test gets a sound one.
  }
}

Bytes GpuTest::evaluateBuffer(const std::string& source, const std::string& inType, const std::string& outType,
                              const gpu::Buffer& inputs, size_t count, size_t outputBytes, const gpu::Scope* scope) {
  const std::string shader = concat(source, "\nvar<storage> testInputs: array<", inType,
                                    ">;\nvar<storage, read_write> testOutputs: array<", outType, ">;\n", R"(
    @compute @workgroup_size(64) fn evaluateAll(@builtin(global_invocation_id) id: vec3u) {
      if id.x < arrayLength(&testOutputs) { testOutputs[id.x] = evaluate(testInputs[id.x]); }
    })");
  const std::string name = concat("test-", std::hash<std::string>()(shader), ".wgsl");
  device().pipelines().addFile(name, shader);
  const gpu::Buffer outputs = device().createBuffer("outputs", count * outputBytes);
  gpu::Scope all = scope ? gpu::Scope{scope} : gpu::Scope();
  gpu::Commands(device()).compute("test").dispatch({name, "evaluateAll"},
                                                   all.set("testInputs", inputs).set("testOutputs", outputs),
                                                   uint32_t(divideRoundingUp<size_t>(count, 64)));
  return must(gpu::readNow(device(), outputs));
}

}  // namespace farfield::test

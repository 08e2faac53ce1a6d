#include "core/hash.h"
#include "core/native/webp.h"
#include "gpu/frame.h"
#include "gpu/image_decoder.h"
#include "support/gpu_test.h"

namespace farfield::test {
namespace {

using CommandsTest = GpuTest;

TEST_F(CommandsTest, NoiseInShadersMatchesTheCpu) {
  std::vector<vec2> points;
  for (int i = -2000; i < 2000; ++i) points.emplace_back(float(i) * 0.25f, float(i) * -0.37f);
  const auto noise =
      evaluate<float>("#include \"core/hash.wgsl\"\nfn evaluate(p: vec2f) -> f32 { return valueNoise(p, 7u); }",
                      "vec2f", "f32", points);
  for (size_t i = 0; i < points.size(); ++i) ASSERT_NEAR(noise[i], valueNoise(points[i], 7), 1e-5);
}

TEST_F(CommandsTest, ShadersSeeTheViewsRaysAndPassesAreTimed) {
  device().pipelines().addFile("rays.wgsl", R"(
    #include "gpu/fullscreen.wgsl"
    #include "gpu/view.wgsl"
    @fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
      return vec4f(pixelRay(at.xy), f32(view.noiseSeed));
    })");
  const View view = View::of({.at = {1, -1, -2}}, {21, 9});
  const gpu::Texture target = device().createTexture(
      {.format = WGPUTextureFormat_RGBA32Float, .size = view.size, .usage = WGPUTextureUsage_RenderAttachment});
  std::vector<gpu::PassTime> times;
  {
    gpu::Commands commands(device(), [&](std::vector<gpu::PassTime> measured) { times = std::move(measured); });
    const gpu::Frame frame(commands, view, 0, 5);
    auto pass = commands.render("rays", {.colors = {target}, .clearColor = vec4(0)});
    pass.use({.file = "rays.wgsl", .vertex = "fullscreen"}, frame.scope);
    pass.draw(3);
  }
  const auto rays = must(gpu::readRaster<vec4>(device(), target));
  EXPECT_LT(glm::distance(rays.at(17, 6), vec4(view.ray({17.5f, 6.5f}), 5)), 1e-5);
  ASSERT_EQ(times.size(), 1);
  EXPECT_EQ(times[0].name, "rays");
}

TEST_F(CommandsTest, ADecodedImageKeepsColourUnderZeroAlphaAndIsFreedWithItsLastCopy) {
  const Image image({5, 3}, Rgba(10, 200, 30, 0));
  const uint64_t before = device().allocatedBytes();
  gpu::Texture texture;
  gpu::decodeImage(device(), must(encodeWebp(image)), {},
                   [&](Result<gpu::Texture> t) { texture = must(std::move(t)); });
  EXPECT_EQ(must(gpu::readRaster(device(), texture)).pixels, image.pixels);
  EXPECT_EQ(device().allocatedBytes(), before + 60);
  texture = {};
  EXPECT_EQ(device().allocatedBytes(), before);
}

TEST(Device, AFaultyShaderIsAnErrorAndNotAnAbort) {
  const auto native = must(gpu::openDevice());
  native.device->pipelines().addFile("faulty.wgsl", "@compute @workgroup_size(1) fn main() { let x: u32 = 1.5; }");
  gpu::Commands(*native.device).compute("faulty").dispatch({"faulty.wgsl", "main"}, gpu::Scope(), 1);
  EXPECT_THAT(errorOf(native.device->status()), testing::HasSubstr("WebGPU"));
}

}  // namespace
}  // namespace farfield::test

#include "renderer/picture/picture.h"

#include <algorithm>
#include <utility>

namespace farfield::renderer {
namespace {

/// A larger picture is scaled up from this many, whose words fit one storage binding at WebGPU's default limit.
constexpr double kMostPixels = 7680 * 4320;

/// Whether a shader that draws into this format should give linear values.
bool takesLinear(WGPUTextureFormat format) {
  return format != WGPUTextureFormat_RGBA8Unorm && format != WGPUTextureFormat_BGRA8Unorm &&
         format != WGPUTextureFormat_RGB10A2Unorm;
}

}  // namespace

Picture::Picture(gpu::Device& device, const PictureSettings& settings)
    : device_(device), settings_(settings), adaptation_(device.createBuffer("adaptation", sizeof(float))) {}

uint32_t Picture::noiseSeed() const { return settings_.antiAliasing ? history_.noiseSeed() : 0; }
void Picture::disturb() { history_.disturb(); }
bool Picture::settled() const {
  return (!settings_.antiAliasing && !adapting_) || history_.settled(settings_.antiAliasing);
}

View Picture::nextView(const Camera& camera, uvec2 outputSize) {
  // The width follows from the height, which sets the field of view, so the shape changes by under a pixel.
  const double most = std::sqrt(kMostPixels / (double(outputSize.x) * outputSize.y));
  const double height = std::max(1.0, std::round(double(outputSize.y) * std::min<double>(settings_.resolution, most)));
  const uvec2 size(std::max(1.0, std::round(height * outputSize.x / std::max(outputSize.y, 1U))), height);
  resize(size, outputSize);
  View view = View::of(camera, size);
  history_.begin(view, size != outputSize);
  if (settings_.antiAliasing) view.jitter = history_.jitter();
  return view;
}

void Picture::resize(uvec2 working, uvec2 output) {
  if (std::exchange(outputSize_, output) != output) history_.forget();
  if (buffers_.depth.size == working) return;
  const auto create = [&](const char* label, WGPUTextureFormat format) {
    return device_.createTexture(
        {.label = label, .format = format, .size = working, .usage = WGPUTextureUsage_RenderAttachment});
  };
  buffers_ = {create("depth", WGPUTextureFormat_Depth32Float), create("surfaces", WGPUTextureFormat_RG32Uint)};
}

const gpu::Texture& Picture::ensure(gpu::Texture& texture, uvec2 size) {
  if (texture.size != size) {
    texture = device_.createTexture({.label = "picture",
                                     .format = WGPUTextureFormat_RGBA16Float,
                                     .size = size,
                                     .usage = WGPUTextureUsage_StorageBinding});
  }
  return texture;
}

void Picture::finish(gpu::Frame& frame, const Output& output) {
  const uvec2 size = frame.view.size;
  const History::Plan plan = history_.finish(frame);
  const bool averaged = settings_.antiAliasing, upscaling = size != outputSize_;
  adapting_ = settings_.adaptation && !frame.scope.defined("PLAIN_SKY");
  // The last compute pass writes the host's picture itself, if it can and if nothing must follow it.
  const bool writable = output.storage && output.color.format == WGPUTextureFormat_RGBA8Unorm;
  const bool direct = writable && (averaged || (!upscaling && !adapting_));

  gpu::Scope scope(&frame.scope);
  scope.set("sceneDepth", buffers_.depth).set("sceneSurfaces", buffers_.surfaces).set("display", output.color);
  scope.set("probe", output.probe).define("PROBE", bool(output.probe));
  scope.define("UPSCALING", upscaling).define("ADAPTING", adapting_).define("RESOLVED", averaged);
  shade(frame, scope, direct && !averaged);
  if (adapting_) {
    scope.set("metering", frame.commands.uniform(plan.metering));
    scope.set("adaptationOut", adaptation_).set("adaptation", adaptation_);
    frame.commands.compute("meter").dispatch({"renderer/picture/meter.wgsl", "meterPicture"}, scope, 1);
  }
  if (averaged) {
    resolve(frame, scope.define("TO_DISPLAY", direct), plan);
  } else {
    // New ones start with no weight, so nothing stale is recalled when averaging is next turned on.
    resolved_ = resolvedBefore_ = {};
  }
  present(frame, scope, output, !direct);
}

void Picture::shade(gpu::Frame& frame, gpu::Scope& scope, bool toDisplay) {
  const uvec2 size = frame.view.size;
  const auto run = [&](const char* label, const gpu::Kernel& kernel, gpu::Texture& result, uvec2 room, bool displayed) {
    scope.define("TO_DISPLAY", displayed);
    if (!displayed) scope.set("radianceOut", ensure(result, room));
    frame.commands.compute(label).dispatchPixels(kernel, scope, size);
    scope.set("radianceIn", result);
  };
  const bool water = scope.defined("WATER");
  // The history that this frame will overwrite is free until then, and large enough to hand over to the water.
  const bool borrows = water && settings_.antiAliasing;
  if (borrows) shaded_ = {};
  run("shade", {"renderer/picture/shade.wgsl", "shadePixel"}, borrows ? resolvedBefore_ : shaded_,
      borrows ? outputSize_ : size, toDisplay && !water);
  if (water) run("water", {"renderer/picture/reflections.wgsl", "reflectPixel"}, reflected_, size, toDisplay);
}

void Picture::resolve(gpu::Frame& frame, gpu::Scope& scope, const History::Plan& plan) {
  std::swap(resolved_, resolvedBefore_);
  scope.set("resolving", frame.commands.uniform(plan.uniform)).define("STILL", plan.still);
  scope.set("history", ensure(resolvedBefore_, outputSize_)).set("radianceOut", ensure(resolved_, outputSize_));
  frame.commands.compute("anti-aliasing")
      .dispatchPixels({"renderer/picture/resolve.wgsl", "resolvePixel"}, scope, outputSize_);
  scope.set("radianceIn", resolved_);
}

void Picture::present(gpu::Frame& frame, gpu::Scope& scope, const Output& output, bool needsColor) {
  const wgsl::PresentUniform uniform{output.depthFromDistance, outputSize_, frame.view.jitter};
  scope.set("presenting", frame.commands.uniform(uniform)).define("LINEAR_TARGET", takesLinear(output.color.format));
  const auto cover = [&](const char* label, const gpu::RenderTargets& targets, std::string_view fragment) {
    auto pass = frame.commands.render(label, targets);
    pass.use({.file = "renderer/picture/present.wgsl",
              .vertex = "fullscreen",
              .fragment = fragment,
              .depthCompare = WGPUCompareFunction_Always},
             scope);
    pass.draw(3);
  };
  if (needsColor) cover("present", {.colors = {output.color}, .clearColor = vec4(0)}, "presentColor");
  if (output.depth) cover("host depth", {.depth = output.depth, .clearDepth = 0}, "presentDepth");
}

}  // namespace farfield::renderer

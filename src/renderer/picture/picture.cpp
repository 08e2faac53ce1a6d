#include "renderer/picture/picture.h"

#include <algorithm>
#include <utility>

namespace farfield::renderer {
namespace {

/// A larger picture is scaled up from this many.
constexpr double kMostPixels = 7680 * 4320;
/// In metres. From here on, swaying trees move by a small part of a pixel in a frame.
constexpr float kNearestCalm = 150;
/// In metres: how far what an edit plants may hang over its edge.
constexpr double kWidestCrown = 20;
constexpr std::string_view kPresentShader = "renderer/picture/present.wgsl";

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
  if (std::exchange(outputSize_, outputSize) != outputSize) history_.forget();
  View view = View::of(camera, size);
  history_.begin(view, size != outputSize);
  if (settings_.antiAliasing) {
    view.jitter = history_.jitter();
    // Finer detail than this would take too many frames to add up.
    view.detail = std::max(float(size.y) / float(outputSize.y), 0.6f);
  }
  return view;
}

void Picture::finish(gpu::Frame& frame, const Layers& layers, const Output& output) {
  const History::Plan plan = history_.finish(frame);
  const bool averaged = settings_.antiAliasing, upscaling = frame.view.size != outputSize_;
  adapting_ = settings_.adaptation && !layers.light.plainSky;
  gpu::Scope display;
  display.set("adaptation", adaptation_)
      .define("ADAPTING", adapting_)
      .define("TONE_MAPPED", output.toneMapped)
      .define("LINEAR_TARGET", takesLinear(output.color.format));
  const wgsl::PresentUniform presenting{output.depthFromDistance, outputSize_, frame.view.jitter};
  gpu::Scope scope{&frame.scope, &layers.ground.scope, &layers.light.scope, &display};
  scope.set("presenting", frame.commands.uniform(presenting)).set("sceneDepth", layers.buffers.depth);
  // New ones start with no weight, so nothing stale is recalled when averaging is next turned on.
  if (!averaged) resolved_ = resolvedBefore_ = {};

  gpu::Scope shaded;
  if (averaged || upscaling || adapting_ || layers.light.water || layers.light.starry) {
    ensureTarget(device_, radiance_, WGPUTextureFormat_RGBA16Float, frame.view.size);
    const gpu::Scope history = averaged ? turnHistory(frame, layers, plan.uniform) : gpu::Scope();
    shaded = shading_.shade(
        frame, layers, {.color = radiance_, .history = averaged ? &history : nullptr, .probe = output.probe}, plan);
    shaded.add(display);
    scope.add(history).set("radianceIn", radiance_).define("UPSCALING", upscaling);
    if (adapting_) {
      scope.set("metering", frame.commands.uniform(plan.metering)).set("adaptationOut", adaptation_);
      frame.commands.compute("meter").dispatch({"renderer/picture/meter.wgsl", "meterPicture"}, scope, 1);
    }
    averaged ? resolve(frame, scope, output, plan.still, layers.light.hostCasts)
             : drawPicture(frame.commands, "present", {{output.color}}, {kPresentShader, "presentColor"}, scope);
  } else {
    radiance_ = {};
    shaded = shading_.shade(frame, layers, {.color = output.color, .display = &display, .probe = output.probe}, plan);
  }
  if (output.sharing.table)
    shareLight(frame, layers.light, shaded.set("finishedRadiance", averaged ? resolved_ : radiance_), output.sharing);
  scope.define("WATER_IN_DEPTH", !output.sharing.water);
  if (output.depth)
    drawPicture(frame.commands, "host depth", {.depth = output.depth, .clearDepth = 0},
                {kPresentShader, "presentDepth"}, scope);
}

gpu::Scope Picture::turnHistory(gpu::Frame& frame, const Layers& layers, wgsl::ResolveUniform uniform) {
  std::swap(resolved_, resolvedBefore_);
  for (gpu::Texture* texture : {&resolved_, &resolvedBefore_})
    ensureTarget(device_, *texture, WGPUTextureFormat_RGBA16Float, outputSize_);
  uniform.size = outputSize_;
  uniform.perOutputPixel = 1.0f / uniform.size;
  uniform.perPixel = 1.0f / vec2(frame.view.size);
  uniform.calmFrom = std::max({uniform.calmFrom, layers.materials.nearReach, kNearestCalm});
  Region edited{dvec2(1e30), dvec2(-1e30)};
  for (const world::Change& change : layers.ground.revised)
    edited = world::hullOf(edited, world::widened(change.region, dvec2(kWidestCrown)));
  uniform.edited = vec4(edited.low - xz(frame.view.eye), edited.high - xz(frame.view.eye));
  return gpu::Scope().set("resolving", frame.commands.uniform(uniform)).set("history", resolvedBefore_);
}

void Picture::resolve(gpu::Frame& frame, const gpu::Scope& scope, const Output& output, bool still, bool hostCasts) {
  gpu::Scope inputs{&scope};
  inputs.define("STILL", still);
  gpu::RenderTargets targets{{resolved_, output.color}};
  if (hostCasts) {
    std::swap(hostShade_, hostShadeBefore_);
    targets.colors.push_back(ensureTarget(device_, hostShade_, WGPUTextureFormat_R8Unorm, outputSize_));
    inputs.set("hostShadeBefore", ensureTarget(device_, hostShadeBefore_, WGPUTextureFormat_R8Unorm, outputSize_));
  }
  inputs.define("HOST_CASTS", hostCasts);
  drawPicture(frame.commands, "anti-aliasing", targets, {"renderer/picture/resolve.wgsl", "resolvePixel"}, inputs);
}

}  // namespace farfield::renderer

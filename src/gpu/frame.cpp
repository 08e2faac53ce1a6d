#include "gpu/frame.h"

#include "gpu/view.layout.h"

namespace farfield::gpu {
namespace {

wgsl::View describe(const View& view, double seconds, uint32_t noiseSeed) {
  wgsl::View uniform{.clipFromWorld = view.clipFromWorld(),
                     .forward = view.forward,
                     .nearPlane = view.nearPlane,
                     .cornerRay = view.ray({0, 0}),
                     .focal = view.focal,
                     .rayPerColumn = view.right / view.focal,
                     .curvature = view.curvature,
                     .rayPerRow = -view.up / view.focal,
                     .pixelError = view.pixelError,
                     .eye = view.eye,
                     .seconds = float(seconds),
                     .size = view.size,
                     .noiseSeed = noiseSeed,
                     .detail = view.detail,
                     .bare = view.season.bare,
                     .turned = view.season.turned,
                     .fresh = view.season.fresh,
                     .withered = view.season.withered,
                     .snowLine = view.season.snowLine};
  const auto planes = view.sidePlanes();
  for (size_t i = 0; i < planes.size(); ++i) uniform.sidePlanes[i] = vec4(planes[i], 0);
  return uniform;
}

}  // namespace

Frame::Frame(Commands& commands, const View& view, double seconds, uint32_t noiseSeed)
    : commands(commands),
      view(view),
      seconds(seconds),
      noiseSeed(noiseSeed),
      scope(Scope()
                .set("view", commands.uniform(describe(view, seconds, noiseSeed)))
                .define("SEASONS", view.season != Season())) {}

bool Frame::prepare(const Kernel& kernel, const Scope& inputs) {
  const bool ready = compile == Compile::Now || commands.device().prepare(kernel, inputs);
  lacking |= !ready;
  return ready;
}

}  // namespace farfield::gpu

#include <future>

#include "gpu/compilation.h"

namespace farfield::gpu {

// wgpu-native has no asynchronous creation, but any thread may use a device.
struct BackgroundCompilation::State {
  /// Its destructor joins the thread.
  std::shared_future<Pipeline> pipeline;
};

BackgroundCompilation::BackgroundCompilation(WGPUDevice device, const PipelineRecipe& recipe)
    : state_(std::make_shared<State>(State{std::async(std::launch::async, compileNow, device, recipe)})) {}

bool BackgroundCompilation::done() const {
  return state_->pipeline.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

Pipeline BackgroundCompilation::result() const { return state_->pipeline.get(); }

}  // namespace farfield::gpu

#include "gpu/compilation.h"

namespace farfield::gpu {

struct BackgroundCompilation::State {
  Pipeline pipeline;
  bool done = false;
  /// The browser calls back even if nobody wants the pipeline any more.
  std::shared_ptr<State> untilDone;

  void keep(WGPUComputePipeline made) { pipeline.compute = own(made, wgpuComputePipelineRelease); }
  void keep(WGPURenderPipeline made) { pipeline.render = own(made, wgpuRenderPipelineRelease); }

  template <class Raw>
  static void finish(WGPUCreatePipelineAsyncStatus /*status*/, Raw made, const char* /*message*/, void* pending) {
    const std::shared_ptr<State> state = std::move(static_cast<State*>(pending)->untilDone);
    state->keep(made);
    state->done = true;
  }
};

BackgroundCompilation::BackgroundCompilation(WGPUDevice device, const PipelineRecipe& recipe)
    : state_(std::make_shared<State>()) {
  state_->untilDone = state_;
  describePipeline(
      device, recipe,
      [&](const auto& kernel) { wgpuDeviceCreateComputePipelineAsync(device, &kernel, State::finish, state_.get()); },
      [&](const auto& program) { wgpuDeviceCreateRenderPipelineAsync(device, &program, State::finish, state_.get()); });
}

bool BackgroundCompilation::done() const { return state_->done; }

Pipeline BackgroundCompilation::result() const { return state_->pipeline; }

}  // namespace farfield::gpu

#pragma once

#include "farfield/renderer.h"
#include "renderer/api/pacing.h"
#include "renderer/api/world_state.h"
#include "renderer/scene.h"

namespace farfield {

struct Renderer::State {
  /// All that the host chooses and that may need other shaders.
  struct Look {
    renderer::Settings settings;
    bool counting = false;
    bool sketch = false;
    /// As in QualityLevel.
    bool plain = false;

    /// A sketch, for the first picture, lacks all that makes the shading pass take a second or more to compile.
    [[nodiscard]] Look asDrawn(bool sketched) const;
  };

  /// All that is lost with a device.
  struct OnDevice {
    OnDevice(WGPUDevice raw, stream::Site& site, const renderer::Settings& settings, bool software)
        : device(gpu::borrow(raw)), scene(device, site, settings), software(software) {}

    gpu::Device device;
    renderer::Scene scene;
    bool software;
    bool drawn = false;
    /// Some frame has given a picture with ground in it.
    bool pictured = false;
  };

  State(std::shared_ptr<World> opened, const RendererOptions& options);

  [[nodiscard]] stream::Site& site() const { return world->state().site; }
  void apply(const std::optional<renderer::QualityLevel>& level);
  /// The first edit of a world takes other shaders.
  void noticeEdits();
  /// Lets the day pass at `sun.speed`, up to this time of the scene.
  void runClock(double seconds);
  /// Draws with the wanted look. With `background`, the one shown so far stands in while that is being compiled.
  void drawScene(renderer::FrameRequest request, bool background);

  std::shared_ptr<World> world;
  /// What the host has set, and what the scene draws with. The second follows once its shaders are compiled.
  Look wanted, shown;
  bool shownIsBehind = false;
  renderer::Pacing pacing;
  SettingsTable table;
  std::optional<OnDevice> gpu;
  /// If set, sees the next request before it is drawn.
  std::function<void(renderer::FrameRequest&)> amendRequest;

  Camera lastCamera;
  uvec2 lastSize{0};
  bool settingChanged = false;
  /// The host's clock, and how far the scene's has fallen behind it while resting.
  double hostSeconds = 0, pausedSeconds = 0;
  /// The scene's time in the last frame, if the day was passing then.
  std::optional<double> daySeconds;

  uint64_t frames = 0;
  double cpuSeconds = 0;
  gpu::DrawCounts counts;
  /// Shared with callbacks that may outlive the renderer.
  std::shared_ptr<std::vector<gpu::PassTime>> passTimes = std::make_shared<std::vector<gpu::PassTime>>();
};

}  // namespace farfield

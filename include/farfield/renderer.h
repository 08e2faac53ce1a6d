#pragma once

#include <span>

#include "farfield/shared_light.h"
#include "farfield/world.h"

// As in webgpu.h, which this header then does not need.
using WGPUDevice = struct WGPUDeviceImpl*;

namespace farfield {

/// The host's textures, which a frame overwrites. Both are of one size and one sample, with RenderAttachment usage.
struct Target {
  /// 8- and 10-bit formats receive sRGB, and float formats linear values.
  WGPUTexture color = nullptr;
  /// Optional, so that the host's objects hide and are hidden.
  WGPUTexture depth = nullptr;
  /// The planes of the host's perspective projection, in metres. The far one may be infinity. They affect only the
  /// values in `depth`: the picture always reaches the horizon.
  double nearPlane = 0.1, farPlane = 100'000;
  bool reversedDepth = false;
  /// Without it, `color` receives exposed radiance, for the host's own tone mapping. It should then hold floats.
  bool toneMapped = true;
  SharedLight shared;
};

struct FrameOptions {
  /// The host's clock, which drives wind, water, fades and retries.
  double seconds = 0;
  /// For a still picture: do all pending work now, skip fades, and leave automatic quality out.
  bool still = false;
  /// Gather the pass times and counts of Statistics.
  bool measure = false;
  /// Compile shaders on other threads, for a host that draws continuously. Frames then stream but stay black for
  /// as long as readiness is Empty, the first picture has no trees or shadows, and a setting may show some frames late.
  bool background = false;
};

/// How far the picture of the last view has come.
enum class Readiness {
  Empty,
  /// There is ground, however coarse.
  Coarse,
  /// All detail has arrived.
  Loaded,
  /// Anti-aliasing has converged as well.
  Final,
};

struct SettingInfo {
  enum class Kind { Number, Integer, Switch, Choice, Color, Text };

  std::string key, help, value;
  Kind kind = Kind::Number;
  double low = 0, high = 0;
  std::vector<std::string> choices;
};

/// Times and counts from the GPU are those of the latest measured frame that has finished.
struct Statistics {
  struct Pass {
    std::string name;
    double milliseconds = 0;
  };

  std::uint64_t frames = 0;
  double cpuMilliseconds = 0;
  /// Empty on a device without timestamp queries.
  std::vector<Pass> passes;
  std::uint64_t terrainTriangles = 0, meshTriangles = 0, meshes = 0, cards = 0, crowns = 0;
  std::uint64_t gpuBytes = 0, cachedBytes = 0, fetchedBytes = 0;
  std::uint32_t pendingFiles = 0, finishedFiles = 0;
};

/// The light at the eye, for the host's own objects. Colours are linear irradiance with the exposure applied: a white
/// matte surface shows them divided by pi, before tone mapping.
struct Sunlight {
  /// At night this and `sun` are the moon's.
  Vec3 toSun{0, 1, 0};
  /// On a surface that faces the sun; from the sky on one that faces up; from the ground on one that faces down.
  Vec3 sun, sky, ground;
  /// What a sundial shows, from 0 to 24, by night too.
  double solarHour = 12;
};

/// Something built that stands on the ground.
struct PickedSolid {
  enum class Type { Bridge, Prop, Building };

  Type type = Type::Bridge;
  /// Of its feature, which for a bridge or the mouth of a tunnel is the road. It may be empty.
  std::string id;
  /// Of a prop.
  std::string model;
};

/// What a pixel shows.
struct Pick {
  Vec3 position;
  std::optional<PlacedTree> tree;
  std::optional<PickedSolid> solid;
};

/// Where a point of the world is in the picture.
struct Projection {
  /// From 0 to 1, from the top left corner. Out of view, even behind the eye, they lie on the side to turn to.
  double u = 0, v = 0;
  /// From the eye, in metres.
  double distance = 0;
  bool inView = false;
  /// It is out of view, or the ground, a plant or a solid is in front of it. Water hides nothing.
  bool hidden = false;
};

struct RendererOptions {
  /// The device is a software adapter, so automatic quality starts at its lowest.
  bool software = false;
};

/// Draws a world with the host's WebGPU device, which needs no more than the default limits and must outlive the
/// renderer. The host owns the frame loop and the camera. A world has one renderer at a time.
class Renderer {
 public:
  Renderer(WGPUDevice device, std::shared_ptr<World> world, const RendererOptions& options = {});
  ~Renderer();

  /// Starts again on another device, after the last one was lost. Settings are kept.
  void setDevice(WGPUDevice device, const RendererOptions& options = {});

  /// Streams, answers queries, and submits one frame to the device's queue.
  Status draw(const Camera& camera, const Target& target, const FrameOptions& options = {});
  /// False when a frame of the last size would look like the last one, so that a host can stop drawing.
  [[nodiscard]] bool needsFrame(const Camera& camera) const;
  [[nodiscard]] Readiness readiness() const;

  /// Keys and values are those of `farfield render --set`, with `quality` and `quality.fps` besides.
  Status set(std::string_view key, std::string_view value);
  [[nodiscard]] Result<std::string> get(std::string_view key) const;
  [[nodiscard]] std::vector<SettingInfo> settings() const;

  /// What the last frame shows at (u, v), from 0 to 1 and from the top left corner; nothing for the sky. It
  /// costs as much as a frame.
  void pick(double u, double v, Answer<std::optional<Pick>> done);
  /// Where the last frame shows points. It reads a few pixels of that frame's depth, and draws nothing.
  void project(std::span<const Vec3> points, Answer<std::vector<Projection>> done);
  /// The same without waiting, and so without knowing what is in front of the point.
  [[nodiscard]] Result<Projection> projectNow(Vec3 point) const;
  /// Of the last frame, so it follows a change of settings after the next one.
  [[nodiscard]] Sunlight sunlight() const;
  /// Where to draw SharedLight::casters for the next frame, which will have this camera.
  [[nodiscard]] std::array<CasterView, SharedLight::kShadowMaps> casterViews(const Camera& camera) const;
  [[nodiscard]] Statistics statistics() const;

  /// For the engine's own use.
  struct State;
  State& state() { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

}  // namespace farfield

#include "farfield/controls.h"

#include <algorithm>
#include <utility>

#include "renderer/api/footing.h"
#include "renderer/api/tour.h"
#include "renderer/api/walker.h"

namespace farfield {
namespace {

constexpr double kEyeHeight = 1.7;
/// A camera that was put lower than this above the ground is taken to be on foot.
constexpr double kHighestWalker = 4;
/// How near the ground a camera may be put, and may fly.
constexpr double kPlacedClearance = 0.1, kFlyingClearance = 1, kWallClearance = 0.3;
constexpr double kWalkingSpeed = 3, kFastFactor = 4;
/// In altitudes a second. The altitude grows exponentially, and kFastFactor would reach space in two seconds.
constexpr double kFastestClimb = 1.5;
constexpr double kSteepestPitch = 1.55;
/// A longer frame moves the camera no further.
constexpr double kLongestStep = 0.5;
/// A view from this much higher is still the same view.
constexpr double kUnnoticedLift = 0.5;

/// Radians clockwise from north, and above the horizon.
struct Heading {
  double yaw = 0, pitch = 0;

  static Heading of(const Camera& camera) {
    const dvec3 forward = toGlm(camera.at) - toGlm(camera.eye);
    const double level = glm::length(xz(forward));
    return {level > 0 ? std::atan2(forward.x, -forward.z) : 0, std::atan2(forward.y, level)};
  }
  [[nodiscard]] Heading turned(double right, double up) const {
    return {yaw + right, std::clamp(pitch + up, -kSteepestPitch, kSteepestPitch)};
  }
  [[nodiscard]] dvec3 ahead() const { return {std::sin(yaw), 0, -std::cos(yaw)}; }
  [[nodiscard]] dvec3 right() const { return {std::cos(yaw), 0, std::sin(yaw)}; }
  [[nodiscard]] dvec3 forward() const { return ahead() * std::cos(pitch) + dvec3(0, std::sin(pitch), 0); }
};

Camera movedTo(const Camera& camera, dvec3 eye) {
  if (eye == toGlm(camera.eye)) return camera;
  return {toVec3(eye), toVec3(toGlm(camera.at) + eye - toGlm(camera.eye)), camera.up, camera.fovY};
}

dvec3 atMostUnit(dvec3 v) { return v / std::max(glm::length(v), 1.0); }

}  // namespace

struct Controls::State {
  /// A place that the camera has been sent to, while the ground there is not yet known.
  struct Arrival {
    Camera camera;
    /// If so, its heights count from the ground.
    bool aboveGround = false;
  };

  explicit State(std::shared_ptr<World> opened) : world(std::move(opened)), footing(*world) {}

  [[nodiscard]] dvec3 eye() const { return toGlm(camera.eye); }
  void moveTo(dvec3 position) { camera = movedTo(camera, position); }
  const Camera& show() { return shown = movedTo(camera, footing.aboveDrawnGround(eye(), kPlacedClearance / 2)); }
  void look(const Heading& heading) {
    Camera& turned = arrival ? arrival->camera : camera;
    turned = {turned.eye, toVec3(toGlm(turned.eye) + heading.forward()), {0, 1, 0}, turned.fovY};
  }

  [[nodiscard]] Arrival destination() const { return arrival.value_or(Arrival{camera}); }
  void send(const Arrival& place) {
    arrival = place;
    tour.reset();
    pivot.reset();
    arrive();
    show();
  }
  void arrive();
  void followTour(double seconds);
  void walk(const ControlInput& input, double seconds);
  void fly(const ControlInput& input, double seconds);
  void orbit(const ControlInput& input, double seconds);
  dvec3 pointInView();
  /// The file that is waited for has failed, and will come only after World::retry.
  [[nodiscard]] bool stranded() const { return waiting && !world->busy(); }

  std::shared_ptr<World> world;
  renderer::Footing footing;
  Camera camera;
  /// The same, lifted while a coarse stand-in for the ground is drawn above it.
  Camera shown;
  ControlMode mode = ControlMode::Fly;
  bool modeChosen = false;
  std::optional<Arrival> arrival;
  renderer::Walker walker;
  /// The last step could not be made, for want of a file.
  bool waiting = false;
  std::optional<dvec3> pivot;
  std::optional<renderer::Tour> tour;
  double tourSeconds = 0;
};

void Controls::State::arrive() {
  const bool aboveGround = arrival->aboveGround;
  camera = arrival->camera;
  const dvec3 wanted = eye();
  std::optional<dvec3> placed;
  if (!aboveGround) {
    placed = footing.raised(wanted, kPlacedClearance);
  } else if (const auto floor = footing.floorAt(xz(wanted))) {
    placed = wanted + dvec3(0, *floor, 0);
  }
  moveTo(placed.value_or(dvec3(wanted.x, footing.safeHeightAt(xz(wanted)) + kEyeHeight, wanted.z)));
  waiting = !placed;
  if (waiting) return;
  arrival.reset();
  if (!aboveGround && placed->y > wanted.y) moveTo(*footing.raised(wanted, kEyeHeight));
  const auto clear = footing.raised(eye(), kHighestWalker);
  footing.gatherSolids(xz(eye()), {eye().y - kHighestWalker, eye().y}, 0);
  const bool onSolid = footing.solids().raycast(eye(), {0, -1, 0}, kHighestWalker).ray.hit;
  if (!modeChosen) mode = clear != eye() || onSolid ? ControlMode::Walk : ControlMode::Fly;
}

void Controls::State::followTour(double seconds) {
  const Camera next = tour->cameraAt(tourSeconds + seconds);
  const auto position = footing.raised(toGlm(next.eye), kFlyingClearance);
  waiting = !position;
  if (waiting) return;
  camera = {next.eye, next.at, next.up, camera.fovY};
  moveTo(*position);
  tourSeconds += seconds;
  if (tourSeconds >= tour->duration()) send({camera});
}

void Controls::State::walk(const ControlInput& input, double seconds) {
  const Heading heading = Heading::of(camera);
  const dvec3 wish = atMostUnit(input.forward * heading.ahead() + input.right * heading.right());
  const dvec2 stride = xz(wish * kWalkingSpeed * seconds + heading.ahead() * std::clamp(input.zoom, -5.0, 5.0));
  if (stride == dvec2(0) && std::abs(input.up) <= 0.5 && !walker.moving()) return;

  constexpr double kPrefetchMetres = 60;
  footing.floorAt(xz(eye() + kPrefetchMetres * wish));
  const dvec3 body(0, kEyeHeight, 0);
  const auto feet = walker.step(footing, eye() - body, stride * (input.fast ? kFastFactor : 1), input.up, seconds);
  waiting = !feet;
  if (feet) moveTo(*feet + body);
}

void Controls::State::fly(const ControlInput& input, double seconds) {
  const Heading heading = Heading::of(camera);
  const dvec3 wish =
      atMostUnit(input.forward * heading.forward() + input.right * heading.right() + dvec3(0, input.up, 0));
  const dvec3 direction = wish * seconds + 0.2 * input.zoom * heading.forward();
  if (direction == dvec3(0)) return;

  // The ground then passes through the picture at the same rate at any height.
  const double climbShare = std::max(direction.y / glm::length(direction), 1e-6);
  const double haste = input.fast ? std::min(kFastFactor, kFastestClimb / climbShare) : 1;
  const double speed = std::max(footing.roughAltitude(eye()), 10.0) * haste;
  const WorldInfo& info = world->info();
  const dvec3 reach(glm::distance(toGlm(info.low), toGlm(info.high)));
  const dvec3 wanted = glm::clamp(eye() + speed * direction, toGlm(info.low) - reach, toGlm(info.high) + reach);
  const dvec3 reached = footing.alongWalls(eye(), wanted, kWallClearance);
  if (const auto position = footing.raised(reached, kFlyingClearance)) moveTo(*position);
}

dvec3 Controls::State::pointInView() {
  const dvec3 forward = Heading::of(camera).forward();
  const double farthest = 20 * std::max(footing.roughAltitude(eye()), 5.0);
  double distance = 2;
  while (distance < farthest && footing.roughAltitude(eye() + distance * forward) > 0) distance *= 1.05;
  return eye() + distance * forward;
}

void Controls::State::orbit(const ControlInput& input, double seconds) {
  if (input == ControlInput{.fast = input.fast}) return;
  if (!pivot) pivot = pointInView();
  const Heading heading = Heading::of(camera).turned(input.turnRight, input.turnUp);
  const WorldInfo& info = world->info();
  const double closer = std::exp(-0.2 * input.zoom + input.up * seconds);
  const double distance = std::min(std::max(glm::distance(eye(), *pivot) * closer, 2.0),
                                   2 * glm::distance(toGlm(info.low), toGlm(info.high)));

  dvec3 centre = *pivot;
  if (input.forward != 0 || input.right != 0) {
    const dvec3 wish = atMostUnit(input.forward * heading.ahead() + input.right * heading.right());
    const dvec2 place =
        footing.insideWorld(xz(centre + wish * distance * seconds * (input.fast ? kFastFactor : 1) / 2.0));
    centre = {place.x, glm::mix(footing.safeHeightAt(place), centre.y, std::exp(-2 * seconds)), place.y};
  }
  const auto position = footing.raised(centre - distance * heading.forward(), kFlyingClearance);
  if (!position) return;
  pivot = centre;
  camera = {toVec3(*position), toVec3(centre), {0, 1, 0}, camera.fovY};
}

Controls::Controls(std::shared_ptr<World> world) : state_(std::make_unique<State>(std::move(world))) {
  setCamera(state_->world->info().start);
}

Controls::~Controls() = default;

ControlMode Controls::mode() const { return state_->mode; }

void Controls::setMode(ControlMode mode) {
  state_->mode = mode;
  state_->modeChosen = true;
  state_->walker = {};
  if (mode == ControlMode::Walk) state_->walker.land();
  state_->tour.reset();
  state_->pivot.reset();
}

void Controls::chooseMode() {
  state_->modeChosen = false;
  state_->walker = {};
  state_->send(state_->destination());
}

const Camera& Controls::camera() const { return state_->shown; }

void Controls::setCamera(const Camera& camera) {
  state_->walker = {};
  state_->send({camera});
}

const Camera& Controls::intendedCamera() const {
  const auto& arrival = state_->arrival;
  return arrival && !arrival->aboveGround ? arrival->camera : state_->camera;
}

bool Controls::arriving() const { return state_->arrival.has_value(); }

bool Controls::inPlace() const {
  const State& state = *state_;
  const dvec3 eye = toGlm(state.shown.eye);
  return !state.arrival && eye.y < state.camera.eye.y + kUnnoticedLift && state.footing.aboveDrawnGround(eye, 0) == eye;
}

void Controls::setWorld(std::shared_ptr<World> world) {
  const auto before = std::exchange(state_, std::make_unique<State>(std::move(world)));
  state_->mode = before->mode;
  state_->modeChosen = before->modeChosen;
  if (before->mode == ControlMode::Walk) state_->walker.land();
  state_->send(before->destination());
}

void Controls::jumpTo(double x, double z) {
  State& state = *state_;
  const dvec2 place = state.footing.insideWorld({x, z});
  double height = kEyeHeight;
  if (state.arrival && state.arrival->aboveGround) {
    height = state.arrival->camera.eye.y;
  } else if (state.mode != ControlMode::Walk) {
    height = std::max(state.footing.roughAltitude(state.eye()), kFlyingClearance);
  }
  state.walker = {};
  state.moveTo({place.x, height, place.y});
  state.send({state.camera, true});
}

Status Controls::playTour() {
  const auto& points = state_->world->state().site.manifest().tour;
  if (points.empty()) return fail("this world has no guided flight");
  state_->arrival.reset();
  state_->walker = {};
  state_->waiting = false;
  state_->tour.emplace(points);
  state_->tourSeconds = 0;
  if (state_->mode == ControlMode::Walk) {
    state_->mode = ControlMode::Fly;
    state_->modeChosen = false;
  }
  return {};
}

void Controls::stopTour() {
  if (state_->tour) state_->send({state_->camera});
}

bool Controls::touring() const { return state_->tour.has_value(); }

const Camera& Controls::step(const ControlInput& input, double seconds) {
  State& state = *state_;
  seconds = std::clamp(seconds, 0.0, kLongestStep);
  const bool steered = input != ControlInput{.fast = input.fast};
  if (steered) stopTour();
  // Only a walker needs the ground that is missing. Others may leave from the safe height.
  if (steered && state.stranded() && state.mode != ControlMode::Walk) state.arrival.reset();
  if (state.mode != ControlMode::Orbit && (input.turnRight != 0 || input.turnUp != 0)) {
    state.look(Heading::of(state.camera).turned(input.turnRight, input.turnUp));
  }
  if (state.tour) {
    state.followTour(seconds);
  } else if (state.arrival) {
    state.arrive();
  } else if (state.mode == ControlMode::Walk) {
    state.walk(input, seconds);
  } else if (state.mode == ControlMode::Fly) {
    state.fly(input, seconds);
  } else {
    state.orbit(input, seconds);
  }
  return state.show();
}

bool Controls::moving() const {
  return (state_->tour || state_->arrival || state_->walker.moving()) && !state_->stranded();
}

}  // namespace farfield

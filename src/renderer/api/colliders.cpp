#include "farfield/colliders.h"

#include "physics/site_scenery.h"
#include "physics/streamer.h"
#include "renderer/api/world_state.h"

namespace farfield {

struct Colliders::State {
  explicit State(std::shared_ptr<World> opened) : world(std::move(opened)) {}

  std::shared_ptr<World> world;
  physics::SiteScenery scenery{world->state().site};
  physics::Streamer streamer{scenery};
};

Colliders::Colliders(std::shared_ptr<World> world) : state_(std::make_unique<State>(std::move(world))) {}
Colliders::~Colliders() = default;

ColliderChanges Colliders::update(std::span<const Body> bodies) { return state_->streamer.update(bodies); }

}  // namespace farfield

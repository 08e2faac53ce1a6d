#pragma once

#include "world/model.h"

namespace farfield::test {

/// Adds a part with a material of its own.
void addBall(world::Model& model, vec3 centre, float radius, vec3 color);
/// A two-sided rectangle, whose front is on the side of `halfRight` x `halfUp`.
void addPanel(world::Model& model, vec3 centre, vec3 halfRight, vec3 halfUp, const world::ModelMaterial& material);

world::Model ball(vec3 centre, float radius, vec3 color = vec3(0.5f));

/// A cone of cards, 8 m tall, with green needles that cover a quarter of each. `hidden` is the colour between them.
world::Model needleTree(Rgba hidden = {60, 140, 40, 0});

}  // namespace farfield::test

#pragma once

#include "world/model.h"

/// The species, each a mesh of one level in metres.
namespace farfield::starter {

Result<world::Model> makeSpruce();
Result<world::Model> makeLarch();
Result<world::Model> makePine();
Result<world::Model> makeBeech();
Result<world::Model> makeBirch();
Result<world::Model> makeBush();
/// One large rock and a few small ones, whose lowest third belongs under the ground.
Result<world::Model> makeBoulder();

}  // namespace farfield::starter

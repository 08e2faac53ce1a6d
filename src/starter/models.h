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
Result<world::Model> makeHolmOak();
Result<world::Model> makeCypress();
Result<world::Model> makeAcacia();
/// A low, grey thicket.
Result<world::Model> makeScrub();
/// A saguaro.
Result<world::Model> makeCactus();
Result<world::Model> makeRainforestTree();
/// The giant that stands out of a rain forest's roof.
Result<world::Model> makeKapok();
/// A coconut palm.
Result<world::Model> makePalm();
Result<world::Model> makeTreeFern();
/// One large rock and a few small ones, whose lowest third belongs under the ground.
Result<world::Model> makeBoulder();

}  // namespace farfield::starter

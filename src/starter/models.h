#pragma once

#include "starter/plants/growth.h"

/// The species, each a mesh of one level in metres.
namespace farfield::starter {

Result<world::Model> makeSpruce(Age age = Age::Grown);
Result<world::Model> makeLarch();
Result<world::Model> makePine(Age age = Age::Grown);
Result<world::Model> makeBeech(Age age = Age::Grown);
Result<world::Model> makeBirch();
Result<world::Model> makeBush();
Result<world::Model> makeHolmOak(Age age = Age::Grown);
Result<world::Model> makeCypress();
Result<world::Model> makeAcacia(Age age = Age::Grown);
/// A low, grey thicket.
Result<world::Model> makeScrub();
/// A saguaro.
Result<world::Model> makeCactus();
Result<world::Model> makeRainforestTree(Age age = Age::Grown);
/// The giant that stands out of a rain forest's roof.
Result<world::Model> makeKapok();
/// A coconut palm.
Result<world::Model> makePalm();
Result<world::Model> makeTreeFern();
/// One large rock and a few small ones, whose lowest third belongs under the ground.
Result<world::Model> makeBoulder();
/// Beds of rock that stand out of a cliff as ledges and blocks.
Result<world::Model> makeCrag(const Canvas& rock, float roughness);
/// A dead tree that still stands, and one that lies beside its stump.
Result<world::Model> makeSnag();
Result<world::Model> makeLog();

}  // namespace farfield::starter

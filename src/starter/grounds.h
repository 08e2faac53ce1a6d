#pragma once

#include <array>
#include <string_view>

#include "starter/paint/canvas.h"

/// The ground materials, at a side of `pixels`. Their mean colours are albedos of the real things.
namespace farfield::starter {

Canvas paintGrass(int pixels);
/// The dry, stony grass above the tree line.
Canvas paintTurf(int pixels);
Canvas paintForestFloor(int pixels);
Canvas paintRock(int pixels);
Canvas paintScree(int pixels);
Canvas paintSand(int pixels);
Canvas paintSnow(int pixels);
Canvas paintCobblestone(int pixels);
Canvas paintDryGrass(int pixels);
Canvas paintDryEarth(int pixels);
Canvas paintSandstone(int pixels);
/// The bare, cracked ice of a glacier.
Canvas paintIce(int pixels);
Canvas paintAsphalt(int pixels);
Canvas paintGravel(int pixels);
Canvas paintRailway(int pixels);
Canvas paintCrops(int pixels);
/// The broad leaves and ferns that cover open ground in the wet tropics.
Canvas paintUndergrowth(int pixels);
/// Moss, lichen and stones.
Canvas paintTundra(int pixels);

struct GroundPainter {
  std::string_view name;
  Canvas (*paint)(int pixels) = nullptr;
  /// As the set stores it.
  int pixels = 0;
};

inline constexpr auto kGroundPainters = std::to_array<GroundPainter>({{"grass", paintGrass, 1024},
                                                                      {"turf", paintTurf, 1024},
                                                                      {"forest-floor", paintForestFloor, 1024},
                                                                      {"cobblestone", paintCobblestone, 1024},
                                                                      {"scree", paintScree, 1024},
                                                                      {"rock", paintRock, 1024},
                                                                      {"snow", paintSnow, 512},
                                                                      {"sand", paintSand, 512},
                                                                      {"dry-grass", paintDryGrass, 512},
                                                                      {"dry-earth", paintDryEarth, 512},
                                                                      {"sandstone", paintSandstone, 512},
                                                                      {"ice", paintIce, 512},
                                                                      {"asphalt", paintAsphalt, 512},
                                                                      {"gravel", paintGravel, 512},
                                                                      {"railway", paintRailway, 512},
                                                                      {"crops", paintCrops, 512},
                                                                      {"undergrowth", paintUndergrowth, 512},
                                                                      {"tundra", paintTundra, 512}});

}  // namespace farfield::starter

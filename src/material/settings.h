#pragma once

#include "core/settings.h"

namespace farfield::material {

enum class Ground { Layers, Plain };
enum class Parallax { Flat, Single, March, Cones };

struct Settings {
  void describe(SettingsTable& table);

  Ground ground = Ground::Layers;
  /// Linear.
  vec3 plainColor{0.12f, 0.14f, 0.06f};
  Parallax parallax = Parallax::Cones;
  float amplitude = 1;
  int steps = 64;
  bool secant = true;
  bool selfShadows = true;
  /// Grass, clumps and stones stand on the ground, and it has their patches and hummocks.
  bool cover = true;
  /// Off in the first picture, which then waits for two shaders fewer.
  bool nearBand = true;
};

}  // namespace farfield::material

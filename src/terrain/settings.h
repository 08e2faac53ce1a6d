#pragma once

#include "core/settings.h"

namespace farfield::terrain {

enum class Mode { Clipmap, Cdlod };
enum class DebugView { Off, Levels, Morph, Wireframe, Residency };

struct Settings {
  void describe(SettingsTable& table);

  Mode mode = Mode::Cdlod;
  /// For the clipmap; zero follows the pixel error.
  int ringSize = 0, rings = 0;
  bool geomorph = true;
  bool ribs = true;
  DebugView debug = DebugView::Off;
  /// No setting of the user's: the world has edits, which takes other shaders and finer levels.
  bool edited = false;
  /// Likewise: it has lakes or rivers, or is being edited and may get them.
  bool inlandWater = false;
  /// Likewise: its edits have no road. Paving slows the shading of all near ground, wherever the roads are.
  bool roadless = false;
};

}  // namespace farfield::terrain

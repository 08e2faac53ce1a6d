#pragma once

#include "core/settings.h"

namespace farfield::renderer {

struct PictureSettings {
  void describe(SettingsTable& table);

  bool antiAliasing = true;
  bool adaptation = true;
  float resolution = 1;
};

}  // namespace farfield::renderer

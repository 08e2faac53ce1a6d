#pragma once

#include "core/settings.h"

namespace farfield::renderer {

struct PictureSettings {
  void describe(SettingsTable& table);
};

}  // namespace farfield::renderer

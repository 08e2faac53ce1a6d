#pragma once

#include "core/settings.h"

namespace farfield::material {

struct Settings {
  void describe(SettingsTable& table);
};

}  // namespace farfield::material

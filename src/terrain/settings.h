#pragma once

#include "core/settings.h"

namespace farfield::terrain {

struct Settings {
  void describe(SettingsTable& table);
};

}  // namespace farfield::terrain

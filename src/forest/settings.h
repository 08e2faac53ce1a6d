#pragma once

#include "core/settings.h"

namespace farfield::forest {

struct Settings {
  void describe(SettingsTable& table);
};

}  // namespace farfield::forest

#pragma once

#include "core/settings.h"
#include "world/manifest.h"

namespace farfield::lighting {

struct Settings {
  /// Starts from the world's own sun.
  explicit Settings(const world::Manifest& manifest);
  void describe(SettingsTable& table);
};

}  // namespace farfield::lighting

#include "forest/settings.h"

namespace farfield::forest {

void Settings::describe(SettingsTable& /*table*/) {}

}  // namespace farfield::forest

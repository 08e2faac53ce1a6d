#include "renderer/picture/settings.h"

namespace farfield::renderer {

void PictureSettings::describe(SettingsTable& table) {
  table.add("anti_aliasing", antiAliasing, "Average each pixel over several frames");
  table.add("exposure.adapt", adaptation, "Brighten dark places such as woods; not with sky=hemisphere");
  table.add("resolution", resolution, 0.1f, 1,
            "The share of the picture's width and height that is drawn, then scaled up");
}

}  // namespace farfield::renderer

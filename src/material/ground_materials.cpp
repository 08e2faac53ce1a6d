#include "material/ground_materials.h"

namespace farfield::material {

void Settings::describe(SettingsTable& /*table*/) {}
GroundMaterials::GroundMaterials(gpu::Device& /*device*/, stream::Site& /*site*/, const Settings& /*settings*/) {}
void GroundMaterials::update(gpu::Frame& /*frame*/) {}

}  // namespace farfield::material

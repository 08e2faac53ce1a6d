#include "material/ground_materials.h"

namespace farfield::material {

struct GroundMaterials::Layers {};

GroundMaterials::GroundMaterials(gpu::Device& device, stream::Site& site, const Settings& settings)
    : device_(device), site_(site), settings_(settings) {}
GroundMaterials::~GroundMaterials() = default;

void GroundMaterials::update(gpu::Frame& frame) {
  frame.scope.set("plainGroundColor", frame.commands.uniform(vec4(settings_.plainColor, 1)));
}

bool GroundMaterials::settled() const { return true; }

}  // namespace farfield::material

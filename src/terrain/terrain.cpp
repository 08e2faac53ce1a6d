#include "terrain/terrain.h"

namespace farfield::terrain {

void Settings::describe(SettingsTable& /*table*/) {}
Terrain::Terrain(gpu::Device& /*device*/, stream::Site& /*site*/, const Settings& /*settings*/) {}
void Terrain::update(gpu::Frame& /*frame*/) {}
void Terrain::draw(gpu::Frame& /*frame*/, gpu::RenderPass& /*pass*/) {}
bool Terrain::ready() const { return true; }
bool Terrain::settled() const { return true; }

}  // namespace farfield::terrain

#pragma once

#include "impostor/preview/preview.h"
#include "lighting/light.h"
#include "reference/model/model_tracer.h"

namespace farfield::reference {

/// Radiance, premultiplied by the coverage in alpha.
using Radiances = Raster<vec4>;

/// What an orthographic shot of the mesh truly shows under each light, without shadows of the sun. The lights differ
/// in their sun alone. The sphere is that of the atlas.
std::vector<Radiances> traceShot(const ModelTracer& mesh, const impostor::Sphere& sphere, const impostor::Shot& shot,
                                 std::span<const lighting::Light> lights, int raysPerSide);

}  // namespace farfield::reference

#pragma once

#include "reference/reference.h"
#include "support/folders.h"
#include "support/memory_site.h"
#include "support/results.h"
#include "world/model.h"

namespace farfield::test {

/// Adds a two-sided quad around `centre`, whose edges are twice `across` and twice `along`, to the model's one part.
void addQuad(world::Model& model, vec3 centre, vec3 across, vec3 along);

/// A level, grey square.
world::Model plate(float halfSide, float height);

/// Adds a species whose trees are all of the model's own size.
world::Species& plant(MemorySite& site, const world::Model& model, float spacing);

/// From so far up that the picture is nearly a map, `width` metres from top to bottom.
Camera fromAbove(dvec2 centre, double width);

/// A site on disk, under a light whose effect is easy to work out by hand: a white sun of irradiance 2 in the west,
/// 45 degrees up; a sky of irradiance 1 over a black horizon; ground of albedo 0.5; no haze, shadows or tone curve.
struct TracedSite {
  explicit TracedSite(const MemorySite& memory);
  explicit TracedSite(const std::function<void(const std::filesystem::path&)>& write);

  reference::Truth trace(const Camera& camera, uvec2 size, int samples = 16, const std::filesystem::path& cache = {});

  ScratchFolder folder;
  std::shared_ptr<stream::SiteFolder> site;
  renderer::Settings settings;
};

double meanOf(const reference::Truth& truth, const std::function<double(const reference::TruePixel&)>& value);
/// The linear value of a grey pixel.
double radianceOf(const reference::TruePixel& pixel);

}  // namespace farfield::test

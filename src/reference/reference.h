#pragma once

#include <filesystem>

#include "core/image.h"
#include "core/progress.h"
#include "renderer/scene.h"
#include "stream/native/site_folder.h"

namespace farfield::reference {

struct TruePixel {
  /// As displayed: sRGB from 0 to 1.
  vec3 color{0};
  /// Half the difference between two independent halves of the samples. It is as large as the colour's own error, and
  /// has nothing else in it, so its variance can be taken out of any figure.
  vec3 noise{0};
  /// The shares of the samples that met a tree, and water.
  float vegetation = 0, water = 0;
  /// The geometric mean over the samples that met anything, in metres; zero for sky.
  float distance = 0;
};

using Truth = Raster<TruePixel>;

constexpr int kDefaultSamples = 32;

struct TraceRequest {
  Camera camera;
  uvec2 size{1};
  /// For each pixel; rounded up to an even number.
  int samples = kDefaultSamples;
  /// If given, a folder that keeps traced pictures, by all that they depend on, and gives them back.
  std::filesystem::path cache;
  Progress progress;
};

/// Ray traces a site with no level of detail. Of the settings it reads only those that say what the world is like: the
/// light, the kind of ground, the relief's amplitude, the curvature and whether there are trees. The result is the same
/// on any number of cores.
Result<Truth> trace(stream::SiteFolder& site, const renderer::Settings& settings, const TraceRequest& request);

Image imageOf(const Truth& truth);

}  // namespace farfield::reference

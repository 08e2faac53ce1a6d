#include "renderer/picture/adaptation.h"

#include <algorithm>

#include "renderer/picture/picture.layout.h"

namespace farfield::renderer {

float adaptationTo(const Raster<vec3>& radiances) {
  constexpr auto kSide = int(wgsl::kMeterSide);
  // A mean of square roots heeds neither a patch of sky nor a black trunk too much.
  float sum = 0;
  for (int i = 0; i < kSide * kSide; ++i) {
    const ivec2 pixel = (2 * ivec2(i % kSide, i / kSide) + 1) * radiances.size / (2 * kSide);
    sum += std::sqrt(std::clamp(luminance(radiances.at(pixel.x, pixel.y)), 0.0f, wgsl::kBrightestMetered));
  }
  const float root = std::max(sum / (kSide * kSide), 1e-3f);
  return std::clamp(std::pow(wgsl::kAdaptationKey / (root * root), wgsl::kAdaptationPower), 1.0f,
                    wgsl::kMostAdaptation);
}

}  // namespace farfield::renderer

#include "import/model/model_images.h"

#include <algorithm>

#include "core/native/webp.h"
#include "import/image_file.h"

namespace farfield::import {
namespace {

constexpr float kColorQuality = 88, kNormalQuality = 80;
constexpr float kLeafTranslucency = 0.35f;

using Pixels = Raster<vec4>;

/// Each new pixel is the mean of the old ones under it.
Pixels boxResized(const Pixels& from, ivec2 size) {
  if (size == from.size) return from;
  Pixels to(size);
  const dvec2 ratio = dvec2(from.size) / dvec2(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const dvec2 low = dvec2(x, y) * ratio, high = glm::min(low + ratio, dvec2(from.size));
      for (int v = int(low.y); v < high.y; ++v) {
        for (int u = int(low.x); u < high.x; ++u) {
          const dvec2 share = (glm::min(high, dvec2(u + 1, v + 1)) - glm::max(low, dvec2(u, v))) / ratio;
          to.at(x, y) += from.at(u, v) * float(share.x * share.y);
        }
      }
    }
  }
  return to;
}

Pixels atStoredSize(const Pixels& pixels, const UvWindow& window) {
  const auto shrunk = [](const Pixels& from) { return boxResized(from, glm::min(from.size, kModelImagePixels)); };
  return shrunk(seenThrough(window, shrunk(pixels)));
}

/// Undoes premultiplied alpha. Faint pixels take the colour of their surroundings, so that no filter finds a halo.
Pixels paddedColors(Pixels image) {
  constexpr float kTrustedAlpha = 0.1f;
  if (std::ranges::all_of(image.pixels, [](vec4 pixel) { return pixel.a == 1; })) return image;
  if (image.size == ivec2(1)) {
    const vec4 mean = image.pixels[0];
    return Pixels(ivec2(1), mean.a > 0 ? vec4(vec3(mean) / mean.a, mean.a) : vec4(0));
  }
  const Pixels around = paddedColors(boxResized(image, (image.size + 1) / 2));
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      vec4& pixel = image.at(x, y);
      const float borrowed = std::max(kTrustedAlpha - pixel.a, 0.0f);
      pixel = vec4((vec3(pixel) + borrowed * vec3(around.at(x / 2, y / 2))) / (pixel.a + borrowed), pixel.a);
    }
  }
  return image;
}

/// An opacity map is grey, or has its own alpha.
void takeAlphaFrom(const Pixels& opacity, Pixels& color) {
  const bool hasAlpha = std::ranges::any_of(opacity.pixels, [](vec4 pixel) { return pixel.a < 1; });
  const Pixels fitted = boxResized(opacity, color.size);
  for (size_t i = 0; i < color.pixels.size(); ++i) color.pixels[i].a = fitted.pixels[i][hasAlpha ? 3 : 1];
}

}  // namespace

Result<world::ModelMaterial> ModelImages::finish(const SourceMaterial& material) {
  world::ModelMaterial look = material.look;
  FF_TRY(const ColorImage color, colorImage(material));
  FF_TRY(look.normalImage, normalImage(material));
  FF_TRY(look.finishImage, finishImage(material));
  FF_TRY(look.emissionImage, emissionImage(material));
  FF_TRY(const vec2 means, roughnessAndMetal(material));
  look.roughness = means.x;
  look.metal = std::min(means.y, 1.0f);
  look.colorImage = color.index;
  look.color = glm::clamp(look.color, 0.0f, 1.0f);
  look.alphaCutoff = std::clamp(look.alphaCutoff, 0.0f, 1.0f);
  // Exporters mark bark as cut out too. A surface with no image to cut it, such as a faint tint, is drawn solid.
  if (color.leastAlpha >= look.alphaCutoff) look.alphaCutoff = 0;
  if (look.alphaCutoff == 0 || look.color.a < look.alphaCutoff) look.color.a = 1;
  if (look.alphaCutoff > 0 && look.twoSided) look.translucency = kLeafTranslucency;
  return look;
}

Result<Pixels> ModelImages::decode(int source) const {
  const SourceImage& image = sources_[size_t(source)];
  auto pixels = decodeImageFile(image.file);
  if (!pixels) return pixels.error().in(image.name);
  for (vec4& pixel : pixels->pixels) pixel = glm::clamp(glm::mix(pixel, vec4(0), glm::isnan(pixel)), 0.0f, 1.0f);
  return pixels;
}

Result<int> ModelImages::store(const Pixels& pixels, float quality) {
  Image image(pixels.size);
  std::ranges::transform(pixels.pixels, image.pixels.begin(),
                         [](vec4 pixel) { return Rgba(glm::clamp(pixel, 0.0f, 1.0f) * 255.0f + 0.5f); });
  // Lossy WebP halves the resolution of colour, which would ruin pixel art and palettes.
  const bool isSmall = image.pixels.size() <= 256 * 256;
  FF_TRY(files_.emplace_back(), encodeWebp(image, isSmall ? std::nullopt : std::optional(quality)));
  return int(files_.size()) - 1;
}

Result<ModelImages::ColorImage> ModelImages::colorImage(const SourceMaterial& material) {
  const int source = material.look.colorImage;
  const bool cutOut = material.look.alphaCutoff > 0;
  if (source < 0 && material.opacityImage < 0) return ColorImage{};
  ColorImage& result = colors_[{source, material.opacityImage, cutOut, material.window}];
  if (result.index >= 0) return result;

  Pixels pixels;
  if (source >= 0) {
    FF_TRY(pixels, decode(source));
  }
  if (material.opacityImage >= 0) {
    FF_TRY(const Pixels opacity, decode(material.opacityImage));
    if (source < 0) pixels = Pixels(opacity.size, vec4(1));
    takeAlphaFrom(opacity, pixels);
  }
  for (vec4& pixel : pixels.pixels) {
    if (!cutOut) pixel.a = 1;
    result.leastAlpha = std::min(result.leastAlpha, pixel.a);
    pixel = vec4(linearFromSrgb(vec3(pixel)) * pixel.a, pixel.a);
  }
  pixels = paddedColors(atStoredSize(pixels, material.window));
  for (vec4& pixel : pixels.pixels) pixel = vec4(srgbFromLinear(vec3(pixel)), pixel.a);
  FF_TRY(result.index, store(pixels, kColorQuality));
  return result;
}

Result<int> ModelImages::normalImage(const SourceMaterial& material) {
  if (material.look.normalImage < 0) return -1;
  const std::tuple key(material.look.normalImage, material.normalScale, material.window);
  if (const auto known = normals_.find(key); known != normals_.end()) return known->second;
  FF_TRY(Pixels pixels, decode(material.look.normalImage));
  // Some exporters put a grey bump map where the normal map belongs.
  const auto isGrey = [](vec4 pixel) { return pixel.r == pixel.g && pixel.g == pixel.b; };
  if (std::ranges::all_of(pixels.pixels, isGrey)) return normals_[key] = -1;

  pixels = atStoredSize(pixels, material.window);
  for (vec4& pixel : pixels.pixels) {
    vec3 normal = (vec3(pixel) * 2.0f - 1.0f) * vec3(material.normalScale, material.normalScale, 1);
    // The black that surrounds leaves in an atlas points into the surface.
    normal = normal.z > 0 ? glm::normalize(normal) : vec3(0, 0, 1);
    pixel = vec4(normal * 0.5f + 0.5f, 1);
  }
  FF_TRY(normals_[key], store(pixels, kNormalQuality));
  return normals_[key];
}

Result<int> ModelImages::finishImage(const SourceMaterial& material) {
  const world::ModelMaterial& look = material.look;
  if (look.finishImage < 0) return -1;
  const std::tuple key(look.finishImage, look.roughness, look.metal, material.window);
  if (const auto known = finishes_.find(key); known != finishes_.end()) return known->second;
  FF_TRY(Pixels pixels, decode(look.finishImage));
  pixels = atStoredSize(pixels, material.window);
  for (vec4& pixel : pixels.pixels) pixel = vec4(vec2(pixel.g * look.roughness), pixel.b * look.metal, 1);
  FF_TRY(finishes_[key], store(pixels, kColorQuality));
  return finishes_[key];
}

Result<int> ModelImages::emissionImage(const SourceMaterial& material) {
  if (material.look.emissionImage < 0) return -1;
  const std::pair key(material.look.emissionImage, material.window);
  if (const auto known = emissions_.find(key); known != emissions_.end()) return known->second;
  FF_TRY(Pixels pixels, decode(material.look.emissionImage));
  for (vec4& pixel : pixels.pixels) pixel.a = 1;
  FF_TRY(emissions_[key], store(atStoredSize(pixels, material.window), kColorQuality));
  return emissions_[key];
}

Result<vec2> ModelImages::roughnessAndMetal(const SourceMaterial& material) {
  const float factor = std::clamp(material.look.roughness, 0.0f, 1.0f);
  if (material.roughnessImage < 0) return vec2(factor, material.look.metal);
  if (!means_.contains(material.roughnessImage)) {
    FF_TRY(const Pixels pixels, decode(material.roughnessImage));
    // Black is the unused part of an atlas; nothing that grows is a mirror.
    glm::dvec4 sum(0);
    double count = 0;
    for (const vec4 pixel : pixels.pixels) {
      if (!material.glossy && pixel.g == 0) continue;
      sum += pixel;
      ++count;
    }
    means_[material.roughnessImage] = count > 0 ? sum / count : glm::dvec4(1);
  }
  const vec4 mean = means_[material.roughnessImage];
  return vec2(material.glossy ? 1 - (1 - factor) * mean.a : factor * mean.g, material.look.metal * mean.b);
}

}  // namespace farfield::import

#include "builder/impostor/level_files.h"

#include "core/native/webp.h"
#include "import/parallel.h"

namespace farfield::builder {
namespace {

// Lossy WebP shares colour between texels, which small tiles cannot afford.
constexpr int kSmallestLossyTile = 64;
constexpr float kAlbedoQuality = 90;

/// Rounds each channel to one of `steps` + 1 values, which lossless WebP stores in fewer bits.
Rgba coarsened(Rgba texel, vec4 steps) { return {glm::round(vec4(texel) / 255.0f * steps) / steps * 255.0f + 0.5f}; }

// Nothing reads a normal where there is no coverage.
Image compactNormals(const impostor::AtlasMaps& maps) {
  const vec4 steps = maps.tilePixels < kSmallestLossyTile ? vec4(62, 62, 62, 31) : vec4(30, 30, 30, 15);
  Image normals(maps.normal.size);
  for (size_t i = 0; i < normals.pixels.size(); ++i) {
    if (maps.color.pixels[i].a > 0) normals.pixels[i] = coarsened(maps.normal.pixels[i], steps);
  }
  return normals;
}

// The surface buffer keeps four bits of roughness and of translucency.
Image compactShapes(Image shapes) {
  for (Rgba& texel : shapes.pixels) texel = Rgba(glm::u8vec3(coarsened(texel, {85, 15, 15, 1})), 255);
  return shapes;
}

}  // namespace

Result<LevelFiles> encodeLevel(const impostor::AtlasMaps& maps, const Image& halfShape) {
  auto normals = std::async(import::kAside, [&] { return encodeWebp(compactNormals(maps)); });
  LevelFiles files;
  const bool lossy = maps.tilePixels >= kSmallestLossyTile;
  FF_TRY(files.color, encodeWebp(maps.color, lossy ? std::optional(kAlbedoQuality) : std::nullopt));
  FF_TRY(files.shape, encodeWebp(compactShapes(halfShape)));
  FF_TRY(files.normal, normals.get());
  return files;
}

}  // namespace farfield::builder

#pragma once

#include <map>
#include <span>

#include "import/model/source_model.h"

namespace farfield::import {

/// The longest side of a stored image.
constexpr int kModelImagePixels = 1024;

/// Turns the images of a model's file into those of a site: small, in WebP, each stored once.
class ModelImages {
 public:
  explicit ModelImages(std::span<const SourceImage> sources) : sources_(sources) {}

  /// The material with indices into what `take` returns, and with what its images tell: its mean roughness, and
  /// whether it is cut out and so a leaf.
  Result<world::ModelMaterial> finish(const SourceMaterial& material);

  std::vector<Bytes> take() { return std::move(files_); }

 private:
  struct ColorImage {
    int index = -1;
    float leastAlpha = 1;
  };

  [[nodiscard]] Result<Raster<vec4>> decode(int source) const;
  Result<int> store(const Raster<vec4>& pixels, float quality);
  Result<ColorImage> colorImage(const SourceMaterial& material);
  Result<int> normalImage(const SourceMaterial& material);
  Result<int> finishImage(const SourceMaterial& material);
  Result<int> emissionImage(const SourceMaterial& material);
  /// Their means.
  Result<vec2> roughnessAndMetal(const SourceMaterial& material);

  std::span<const SourceImage> sources_;
  std::vector<Bytes> files_;
  std::map<std::tuple<int, int, bool, UvWindow>, ColorImage> colors_;
  std::map<std::tuple<int, float, UvWindow>, int> normals_;
  std::map<std::tuple<int, float, float, UvWindow>, int> finishes_;
  std::map<std::pair<int, UvWindow>, int> emissions_;
  std::map<int, vec4> means_;
};

}  // namespace farfield::import

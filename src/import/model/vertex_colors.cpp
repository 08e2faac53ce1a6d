#include "import/model/vertex_colors.h"

#include <algorithm>

namespace farfield::import {
namespace {

/// A tint is pale or keeps to one hue. Weights are independent channels, so they give pure colours, or every hue.
bool areWeights(const SourceModel& model, std::span<const uint32_t> corners) {
  const auto colorAt = [&](uint32_t corner) { return ivec3(model.vertices[corner].color); };
  if (std::ranges::all_of(corners, [&](uint32_t corner) { return colorAt(corner) == colorAt(corners[0]); }))
    return false;
  size_t lit = 0, pure = 0;
  // How many are vivid, by their strongest channel.
  glm::vec<3, size_t> vivid(0);
  for (const uint32_t corner : corners) {
    const ivec3 color = colorAt(corner);
    const int least = std::min({color.r, color.g, color.b}), most = std::max({color.r, color.g, color.b});
    lit += most > 0;
    pure += 10 * least < most;
    if (2 * least < most) ++vivid[color.b == most ? 2 : color.r == most ? 0 : 1];
  }
  const bool onlyGreens = vivid.r + vivid.b == 0;
  const bool everyHue = 20 * std::min({vivid.r, vivid.g, vivid.b}) > lit;
  return (3 * pure > lit && !onlyGreens) || everyHue;
}

bool isColoredByVertices(const world::ModelMaterial& look) {
  return look.colorImage < 0 && vec3(look.color) == vec3(1);
}

}  // namespace

void dropWindWeights(SourceModel& model) {
  bool inColor = false, inAlpha = false;
  for (size_t i = 0; i < model.materials.size(); ++i) {
    const world::ModelMaterial& look = model.materials[i].look;
    if (look.colorImage < 0) continue;
    const auto isCutAway = [&](uint32_t corner) {
      return model.vertices[corner].color.a < 255 * std::min(look.alphaCutoff, 1.0f);
    };
    inColor = inColor || areWeights(model, model.indices[i]);
    inAlpha = inAlpha || std::ranges::any_of(model.indices[i], isCutAway);
  }
  if (!inColor && !inAlpha) return;
  for (size_t i = 0; i < model.materials.size(); ++i) {
    if (isColoredByVertices(model.materials[i].look)) continue;
    for (const uint32_t corner : model.indices[i]) {
      Rgba& color = model.vertices[corner].color;
      color = inColor ? Rgba(255) : Rgba(color.r, color.g, color.b, 255);
    }
  }
  model.advise(concat(inColor ? "its vertex colours" : "the alphas of its vertices",
                      " seem to be wind weights, and are ignored. To keep them, set vertex_colors = true, or ",
                      "--vertex-colors use"),
               "vertex_colors");
}

void dropVertexColors(SourceModel& model) {
  for (size_t i = 0; i < model.materials.size(); ++i) {
    world::ModelMaterial& look = model.materials[i].look;
    const auto isTinted = [&](uint32_t corner) { return model.vertices[corner].color != Rgba(255); };
    if (isColoredByVertices(look) && std::ranges::any_of(model.indices[i], isTinted)) look.color = kBareColor;
  }
  for (world::Vertex& vertex : model.vertices) vertex.color = Rgba(255);
}

}  // namespace farfield::import

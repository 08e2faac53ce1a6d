#include "cli/bake/contact_sheet.h"

namespace farfield::cli {
namespace {

constexpr int kSheetWidth = 1536, kEnlargement = 2;

Rgba opaquePixel(vec3 srgb) { return {srgb * 255.0f + 0.5f, 255}; }

void drawRows(std::span<const std::vector<reference::Radiances>> rows, int side, Image& sheet) {
  const int columns = std::min(int(rows[0].size()), sheet.size.x / side);
  for (int y = 0; y < int(rows.size()) * side; ++y) {
    for (int x = 0; x < columns * side; ++x) {
      const reference::Radiances& picture = rows[size_t(y / side)][size_t(x / side) * rows[0].size() / size_t(columns)];
      sheet.at(x, y) = opaquePixel(reference::beforeSky(picture.at(x % side / kEnlargement, y % side / kEnlargement)));
    }
  }
}

void drawAtlas(const impostor::AtlasMaps& maps, int top, Image& sheet) {
  for (int y = 0; y < maps.color.size.y; ++y) {
    for (int x = 0; x < maps.color.size.x; ++x) {
      const vec3 board((x / maps.tilePixels + y / maps.tilePixels) % 2 == 0 ? 0.7f : 0.6f);
      const vec4 color = vec4(maps.color.at(x, y)) / 255.0f;
      sheet.at(x, top + y) = opaquePixel(glm::mix(board, vec3(color), color.a));
    }
  }
}

}  // namespace

Image contactSheet(std::span<const std::vector<reference::Radiances>> rows, const impostor::AtlasMaps& maps) {
  if (maps.color.size.x > kSheetWidth) return contactSheet(rows, impostor::halved(maps));
  const int side = rows[0][0].size.x * kEnlargement, top = int(rows.size()) * side;
  Image sheet({kSheetWidth, top + maps.color.size.y}, opaquePixel(reference::beforeSky(vec4(0))));
  drawRows(rows, side, sheet);
  drawAtlas(maps, top, sheet);
  return sheet;
}

}  // namespace farfield::cli

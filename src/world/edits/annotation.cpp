#include "world/edits/annotation.h"

#include <cstring>

namespace farfield::world {

std::vector<dvec2> Annotation::places() const {
  std::vector<dvec2> all(packedPlaces.size() / sizeof(ivec2));
  for (size_t i = 0; i < all.size(); ++i) {
    ivec2 centimetres;
    std::memcpy(&centimetres, &packedPlaces[i * sizeof centimetres], sizeof centimetres);
    all[i] = dvec2(centimetres) / 100.0;
  }
  return all;
}

void Annotation::addPlace(dvec2 place) {
  const ivec2 centimetres(glm::round(glm::clamp(place * 100.0, -2e9, 2e9)));
  const auto* bytes = reinterpret_cast<const uint8_t*>(&centimetres);
  packedPlaces.insert(packedPlaces.end(), bytes, bytes + sizeof centimetres);
}

}  // namespace farfield::world

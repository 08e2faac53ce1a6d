#include "editor/volumes/facets.h"

#include <algorithm>

namespace farfield::editor {
namespace {

/// What lies behind a plane. Two facets that share an edge cut it at the very same point.
Facet partBehind(const Facet& facet, glm::dvec4 plane) {
  const auto heightOf = [&](const FacetCorner& corner) { return glm::dot(dvec3(plane), corner.at) - plane.w; };
  Facet part;
  for (size_t i = 0; i < facet.size(); ++i) {
    const FacetCorner &from = facet[i], &to = facet[(i + 1) % facet.size()];
    if (heightOf(from) < 0) part.push_back(from);
    if ((heightOf(from) < 0) == (heightOf(to) < 0)) continue;
    const FacetCorner &kept = heightOf(from) < 0 ? from : to, &lost = heightOf(from) < 0 ? to : from;
    const double share = heightOf(kept) / (heightOf(kept) - heightOf(lost));
    part.push_back({glm::mix(kept.at, lost.at, share), glm::mix(kept.normal, lost.normal, share)});
  }
  return part;
}

}  // namespace

dvec3 normalOfFacet(const Facet& facet) {
  dvec3 sum(0);
  for (size_t i = 2; i < facet.size(); ++i) sum += glm::cross(facet[i - 1].at - facet[0].at, facet[i].at - facet[0].at);
  return sum / std::max(glm::length(sum), 1e-12);
}

void appendOutside(const Facet& facet, const Convex& convex, std::vector<Facet>& parts) {
  const size_t first = parts.size();
  Facet inside = facet;
  for (const glm::dvec4 plane : convex.planes) {
    if (Facet outside = partBehind(inside, -plane); !outside.empty()) parts.push_back(std::move(outside));
    inside = partBehind(inside, plane);
    if (!inside.empty()) continue;
    parts.resize(first);
    return parts.push_back(facet);
  }
}

uint32_t FacetMesh::numberOf(const FacetCorner& corner, uint8_t lining) {
  const ivec3 at = glm::round((corner.at - dvec3(region_.low.x, 0, region_.low.y)) / world::unitOfVolumes(grid_));
  const ivec3 normal = glm::round(corner.normal * (127 / std::max(glm::length(corner.normal), 1e-6)));
  const auto [entry, isNew] =
      numbers_.try_emplace({at.x, at.y, at.z, normal.x, normal.y, normal.z, lining}, uint32_t(parts.vertices.size()));
  if (isNew) parts.vertices.push_back({at, normal, lining});
  return entry->second;
}

void FacetMesh::add(Facet facet, uint8_t lining) {
  for (const glm::dvec4 side : {glm::dvec4(-1, 0, 0, -region_.low.x), glm::dvec4(1, 0, 0, region_.high.x),
                                glm::dvec4(0, 0, -1, -region_.low.y), glm::dvec4(0, 0, 1, region_.high.y)})
    facet = partBehind(facet, side);
  for (size_t i = 2; i < facet.size(); ++i) {
    const uint32_t a = numberOf(facet[0], lining), b = numberOf(facet[i - 1], lining), c = numberOf(facet[i], lining);
    if (a != b && b != c && c != a) parts.triangles.insert(parts.triangles.end(), {a, b, c});
  }
}

}  // namespace farfield::editor

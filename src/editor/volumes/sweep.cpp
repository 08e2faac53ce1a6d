#include "editor/volumes/sweep.h"

#include <algorithm>

#include "editor/features/drafts.h"
#include "editor/volumes/facets.h"
#include "editor/volumes/work.h"

namespace farfield::editor {
namespace {

using Station = Tunnel::Station;
/// Metres to the right of a station and up, from the right over the top to the left.
using Profile = std::vector<dvec2>;

constexpr double kRoot2 = std::numbers::sqrt2;
/// In metres. The ground is cut where it comes so near to the bore, which leaves the cells' edges inside the bank.
constexpr double kCutMargin = 0.6;
/// A portal is a wall so thick, which stands so far out of its bank.
constexpr double kPortalThickness = 1.2, kParapet = 0.7;

Profile boreOf(const Tunnel& tunnel) {
  // From the right edge of the floor to the crown, as shares of the radius. Sines might differ between platforms.
  constexpr std::array<dvec2, 6> kRightHalf{
      {{0.9075, -0.42}, {0.995, -0.0993}, {0.9725, 0.2331}, {0.8423, 0.539}, {0.6191, 0.7853}, {0.3277, 0.9448}}};
  Profile profile;
  for (const dvec2 point : kRightHalf) profile.push_back(point * tunnel.radius);
  profile.emplace_back(0, tunnel.radius);
  for (size_t i = kRightHalf.size(); i-- > 0;) profile.emplace_back(-profile[i].x, profile[i].y);
  return profile;
}

/// Of an edge of a profile.
dvec2 outwards(dvec2 from, dvec2 to) { return glm::normalize(dvec2(to.y - from.y, from.x - to.x)); }

FacetCorner cornerAt(const Station& station, dvec2 across, dvec2 normal = {0, 0}) {
  return {station.pointAt(across), station.pointAt(normal) - station.at};
}

/// The height of a bank over the middle of its bore, at so many metres to a side.
double bankHeight(const Tunnel& tunnel, double side) {
  return std::min(tunnel.outerRadius(), kRoot2 * tunnel.outerRadius() - std::abs(side));
}

/// The stations that keep to the curve. Near a mouth they are closer, as daylight is worked out at each.
std::vector<size_t> ringsOf(const Tunnel& tunnel) {
  constexpr double kStray = 0.08, kLongestSpan = 40;
  const std::vector<Station>& stations = tunnel.stations;
  std::vector<size_t> rings{0};
  for (size_t next = 2; next < stations.size(); ++next) {
    const Station &from = stations[rings.back()], &to = stations[next];
    const double fromMouth = std::min(from.along, tunnel.length() - to.along);
    const auto strays = [&](const Station& between) {
      return world::footOn(xz(from.at), xz(to.at), xz(between.at)).distance > kStray;
    };
    if (to.along - from.along > std::min(4 + fromMouth / 2, kLongestSpan) || glm::dot(from.right, to.right) < 0.98 ||
        std::ranges::any_of(std::span(stations).subspan(rings.back(), next - rings.back()), strays))
      rings.push_back(next - 1);
  }
  rings.push_back(stations.size() - 1);
  return rings;
}

/// The part of a tunnel from one ring to the next.
struct Span {
  const Tunnel* tunnel;
  size_t from, to;
  /// A little less than its bore, so that what is cut by it overlaps the walls.
  Convex air;
  /// The other spans whose air it may meet.
  std::vector<const Convex*> crossing;

  [[nodiscard]] const Station& first() const { return tunnel->stations[from]; }
  [[nodiscard]] const Station& last() const { return tunnel->stations[to]; }
};

/// The floor comes last.
std::vector<Facet> liningOf(const Span& span) {
  const Profile bore = boreOf(*span.tunnel);
  std::vector<Facet> facets;
  for (size_t i = 0; i < bore.size(); ++i) {
    const bool floor = i + 1 == bore.size();
    const dvec2 a = bore[i], b = bore[floor ? 0 : i + 1];
    const auto at = [&](const Station& station, dvec2 across) {
      return cornerAt(station, across, floor ? dvec2(0, 1) : -glm::normalize(across));
    };
    facets.push_back({at(span.first(), a), at(span.first(), b), at(span.last(), b), at(span.last(), a)});
  }
  return facets;
}

Convex airOf(const Span& span) {
  constexpr double kOverlap = 0.03;
  const Station &first = span.first(), &last = span.last();
  Convex air{.planes = {{-first.forward(), -glm::dot(first.forward(), first.at)},
                        {last.forward(), glm::dot(last.forward(), last.at)}},
             .centre = (first.at + last.at) / 2.0,
             .radius = glm::distance(first.at, last.at) / 2 + span.tunnel->radius};
  for (const Facet& wall : liningOf(span)) {
    const dvec3 out = -normalOfFacet(wall);
    air.planes.emplace_back(out, glm::dot(out, wall[0].at + wall[2].at) / 2 - kOverlap);
  }
  return air;
}

class Sweeper {
 public:
  Sweeper(const world::EditGrid& grid, TileKey key, Land& land)
      : grid_(grid), key_(key), region_(grid.regionOf(key)), land_(land), mesh_(grid, key) {}

  void addLamps(const Tunnel& tunnel) {
    constexpr double kSpacing = 24;
    const vec3 intensity = kWarmWhite * float(0.12 * tunnel.radius * tunnel.radius);
    for (double next = kSpacing / 2; const Station& station : tunnel.stations) {
      if (station.along < next) continue;
      next += kSpacing;
      if (holds(xz(station.at)))
        mesh_.parts.lamps.push_back(lampAt(station.pointAt({0, 0.7 * tunnel.radius}), intensity, kSpacing));
    }
  }

  void addSpans(const Tunnel& tunnel) {
    const std::vector<size_t> rings = ringsOf(tunnel);
    for (size_t i = 1; i < rings.size(); ++i) {
      Span span{&tunnel, rings[i - 1], rings[i]};
      if (!world::overlap(tunnel.regionOf(span.from, span.to), region_)) continue;
      span.air = airOf(span);
      spans_.push_back(std::move(span));
    }
  }

  world::VolumeParts finish() {
    findCrossings();
    for (const Span& span : spans_) addInside(span);
    mesh_.parts.indoors = uint32_t(mesh_.parts.vertices.size());
    mesh_.part();
    for (const Span& span : spans_) addOutside(span);
    for (const auto& [code, opening] : openings_) mesh_.parts.openings.push_back(opening);
    return std::move(mesh_.parts);
  }

 private:
  [[nodiscard]] bool holds(dvec2 place) const {
    return land_.extent().contains(place) && tileNearest(grid_, key_.level, place) == key_;
  }
  /// Over the middle of the bore.
  double groundBeside(const Station& station, double side) {
    return land_.height(xz(station.pointAt({side, 0})), 0, Land::Stage::Roads) - station.at.y;
  }

  void findCrossings() {
    for (Span& span : spans_) {
      const double reach = span.air.radius + span.tunnel->widestBank();
      for (const Span& other : spans_) {
        const bool joined = other.tunnel == span.tunnel && other.to >= span.from && other.from <= span.to;
        if (!joined && glm::distance(xz(span.air.centre), xz(other.air.centre)) < reach + other.air.radius)
          span.crossing.push_back(&other.air);
      }
    }
  }

  void add(const Span& span, Facet facet, uint8_t lining) {
    if (facet.front().normal == dvec3(0)) {
      for (const dvec3 normal = normalOfFacet(facet); FacetCorner& corner : facet) corner.normal = normal;
    }
    std::vector<Facet> parts{std::move(facet)};
    for (const Convex* air : span.crossing) {
      for (const Facet& part : std::exchange(parts, {})) appendOutside(part, *air, parts);
    }
    for (Facet& part : parts) mesh_.add(std::move(part), lining);
  }

  void addInside(const Span& span) {
    const std::vector<Facet> lining = liningOf(span);
    for (const Facet& facet : lining)
      add(span, facet, &facet == &lining.back() ? span.tunnel->paving : span.tunnel->rock);
  }

  bool isBuried(const Tunnel& tunnel, const Station& station) {
    constexpr double kSpare = 1;
    return std::ranges::all_of(std::array{-1.0, -0.4, 0.0, 0.4, 1.0}, [&](double share) {
      const double side = share * tunnel.outerRadius();
      return groundBeside(station, side) > bankHeight(tunnel, side) + kSpare;
    });
  }

  /// Each side runs down until it is in the ground. At a road, or far from the bore, a wall holds it up.
  Profile bankAt(const Tunnel& tunnel, const Station& station) {
    constexpr double kStep = 1, kFooting = 1.5;
    const double top = tunnel.outerRadius();
    std::array<Profile, 2> halves;
    for (const double sign : {1.0, -1.0}) {
      double side = top, ground = groundBeside(station, sign * side);
      while (side + kStep <= tunnel.widestBank() && ground < bankHeight(tunnel, side) + kStep) {
        const dvec2 next = xz(station.pointAt({sign * (side + kStep), 0}));
        if (world::nearestRoad(land_.shapesAt(next), next).outside < wgsl::kShoulder) break;
        side += kStep;
        ground = groundBeside(station, sign * side);
      }
      const double shoulder = bankHeight(tunnel, side);
      halves[sign < 0 ? 1 : 0] = {{sign * side, std::min({ground, shoulder, -tunnel.floor}) - kFooting},
                                  {sign * side, shoulder},
                                  {sign * (kRoot2 - 1) * top, top}};
    }
    halves[0].insert(halves[0].end(), halves[1].rbegin(), halves[1].rend());
    return halves[0];
  }

  void addOutside(const Span& span) {
    const Tunnel& tunnel = *span.tunnel;
    // A bank has a ring at every other station.
    for (size_t from = span.from; from < span.to; from += 2) {
      const size_t to = std::min(from + 2, span.to);
      const auto stations = std::span(tunnel.stations).subspan(from, to - from + 1);
      const bool atMouth = from == 0 || to + 1 == tunnel.stations.size();
      if (!atMouth && std::ranges::all_of(stations, [&](const Station& at) { return isBuried(tunnel, at); })) continue;
      const Profile first = bankAt(tunnel, stations.front()), last = bankAt(tunnel, stations.back());
      addBank(span, stations.front(), first, stations.back(), last);
      markCells(tunnel, stations.front(), stations.back(),
                {std::min(first.back().x, last.back().x), std::max(first.front().x, last.front().x)});
      if (from == 0) addPortal(span, stations.front(), first);
      if (to + 1 < tunnel.stations.size()) continue;
      Profile seenFromOutside(last.rbegin(), last.rend());
      for (dvec2& point : seenFromOutside) point.x = -point.x;
      addPortal(span, {stations.back().at, 0, -stations.back().right}, seenFromOutside);
    }
  }

  void addBank(const Span& span, const Station& from, const Profile& first, const Station& to, const Profile& last) {
    for (size_t i = 1; i < first.size(); ++i) {
      const bool wall = i == 1 || i + 1 == first.size();
      const auto at = [&](const Station& station, const Profile& profile, size_t point) {
        // These normals round it, and keep it gentle enough for the rules to give it grass.
        const double side = std::copysign(1.0, profile[point].x);
        const double lean = profile[point].y < span.tunnel->outerRadius() ? 0.6 : 0.25;
        return cornerAt(station, profile[point], wall ? dvec2(side, 0) : dvec2(side * lean, 1));
      };
      add(span, {at(from, first, i), at(from, first, i - 1), at(to, last, i - 1), at(to, last, i)},
          wall ? span.tunnel->rock : uint8_t(wgsl::kRuledLining));
    }
  }

  /// What lies between two convex profiles, as seen from behind the station. Each edge goes to the other profile's
  /// corner that is farthest out in its direction.
  void addFace(const Span& span, const Station& station, const Profile& inner, const Profile& outer, bool reversed) {
    for (const Profile* own : {&inner, &outer}) {
      for (size_t i = 0; i < own->size(); ++i) {
        const dvec2 a = (*own)[i], b = (*own)[(i + 1) % own->size()], out = outwards(a, b);
        // Of two that are as far out, the inner profile's edges take the later and the outer's the earlier.
        const dvec2 way = out + dvec2(-out.y, out.x) * (own == &inner ? 1e-6 : -1e-6);
        const dvec2 apex =
            std::ranges::max(own == &inner ? outer : inner, {}, [&](dvec2 p) { return glm::dot(p, way); });
        Facet facet{cornerAt(station, a), cornerAt(station, b), cornerAt(station, apex)};
        if ((own == &inner) != reversed) std::ranges::reverse(facet);
        add(span, std::move(facet), span.tunnel->rock);
      }
    }
  }

  /// `mouth` looks into the tunnel.
  void addPortal(const Span& span, const Station& mouth, const Profile& bank) {
    const Tunnel& tunnel = *span.tunnel;
    const Profile bore = boreOf(tunnel);
    Profile wall = bank;
    for (size_t i = 0; i < wall.size(); ++i)
      wall[i] += dvec2(std::copysign(kParapet / 2, wall[i].x), i == 0 || i + 1 == wall.size() ? -kParapet : kParapet);
    Station back = mouth;
    back.at += mouth.forward() * kPortalThickness;
    addFace(span, mouth, bore, wall, false);
    Profile aroundBore = bore;
    for (dvec2& point : aroundBore) point *= 1 + kCutMargin / tunnel.radius;
    addFace(span, back, aroundBore, wall, true);
    for (size_t i = 1; i < wall.size(); ++i) {
      add(span,
          {cornerAt(mouth, wall[i]), cornerAt(mouth, wall[i - 1]), cornerAt(back, wall[i - 1]),
           cornerAt(back, wall[i])},
          tunnel.rock);
    }
    addSill(span, mouth);
    if (!holds(xz(mouth.at))) return;
    const TileKey tile = tileNearest(grid_, grid_.volumeLevel, xz(mouth.at));
    const dvec2 corner = grid_.regionOf(tile).low;
    world::Opening& daylight = mesh_.parts.openings.emplace_back(tile.at);
    daylight.middle = (mouth.at - dvec3(corner.x, 0, corner.y)) / world::unitOfVolumes(grid_);
    const dvec3 area = mouth.forward() * (-2.4 * tunnel.radius * tunnel.radius);
    for (int axis = 0; axis < 3; ++axis) daylight.area[axis] = float(world::snapped(area[axis], world::kDepthStep));
  }

  /// Where the ground at a mouth is over the floor, this closes the view under it from inside.
  void addSill(const Span& span, const Station& mouth) {
    constexpr int kSteps = 8;
    const double floor = -span.tunnel->floor, step = 2 * span.tunnel->radius / kSteps;
    for (int i = 0; i < kSteps; ++i) {
      const double left = i * step - span.tunnel->radius, right = left + step;
      const dvec2 tops = glm::max(dvec2(groundBeside(mouth, left), groundBeside(mouth, right)), floor);
      if (std::max(tops.x, tops.y) < floor + 0.01) continue;
      add(span,
          {cornerAt(mouth, {right, floor - 0.1}), cornerAt(mouth, {left, floor - 0.1}), cornerAt(mouth, {left, tops.x}),
           cornerAt(mouth, {right, tops.y})},
          span.tunnel->rock);
    }
  }

  /// The cells under a piece of bank that reaches from `sides.x` to `sides.y`.
  void markCells(const Tunnel& tunnel, const Station& from, const Station& to, dvec2 sides) {
    const dvec2 cell = grid_.cellSize(grid_.volumeLevel);
    const dvec2 a = xz(from.at), b = xz(to.at), reach(std::max(-sides.x, sides.y));
    const Box own = Box{key_.at, key_.at + 1}.coarsened(grid_.volumeLevel - key_.level - world::kEditTileShift);
    const Box cells{world::cellUnder((glm::min(a, b) - reach - grid_.origin) / cell),
                    world::cellUnder((glm::max(a, b) + reach - grid_.origin) / cell) + 1};
    // No cell that is cut may reach out of a mouth.
    const double inset = glm::length(cell) / 2;
    const dvec2 insets(&from == &tunnel.stations.front() ? inset : 0, &to == &tunnel.stations.back() ? inset : 0);
    cells.within(own).within(grid_.cellsAt(grid_.volumeLevel)).forEach([&](ivec2 at) {
      const dvec2 place = grid_.positionOf(grid_.volumeLevel, dvec2(at) + 0.5);
      const dvec2 along(glm::dot(place - a, xz(from.forward())), glm::dot(b - place, xz(to.forward())));
      if (along.x < 0 || along.y < 0) return;
      const double share = along.x / std::max(along.x + along.y, 1e-9);
      const double side = glm::mix(glm::dot(place - a, xz(from.right)), glm::dot(place - b, xz(to.right)), share);
      if (side < sides.x || side > sides.y) return;
      const double ground = land_.height(place, 0, Land::Stage::Roads) - glm::mix(from.at.y, to.at.y, share);
      if (ground > bankHeight(tunnel, side)) return;
      const ivec2 tile = at >> world::kEditTileShift, within = at & (world::kEditTileCells - 1);
      world::Opening& opening = openings_.try_emplace(grid_.codeOf({grid_.volumeLevel, tile}), tile).first->second;
      opening.overhung[size_t(within.y)] |= 1U << within.x;
      if (glm::length(dvec2(side, std::max(ground, 0.0))) < tunnel.radius + kCutMargin &&
          glm::all(glm::greaterThanEqual(along, insets)))
        opening.cut[size_t(within.y)] |= 1U << within.x;
    });
  }

  const world::EditGrid& grid_;
  TileKey key_;
  Region region_;
  Land& land_;
  FacetMesh mesh_;
  std::vector<Span> spans_;
  /// By the codes of their tiles.
  std::map<uint64_t, world::Opening> openings_;
};

}  // namespace

world::VolumeParts sweptTunnels(const world::EditGrid& grid, TileKey key, std::span<const TunnelInTile> tunnels,
                                Land& land) {
  Sweeper sweeper(grid, key, land);
  for (const auto [tunnel, marched] : tunnels) {
    sweeper.addLamps(*tunnel);
    if (!marched) sweeper.addSpans(*tunnel);
  }
  return sweeper.finish();
}

}  // namespace farfield::editor

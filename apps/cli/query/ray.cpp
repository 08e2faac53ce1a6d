#include <glm/gtc/bitfield.hpp>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include "cli/query/number_lines.h"
#include "cli/query/queries.h"
#include "solids/native/first_hit.h"
#include "stream/native/site_folder.h"

namespace farfield::cli {
namespace {

struct RayArguments {
  std::string site;
  double maxDistance = 1e9;
  bool solids = false;
};

/// The rays' numbers, by their origins along a Z curve, so that those which need the same tiles come together.
std::vector<std::pair<uint32_t, size_t>> neighboursFirst(std::span<const double> numbers, const Region& world) {
  std::vector<std::pair<uint32_t, size_t>> order(numbers.size() / 6);
  for (size_t i = 0; i < order.size(); ++i) {
    const dvec2 share = (dvec2(numbers[6 * i], numbers[6 * i + 2]) - world.low) / world.size();
    const auto step = [](double own) { return uint16_t(own > 0 ? std::min(own, 1.0) * UINT16_MAX : 0); };
    order[i] = {glm::bitfieldInterleave(step(share.x), step(share.y)), i};
  }
  tbb::parallel_sort(order);
  return order;
}

Result<std::string> castRays(stream::SiteFolder& site, std::span<const double> numbers, const RayArguments& arguments) {
  const auto order = neighboursFirst(numbers, site.manifest().terrain.heights.extent());
  std::vector<world::RayHit> hits(order.size());
  tbb::parallel_for(tbb::blocked_range<size_t>(0, hits.size(), 16), [&](const tbb::blocked_range<size_t>& range) {
    world::Surface surface = site.surface();
    solids::SolidRays rays(site);
    for (const auto& [place, i] : std::span(order).subspan(range.begin(), range.size())) {
      const double* ray = &numbers[6 * i];
      const dvec3 origin(ray[0], ray[1], ray[2]), direction(ray[3], ray[4], ray[5]);
      if (!std::isnormal(glm::length(direction)) || glm::length(origin) > 1e9) continue;
      const double reach = arguments.maxDistance;
      hits[i] = (arguments.solids ? rays.firstHit(origin, direction, reach)
                                  : world::raycast(surface, origin, direction, reach))
                    .value_or(world::RayHit());
    }
  });
  FF_CHECK(site.status());
  std::string text;
  for (const auto& [hit, distance, position, normal] : hits) {
    if (hit) appendNumbers(text, {distance, position.x, position.y, position.z, normal.x, normal.y, normal.z}, 4);
    text += hit ? "\n" : "miss\n";
  }
  return text;
}

}  // namespace

void addRay(Command program) {
  Command command = program.subcommand("ray",
                                       "Read \"x,y,z,dx,dy,dz\" lines, and print where each ray meets the ground, as "
                                       "\"distance,x,y,z,nx,ny,nz\" or \"miss\"",
                                       "echo 0,5000,0,1,-1,0 | farfield ray site");
  auto& arguments = command.arguments<RayArguments>();
  command.option("SITE", arguments.site, "The site's folder", Need::Required);
  command.option("--max-distance M", arguments.maxDistance, "How far a ray reaches");
  command.flag("--solids", arguments.solids, "Bridges, buildings, props and trunks stop a ray too");
  command.run([&arguments]() -> Status {
    if (arguments.maxDistance <= 0) badUsage("--max-distance must be above zero");
    FF_TRY(const auto site, stream::SiteFolder::open(arguments.site));
    return answerNumberLines("x,y,z,dx,dy,dz",
                             [&](std::span<const double> numbers) { return castRays(*site, numbers, arguments); });
  });
}

}  // namespace farfield::cli

#include <iostream>

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include "cli/query/number_lines.h"
#include "cli/query/queries.h"
#include "stream/native/site_folder.h"
#include "world/edits/volumes_near.h"
#include "world/surface_patch.h"
#include "world/water.h"

namespace farfield::cli {
namespace {

struct HeightArguments {
  std::string site;
  bool lonLat = false, normals = false, water = false;
};

struct HeightQuery {
  size_t tile = 0, line = 0;
  dvec2 position{0};
};

/// Those within the world, in the order of their tiles, so that each tile is decoded once.
std::vector<HeightQuery> queriesOf(std::span<const double> numbers, const world::Terrain& terrain, bool lonLat) {
  const world::Pyramid& heights = terrain.heights;
  // A raster's pixels reach past its outermost samples.
  const Region covered{heights.extent().low - heights.spacing, heights.extent().high + heights.spacing};
  std::vector<HeightQuery> queries(numbers.size() / 2);
  tbb::parallel_for(size_t(0), queries.size(), [&](size_t line) {
    const dvec2 given(numbers[2 * line], numbers[2 * line + 1]);
    const dvec2 position = lonLat ? terrain.georeference->positionOf(given) : given;
    const bool inside = covered.contains(position) && !(lonLat && std::abs(given.y) > 90);
    queries[line] = {inside ? heights.indexOf(world::placeOf(heights, position, 0).key) : SIZE_MAX, line, position};
  });
  std::erase_if(queries, [](const HeightQuery& query) { return query.tile == SIZE_MAX; });
  tbb::parallel_sort(queries, [](const HeightQuery& a, const HeightQuery& b) { return a.tile < b.tile; });
  return queries;
}

struct HeightAnswer {
  std::optional<world::GroundPoint> ground;
  double waterLevel = NAN;
};

std::vector<HeightAnswer> answersTo(stream::SiteFolder& site, std::span<const HeightQuery> queries, size_t lines,
                                    bool withWater) {
  std::vector<HeightAnswer> answers(lines);
  tbb::parallel_for(tbb::blocked_range<size_t>(0, queries.size(), 256), [&](const tbb::blocked_range<size_t>& range) {
    world::Surface surface = site.surface();
    for (const HeightQuery& query : queries.subspan(range.begin(), range.size())) {
      auto& [ground, level] = answers[query.line];
      ground = world::topmostAt(surface, query.position);
      if (!ground || !withWater) continue;
      const auto water = world::waterAt(site.manifest().climate, surface, query.position, ground->height);
      if (water && water->covers(ground->height)) level = water->level;
    }
  });
  return answers;
}

Status printHeights(const HeightArguments& arguments) {
  FF_TRY(const auto site, stream::SiteFolder::open(arguments.site));
  const world::Terrain& terrain = site->manifest().terrain;
  if (arguments.lonLat && !terrain.georeference) {
    return fail(arguments.site,
                " was built from elevation without a georeference. Leave out --lonlat, and give x,z in metres.");
  }
  size_t outside = 0;
  FF_CHECK(answerNumberLines(arguments.lonLat ? "lon,lat" : "x,z",
                             [&](std::span<const double> numbers) -> Result<std::string> {
                               const std::vector<HeightQuery> queries = queriesOf(numbers, terrain, arguments.lonLat);
                               outside += numbers.size() / 2 - queries.size();
                               const auto points = answersTo(*site, queries, numbers.size() / 2, arguments.water);
                               FF_CHECK(site->status());
                               std::string text;
                               for (const auto& [ground, level] : points) {
                                 appendNumbers(text, {ground ? ground->height : NAN}, 4);
                                 if (arguments.water) appendNumbers(text += ',', {level}, 4);
                                 if (arguments.normals) {
                                   const vec3 normal = ground ? ground->normal() : vec3(NAN);
                                   appendNumbers(text += ',', {normal.x, normal.y, normal.z}, 5);
                                 }
                                 text += '\n';
                               }
                               return text;
                             }));
  const dvec2 reach = terrain.heights.extent().high;
  if (outside > 0) {
    std::cerr << concat(outside, " of the points lie outside the world, which reaches ", reach.x,
                        " m east and west and ", reach.y, " m north and south of its centre. Their height is nan.\n");
  }
  return {};
}

}  // namespace

void addHeight(Command program) {
  Command command = program.subcommand("height", "Read \"x,z\" lines, and print the ground's height for each",
                                       "echo 1.52,42.51 | farfield height site --lonlat");
  auto& arguments = command.arguments<HeightArguments>();
  command.option("SITE", arguments.site, "The site's folder", Need::Required);
  command.flag("--lonlat", arguments.lonLat, "The lines are \"lon,lat\" in WGS 84 degrees");
  command.flag("--normals", arguments.normals, "Print \"height,nx,ny,nz\"");
  command.flag("--water", arguments.water, "Print \"height,level\"; the water's level is nan on dry ground");
  command.run([&arguments] { return printHeights(arguments); });
}

}  // namespace farfield::cli

#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/query/queries.h"
#include "stream/native/site_folder.h"

namespace farfield::cli {
namespace {

using Facts = nlohmann::ordered_json;

struct InfoArguments {
  std::string site;
  bool json = false, verify = false;
};

template <glm::length_t N, class T>
Facts toMillimetres(glm::vec<N, T> metres) {
  Facts list = Facts::array();
  for (int i = 0; i < N; ++i) list.push_back(std::round(double(metres[i]) * 1000) / 1000);
  return list;
}

Facts namesOf(const auto& items) {
  Facts names = Facts::array();
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

Facts factsOf(const world::Manifest& manifest, world::TreeCount trees, uint64_t bytes, size_t files) {
  const world::Terrain& terrain = manifest.terrain;
  Facts facts{{"title", manifest.title},
              {"size_m", toMillimetres(terrain.heights.extent().size())},
              {"height_m", toMillimetres(manifest.heightRange())},
              {"samples", {terrain.heights.samples.x, terrain.heights.samples.y}},
              {"spacing_m", {terrain.heights.spacing.x, terrain.heights.spacing.y}},
              {"voids", terrain.voids},
              {"centre_lonlat", nullptr},
              {"biome", manifest.biome.empty() ? Facts() : Facts(manifest.biome)},
              {"trees", trees.trees},
              {"trees_exact", trees.exact},
              {"species", namesOf(manifest.species)},
              {"materials", namesOf(manifest.layers)},
              {"props", namesOf(manifest.props)},
              {"features", Facts::object()},
              {"scenarios", namesOf(manifest.scenarios)},
              {"start", {{"eye", toMillimetres(manifest.start.eye)}, {"at", toMillimetres(manifest.start.at)}}},
              {"credits", Facts::array()},
              {"bytes", bytes},
              {"files", files},
              {"format_version", manifest.formatVersion()}};
  for (const auto& [type, count] : manifest.edits.counts) facts["features"][type] = count;
  if (const auto& place = terrain.georeference) facts["centre_lonlat"] = {place->centre.x, place->centre.y};
  for (const world::Credit& credit : manifest.credits) {
    facts["credits"].push_back(
        {{"title", credit.title}, {"author", credit.author}, {"license", credit.license}, {"url", credit.url}});
  }
  return facts;
}

std::string jsonText(const Facts& facts) { return facts.dump(-1, ' ', false, Facts::error_handler_t::replace); }

Status printInfo(const InfoArguments& arguments) {
  const std::filesystem::path folder = arguments.site;
  FF_TRY(const auto site, stream::SiteFolder::open(folder));
  const std::vector<world::FileRef> files = world::filesOf(site->manifest());
  std::error_code error;
  uint64_t bytes = std::filesystem::file_size(folder / world::kManifestName, error);
  for (const world::FileRef& file : files) {
    if (arguments.verify || std::filesystem::file_size(folder / file.name(), error) != file.bytes)
      FF_CHECK(site->read(file));
    bytes += file.bytes;
  }
  world::Surface surface = site->surface();
  const Facts facts =
      factsOf(site->manifest(), world::countTrees(site->manifest(), surface, *site), bytes, files.size() + 1);
  FF_CHECK(site->status());
  if (arguments.json) {
    std::cout << jsonText(facts) << '\n';
    return {};
  }
  for (const auto& [name, value] : facts.items())
    std::cout << std::left << std::setw(16) << name << jsonText(value) << '\n';
  return {};
}

}  // namespace

void addInfo(Command program) {
  Command command = program.subcommand("info", "Describe a site", "farfield info site --json");
  auto& arguments = command.arguments<InfoArguments>();
  command.option("SITE", arguments.site, "The site's folder", Need::Required);
  command.flag("--json", arguments.json, "Print one JSON object");
  command.flag("--verify", arguments.verify, "Check every file against its hash, and not just its size");
  command.run([&arguments] { return printInfo(arguments); });
}

}  // namespace farfield::cli

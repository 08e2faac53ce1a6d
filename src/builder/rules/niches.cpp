#include "builder/rules/niches.h"

#include <algorithm>
#include <map>

#include "builder/starter/starter_set.h"

namespace farfield::builder {
namespace {

using enum Habit;

Niche bushes() { return {"bush", Open, {0.08f, 0.11f}, 0.5f, 3, -0.12f}; }
Niche boulders() { return {"boulder", Open, {0.004f, 0.025f}, 0.4f, 3, -0.5f}; }

/// Cacti are American. A desert that is nowhere in particular has them too.
std::vector<Niche> desertNiches(const Land& land) {
  const dvec2 place = land.place.value_or(dvec2(0));
  const bool hasCacti = land.transplanted || (std::remainder(place.x, 360.0) < -30 && std::abs(place.y) < 36.5);
  std::vector<Niche> niches{{.name = "scrub", .habit = Open, .density = vec2(0.07f), .clumping = 0.3f, .size = 0.55f},
                            {"boulder", Open, vec2(0.004f), 0.5f, 3, -Niche::kAllTheWay}};
  if (hasCacti) {
    niches.push_back({"cactus", Open, vec2(0.035f), 0.25f, 1, land.transplanted ? 0.2f : 1.1f});
  } else if (std::abs(place.y) < 33) {
    niches.push_back(
        {.name = "acacia", .habit = Open, .density = vec2(0.002f), .clumping = 0.6f, .highest = 1, .size = 0.7f});
  }
  return niches;
}

std::vector<Niche> northernNiches() {
  return {{"spruce", Woods, {0.2f, 0.62f}, 0.12f},
          {"beech", Woods, {0.42f, 0.24f}, 0.4f, 1, 0.38f},
          {"birch", Woods, {0.1f, 0.06f}, 0, 1, 0.15f},
          {"pine", Woods, {0.22f, 0.18f}, 0.55f, 2, 0.1f},
          {"larch", Woods, {0, 0.3f}, 0.3f, 2, 0, 0.4f},
          bushes(),
          boulders()};
}

std::vector<Niche> naturalNiches(const Land& land) {
  switch (land.biome) {
    case Biome::Boreal:
      return {{.name = "spruce", .density = vec2(0.55f), .clumping = 0.15f, .highest = 0.12f, .size = 0.85f},
              {.name = "birch", .density = vec2(0.16f), .clumping = 0.2f, .stand = 1, .size = 0.8f},
              {"pine", Woods, vec2(0.26f), 0.5f, 2, 0.2f},
              bushes(),
              boulders()};
    case Biome::Mediterranean:
      return {{"holm-oak", Woods, vec2(0.5f), 0.15f, 0, 0.7f},
              {.name = "pine", .density = {0.12f, 0.3f}, .clumping = 0.4f, .stand = 2, .size = 0.8f},
              {"cypress", Open, vec2(0.03f), 0.7f, 1, 0.9f},
              {"scrub", Open, vec2(0.4f), 0.3f, 3, -0.12f},
              boulders()};
    case Biome::Tropical:
      return {{"rainforest-tree", Woods, vec2(0.55f)},
              {"kapok", Woods, vec2(0.014f), 0, 0, 1.2f},
              {"tree-fern", Woods, vec2(0.24f)},
              {.name = "palm",
               .habit = Open,
               .density = vec2(0.4f),
               .clumping = 0.3f,
               .stand = 1,
               .highest = 1.2f,
               .ceiling = 120},
              {"bush", Open, vec2(0.3f), 0.15f, 3, -0.12f}};
    case Biome::Savanna:
      return {{"acacia", Open, vec2(0.022f), 0.3f, 0, 0.3f},
              {.name = "scrub", .habit = Open, .density = vec2(0.06f), .clumping = 0.5f, .stand = 3, .size = 0.8f},
              {"boulder", Open, {0.001f, 0.01f}, 0.6f, 2, -0.5f}};
    case Biome::Desert:
      return desertNiches(land);
    case Biome::Polar:
      return {{.name = "scrub", .habit = Open, .density = vec2(0.12f), .clumping = 0.4f, .highest = -2, .size = 0.4f},
              {"boulder", Open, vec2(0.025f), 0.4f, 3, -Niche::kAllTheWay}};
    default:
      if (land.southwards > 0) return northernNiches();
      // The south has no spruce, larch or birch. Its beeches and evergreens reach the tree line.
      return {{"beech", Woods, vec2(0.45f), 0.1f},
              {"holm-oak", Woods, vec2(0.25f), 0.3f, 1, 0.15f},
              {"tree-fern", Woods, vec2(0.1f), 0.4f, 2, 0.5f},
              bushes(),
              boulders()};
  }
}

/// Puts the species of `mix` where a map has it, in place of where they grow by nature.
void followMap(std::vector<Niche>& niches, const Vegetation& mix, Habit habit) {
  double total = 0;
  for (const edits::Share& share : mix.species) total += share.weight;
  for (const edits::Share& share : mix.species) {
    const Niche mapped{starterName(share.species).value_or(""), habit, vec2(float(mix.density * share.weight / total))};
    const auto natural = std::ranges::find(niches, mapped.name, &Niche::name);
    (natural == niches.end() ? niches.emplace_back() : *natural) = mapped;
  }
}

/// Shares the trees out among their ages, and gives woods their dead and cliffs their crags.
std::vector<Niche> withAllForms(std::vector<Niche> niches, Biome biome) {
  // The shares of the old and of the young.
  const std::map<std::string, vec2> ages{{"spruce", {0.36f, 0.14f}}, {"beech", {0.4f, 0.16f}},
                                         {"pine", {0.35f, 0}},       {"holm-oak", {0.3f, 0.18f}},
                                         {"acacia", {0.35f, 0}},     {"rainforest-tree", {0.35f, 0.15f}}};
  const Niche chief = niches.front();
  for (size_t i = 0, grown = niches.size(); i < grown; ++i) {
    const Niche whole = niches[i];
    const auto shares = ages.find(whole.name);
    for (int age = 0; age < 2 && shares != ages.end() && shares->second[age] > 0; ++age) {
      Niche& form = niches.emplace_back(whole);
      form.name = (age == 0 ? "old-" : "young-") + whole.name;
      form.formOf = whole.name;
      form.density *= shares->second[age];
      // No tree grows old in the last of the woods.
      if (age == 0 && whole.habit == Woods) form.highest += 0.1f;
      niches[i].density -= form.density;
    }
  }
  if (chief.habit == Woods) {
    niches.push_back({"snag", Woods, vec2(0.018f), 0, 0, chief.highest});
    niches.push_back({"log", Woods, vec2(0.06f), 0, 0, chief.highest});
  }
  const bool sandstone = biome == Biome::Savanna || biome == Biome::Desert;
  niches.push_back({sandstone ? "sandstone-crag" : "crag", Cliffs, vec2(0.32f), 0.45f, 6, -Niche::kAllTheWay});
  return niches;
}

}  // namespace

std::vector<Niche> mildNiches() { return withAllForms(northernNiches(), Biome::Alpine); }

std::vector<Niche> nichesOf(const Land& land, const LandCover& cover) {
  std::vector<Niche> niches = naturalNiches(land);
  const BiomeMembers members = membersOf(land.biome);
  const bool isTreeless = land.biome == Biome::Savanna || land.biome == Biome::Desert || land.biome == Biome::Polar;
  if (cover.hasMappedWoods && isTreeless) followMap(niches, members.wood, Woods);
  if (cover.scrub) followMap(niches, {{members.scrub.species.front()}, members.scrub.density}, Scrub);
  niches = withAllForms(std::move(niches), land.biome);
  constexpr float kLowestCliffs = 50;
  if (land.high - land.low < kLowestCliffs)
    std::erase_if(niches, [](const Niche& niche) { return niche.habit == Cliffs; });
  return niches;
}

}  // namespace farfield::builder

#include "import/raster/bands.h"

#include <algorithm>
#include <regex>

#include "import/letter_case.h"

namespace farfield::import {
namespace {

/// All but alpha.
std::vector<int> valueBands(const StoredRaster& raster) {
  std::vector<int> numbers;
  for (int number = 1; number <= std::ssize(raster.bands); ++number) {
    if (bandOf(raster, number).role != Band::Role::Alpha) numbers.push_back(number);
  }
  return numbers.empty() ? std::vector{1} : numbers;
}

/// Empty unless the file names all three.
std::vector<int> statedColors(const StoredRaster& raster) {
  const auto all = valueBands(raster);
  // Writers give the first three bands these roles by default, so descriptions count for more.
  for (const bool described : {true, false}) {
    std::vector<int> numbers;
    using enum Band::Role;
    for (const auto& [role, name] : {std::pair{Red, "red"}, {Green, "green"}, {Blue, "blue"}}) {
      const auto found = std::ranges::find_if(all, [&](int number) {
        return described ? lowerCase(bandOf(raster, number).description) == name : bandOf(raster, number).role == role;
      });
      if (found != all.end()) numbers.push_back(*found);
    }
    if (numbers.size() == 3) return numbers;
  }
  return {};
}

/// Zero for a name that is not one of heights, and highest for the bare ground's.
int likenessToHeights(const std::string& description) {
  const auto has = [name = lowerCase(description)](const char* words) {
    return std::regex_search(name, std::regex(concat("(^|[^a-z])(", words, ")([^a-z]|$)")));
  };
  if (has("uncertainty|uncert|error|err|std|stddev|stdev|sigma|variance|count|quality|mask|slope|aspect")) return 0;
  if (has("dtm|terrain|ground")) return 4;
  if (has("elevation|elev|dem|altitude|topo|topography|bathymetry|z")) return 3;
  if (has("canopy|vegetation|building")) return 0;
  return has("heights?|dsm") ? 2 : has("depth") ? 1 : 0;
}

std::string labelOfBand(const StoredRaster& raster, int number) {
  const std::string description = bandOf(raster, number).description;
  return description.empty() ? toText(number) : concat(number, " (", description, ")");
}

std::string listOfBands(const StoredRaster& raster) {
  constexpr int kMostListed = 12;
  std::string list;
  for (int number = 1; number <= std::min(int(raster.bands.size()), kMostListed); ++number) {
    list += concat(number == 1 ? "" : ", ", labelOfBand(raster, number));
  }
  return std::ssize(raster.bands) > kMostListed ? concat(list, " and so on to ", std::ssize(raster.bands)) : list;
}

}  // namespace

std::vector<int> colorBands(const StoredRaster& raster) {
  std::vector<int> numbers = statedColors(raster);
  if (numbers.empty()) numbers = valueBands(raster);
  numbers.resize(numbers.size() >= 3 ? 3 : 1);
  return numbers;
}

BandChoice heightBands(const StoredRaster& raster) {
  const auto all = valueBands(raster);
  if (all.size() == 1) return {all};
  const auto likeness = [&](int number) { return likenessToHeights(bandOf(raster, number).description); };
  const int best = std::ranges::max(all, {}, likeness);
  const bool isPicture =
      !statedColors(raster).empty() || (all.size() >= 3 && bandOf(raster, best).type == SampleType::Uint8);
  if (likeness(best) == 0 && isPicture) return {colorBands(raster)};
  return {{best},
          concat("band ", labelOfBand(raster, best), " of ", std::ssize(raster.bands),
                 " holds the heights (--band). The bands are ", listOfBands(raster), ".")};
}

Result<BandChoice> bandNamed(const StoredRaster& raster, const std::string& band) {
  for (int number = 1; number <= std::ssize(raster.bands); ++number) {
    if (band == toText(number) || lowerCase(band) == lowerCase(bandOf(raster, number).description))
      return BandChoice{{number}};
  }
  return fail("it has no band '", band, "'. Its bands are ", listOfBands(raster), ".");
}

}  // namespace farfield::import

#include "builder/rules/ground_kind.h"

#include <array>

#include "import/letter_case.h"

namespace farfield::builder {

Ground groundOf(const MaterialRecipe& material) {
  constexpr std::array<std::pair<std::string_view, Ground>, 17> kWords = {{{"snow", Ground::Snow},
                                                                           {"glacier", Ground::Snow},
                                                                           {"grass", Ground::Meadow},
                                                                           {"meadow", Ground::Meadow},
                                                                           {"moss", Ground::Meadow},
                                                                           {"scree", Ground::Scree},
                                                                           {"gravel", Ground::Scree},
                                                                           {"pebble", Ground::Scree},
                                                                           {"rock", Ground::Rock},
                                                                           {"cliff", Ground::Rock},
                                                                           {"sandstone", Ground::Rock},
                                                                           {"sand", Ground::Sand},
                                                                           {"beach", Ground::Sand},
                                                                           {"forest", Ground::Soil},
                                                                           {"dirt", Ground::Soil},
                                                                           {"soil", Ground::Soil},
                                                                           {"mud", Ground::Soil}}};
  if (material.snow.value_or(false)) return Ground::Snow;
  // With a slash at its end, a folder has no file name.
  const std::string name = import::lowerCase(material.name + (material.source / "").parent_path().filename().string() +
                                             material.colorMap.stem().string());
  for (const auto& [word, ground] : kWords) {
    if (name.find(word) != std::string::npos && !(ground == Ground::Snow && material.snow)) return ground;
  }
  return Ground::Unknown;
}

}  // namespace farfield::builder

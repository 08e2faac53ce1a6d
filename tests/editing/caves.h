#pragma once

#include <random>

#include "editing/edited_world.h"

namespace farfield::test {

/// Level at 100 m, with a ridge of 30 m along z = 0.
inline double ridge(dvec2 p) { return 100 + 30 * std::exp(-std::pow(p.y / 20, 2)); }

/// Through the ridge, with a level floor at 100.5 m.
constexpr const char* kBore = R"({"type":"dig","id":"bore","path":[[0,102.5,50],[0,102.5,-50]],"radius":3,"floor":2})";

/// So many carvings of every kind near the ground, within `reach` metres of the origin.
inline std::vector<std::string> randomCarvings(uint32_t seed, int count, double reach, double (*ground)(dvec2)) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return std::round(100 * (low + (high - low) * double(random()) * 0x1p-32)) / 100;
  };
  std::vector<std::string> lines;
  while (std::ssize(lines) < count) {
    const double radius = between(0.3, 3.5);
    dvec2 at{between(-reach, reach), between(-reach, reach)};
    std::string path;
    for (int point = 0; point < 3; ++point, at += dvec2{between(-5, 5), between(-5, 5)})
      path += concat(point > 0 ? ",[" : "[", at.x, ",", ground(at) + between(-4, 2), ",", at.y, "]");
    const std::array kinds{R"("dig")",
                           R"("dig","roughness":1,"curved":true)",
                           R"("dig","floor":0.4,"layer":"plan")",
                           R"("fill","roughness":0.6)",
                           R"("soften")",
                           R"("coat","material":null)"};
    lines.push_back(
        concat(R"({"type":)", kinds[random() % kinds.size()], R"(,"path":[)", path, R"(],"radius":)", radius, "}"));
  }
  return lines;
}

}  // namespace farfield::test

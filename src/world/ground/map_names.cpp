#include "world/ground/map_names.h"

#include <cctype>
#include <cstdlib>
#include <optional>

#include "world/ground/wrapped.h"

namespace farfield::world {
namespace {

using Words = std::vector<std::string>;

/// In lower case, split at punctuation and where a capital follows a small letter or a digit.
Words wordsOf(std::string_view name) {
  Words words(1);
  unsigned char before = 0;
  for (const unsigned char c : name) {
    const bool letter = std::isalnum(c) || c > 127;
    const bool starts = std::isupper(c) && (std::islower(before) || (std::isdigit(before) && c != 'K'));
    if ((!letter || starts) && !words.back().empty()) words.emplace_back();
    if (letter) words.back() += char(std::tolower(c));
    before = c;
  }
  return words;
}

/// The word's place in a list that is separated by spaces.
std::optional<size_t> placeIn(std::string_view list, const std::string& word) {
  const size_t place = concat(" ", list, " ").find(concat(" ", word, " "));
  return place == std::string::npos ? std::nullopt : std::optional(place);
}

constexpr std::string_view kFormats = "png tif tiff exr webp jpg jpeg";
constexpr std::string_view kOtherMaps =
    "metal metallic metalness spec specular opacity alpha mask emission emissive "
    "translucent translucency cavity curvature preview thumb thumbnail sphere";
// Within a role, earlier words are preferred.
constexpr std::pair<MapRole, std::string_view> kRoleWords[] = {
    {MapRole::Color, "diff diffuse albedo basecolor color colour col alb"},
    {MapRole::Height, "disp displacement displace height heightmap disp16 bump"},
    {MapRole::Normal, "nor normal normals normalgl normaldx normalmap norm nrm"},
    {MapRole::Roughness, "rough roughness rgh"},
    {MapRole::Gloss, "gloss glossiness smoothness"},
    {MapRole::Occlusion, "ao occlusion ambientocclusion occ"},
    {MapRole::Packed, "arm orm"},
};

struct Candidate {
  NamedMap map;
  bool labelled = false, unused = false;
  /// What comes before the role in the name, without resolutions and formats.
  std::string material;
  /// Less is better.
  std::tuple<int, size_t, size_t, bool> rank;
};

/// The texels that a word such as "2k" stands for.
std::optional<int> resolutionOf(const std::string& word) {
  const bool valid = word.size() <= 3 && word.ends_with('k') && std::isdigit(static_cast<unsigned char>(word[0]));
  return valid ? std::optional(1024 * int(std::strtol(word.c_str(), nullptr, 10))) : std::nullopt;
}

/// Finds the last word that names a map, since a material may itself be called "rough_metal". Returns its index.
size_t readRole(const Words& words, Candidate& candidate) {
  for (size_t i = words.size(); i-- > 0;) {
    candidate.unused = placeIn(kOtherMaps, words[i]).has_value();
    if (candidate.unused) return i;
    for (const auto& [role, list] : kRoleWords) {
      const auto place = placeIn(list, words[i]);
      if (!place) continue;
      candidate.map.role = role;
      candidate.labelled = true;
      std::get<1>(candidate.rank) = *place;
      return i;
    }
  }
  return 0;
}

std::optional<Candidate> candidateOf(std::string_view path, size_t file, int resolution) {
  const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
  const Words words = wordsOf(name);
  const auto format = placeIn(kFormats, words.back());
  if (!format || name.starts_with('.')) return std::nullopt;

  Candidate candidate{.map = {.file = file}};
  const size_t roleWord = readRole(words, candidate);
  for (size_t i = 0; i < words.size(); ++i) {
    if (const auto texels = resolutionOf(words[i])) {
      std::get<0>(candidate.rank) = *texels >= resolution ? *texels : (1 << 20) - *texels;
    } else if (i < roleWord) {
      if (!placeIn(kFormats, words[i])) candidate.material += words[i];
    } else if (placeIn("gl ogl opengl normalgl", words[i])) {
      candidate.map.convention = NormalConvention::OpenGl;
    } else if (placeIn("dx direct directx normaldx", words[i])) {
      candidate.map.convention = NormalConvention::DirectX;
    }
  }
  std::get<2>(candidate.rank) = *format;
  std::get<3>(candidate.rank) = candidate.map.convention == NormalConvention::Unknown;
  return candidate;
}

/// Where no picture is named as the colour map, the only one that is named as nothing else is taken for it.
void labelLoneColorMap(std::vector<Candidate>& candidates) {
  const auto isColor = [](const Candidate& c) { return c.map.role == MapRole::Color && !c.unused; };
  if (std::ranges::count_if(candidates, isColor) == 1) std::ranges::find_if(candidates, isColor)->labelled = true;
}

}  // namespace

Result<std::vector<NamedMap>> chooseMaps(std::span<const std::string> names, int resolution) {
  std::vector<Candidate> candidates;
  for (size_t i = 0; i < names.size(); ++i) {
    if (auto candidate = candidateOf(names[i], i, resolution)) candidates.push_back(*std::move(candidate));
  }
  // A picture beside a download is usually its preview, which would pass for a lone colour map.
  const auto zip = std::ranges::find_if(names, [](const std::string& name) { return wordsOf(name).back() == "zip"; });
  if (zip != names.end() && std::ranges::none_of(candidates, &Candidate::labelled)) {
    return fail("its maps seem to be inside ", *zip, ". Unpack that zip, or name it or one picture as the source.");
  }
  labelLoneColorMap(candidates);
  std::vector<NamedMap> chosen;
  for (const auto& [role, list] : kRoleWords) {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates) {
      if (!candidate.labelled || candidate.map.role != role) continue;
      if (best && role == MapRole::Color && best->material != candidate.material) {
        return fail("it holds more than one material (", names[best->map.file], " and ", names[candidate.map.file],
                    "). Give each a folder of its own.");
      }
      if (!best || candidate.rank < best->rank) best = &candidate;
    }
    if (best) chosen.push_back(best->map);
    if (chosen.empty()) {
      return fail("it has no colour map. Name one like rock_diff.jpg or Rock_Color.png; ",
                  "PNG, JPEG, WebP, TIFF and EXR are read.");
    }
  }
  return chosen;
}

void addSourceMap(SourceMaps& maps, const NamedMap& map, const Raster<vec4>& picture, bool linear, int resolution) {
  const float shrink = std::min(float(resolution) / float(std::max(picture.size.x, picture.size.y)), 1.0f);
  const auto fill = [&](auto& raster, const auto& convert) {
    if (!raster.pixels.empty()) return;
    const auto finite = [&](vec4 p) { return convert(std::isfinite(p.r + p.g + p.b) ? vec3(p) : vec3(0.5f)); };
    raster = resized(converted(picture, finite), glm::max(ivec2(glm::round(vec2(picture.size) * shrink)), 1));
  };
  const auto red = [](vec3 pixel) { return pixel.r; };
  switch (map.role) {
    case MapRole::Color:
      return fill(maps.color, [&](vec3 pixel) { return linear ? pixel : linearFromSrgb(pixel); });
    case MapRole::Height:
      return fill(maps.height, red);
    case MapRole::Normal:
      maps.convention = map.convention;
      return fill(maps.normal, [](vec3 pixel) { return 2.0f * pixel - 1.0f; });
    case MapRole::Roughness:
      return fill(maps.roughness, red);
    case MapRole::Gloss:
      return fill(maps.roughness, [](vec3 pixel) { return 1 - pixel.r; });
    case MapRole::Occlusion:
      return fill(maps.occlusion, red);
    case MapRole::Packed:
      fill(maps.occlusion, red);
      return fill(maps.roughness, [](vec3 pixel) { return pixel.g; });
  }
}

}  // namespace farfield::world

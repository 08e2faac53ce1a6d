#include "import/elevation/color_heights.h"

#include <algorithm>
#include <array>

#include "import/elevation/survey.h"

namespace farfield::import {
namespace {

/// Heights are `offset + scale * (65536 red + 256 green + blue)`.
struct ColorEncoding {
  std::string_view name;
  double scale, offset;
};
constexpr std::array<ColorEncoding, 2> kColorEncodings{
    {{"terrain-rgb", 0.1, -10000}, {"terrarium", 1.0 / 256, -32768}}};

/// Black, which lies below any sea floor, marks a void.
Grid colorCodes(const Picture& picture) {
  return combined(picture.colors,
                  [](vec3 color) { return color == vec3(0) ? NAN : glm::dot(color, vec3(65536, 256, 1)); });
}

/// The encoding under which the colours are heights on Earth, and no noise. The two never both fit.
Result<std::string> recogniseEncoding(const Picture& picture) {
  FF_TRY(const Survey codes, survey(colorCodes(picture)));
  for (const ColorEncoding& encoding : kColorEncodings) {
    const dvec2 range = encoding.offset + encoding.scale * dvec2(codes.low, codes.high);
    if (picture.type == SampleType::Uint8 && range.x > -11500 && range.y < 9000 &&
        codes.meanRise * encoding.scale < 500) {
      return std::string(encoding.name);
    }
  }
  return fail("this is a colour picture, not a height map. Save it as grey, or if its colours encode heights, give ",
              "--encoding terrain-rgb or --encoding terrarium.");
}

/// The channel that holds the heights, if the picture is grey or uses only one.
Result<std::optional<size_t>> plainChannel(const Picture& picture) {
  if (picture.type != SampleType::Uint8 && picture.type != SampleType::Uint16) return std::optional<size_t>(0);
  const auto saturation = [](vec3 c) { return std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b}); };
  FF_TRY(const Survey colorfulness, survey(combined(picture.colors, saturation)));
  // Lossy formats tint grey a little.
  if (colorfulness.high <= picture.white / 64) return std::optional<size_t>(1);
  std::vector<size_t> used;
  for (size_t channel = 0; channel < 3; ++channel) {
    FF_TRY(const Survey values, survey(picture.colors[channel]));
    if (values.high > 0) used.push_back(channel);
    // Terrarium's sea level is pure red.
    if (channel == 0 && values.low == 128 && values.high == 128) return std::optional<size_t>();
  }
  return used.size() == 1 ? std::optional(used[0]) : std::nullopt;
}

Status decodeColors(RasterFile& file, const std::string& name) {
  const auto encoding = std::ranges::find(kColorEncodings, name, &ColorEncoding::name);
  if (encoding == kColorEncodings.end()) return fail("'", name, "' is no encoding. Use terrain-rgb or terrarium.");
  if (file.picture.colors.size() < 3 || file.picture.type != SampleType::Uint8) {
    return fail(name, " needs red, green and blue in 8 bits, which this file does not have. Leave out --encoding.");
  }
  file.picture.colors = {colorCodes(file.picture)};
  file.picture.type = SampleType::OtherInteger;
  file.picture.white = 1 << 24;
  file.scale = encoding->scale;
  file.offset = encoding->offset;
  file.heightUnit = 1;
  return {};
}

}  // namespace

Status reduceToHeights(RasterFile& file, std::string encoding, const Progress& progress) {
  Picture& picture = file.picture;
  if (picture.alpha) {
    FF_TRY(const Survey alpha, survey(picture.alpha));
    // Some tools leave the alpha at zero throughout.
    if (alpha.low == 0 && alpha.high > 0) {
      for (Grid& color : picture.colors) color = voidWhereZero(color, picture.alpha);
    }
  }
  if (encoding.empty() && picture.colors.size() == 3) {
    FF_TRY(const auto channel, plainChannel(picture));
    if (channel) {
      picture.colors = {Grid(picture.colors[*channel])};
      return {};
    }
    FF_TRY(encoding, recogniseEncoding(picture));
    progress.note(concat("Assumed: the colours encode heights as ", encoding, " (--encoding)."));
  }
  return encoding.empty() ? Status() : decodeColors(file, encoding);
}

}  // namespace farfield::import

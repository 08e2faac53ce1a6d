#include "import/elevation/color_heights.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "import/elevation/grid_summary.h"

namespace farfield::import {
namespace {

/// Heights are `offset + scale * dot(weights, color)`.
struct ColorEncoding {
  std::string_view name;
  double scale = 1, offset = 0;
  vec3 weights{65536, 256, 1};
  /// Marks voids. Black lies below any sea floor.
  float voidCode = 0;
  /// The upper half of the codes is negative.
  bool isSigned = false;
  /// The heights at which the colours alone speak for it.
  dvec2 usualHeights{-11500, 9000};
};
constexpr float kHalfOfCodes = 1 << 23;
const std::array<ColorEncoding, 3> kColorEncodings{
    {{"terrain-rgb", 0.1, -10000},
     {"terrarium", 1.0 / 256, -32768},
     {.name = "gsi", .scale = 0.01, .voidCode = kHalfOfCodes, .isSigned = true, .usualHeights = {-500, 4000}}}};

Result<ColorEncoding> parseEncoding(const std::string& text) {
  const auto named = std::ranges::find(kColorEncodings, text, &ColorEncoding::name);
  if (named != kColorEncodings.end()) return *named;
  std::vector<double> numbers;
  std::string packed = text;
  std::erase(packed, ' ');
  for (const auto part : std::views::split(packed, ',')) {
    numbers.push_back(parseNumber({part.begin(), part.end()}).value_or(NAN));
  }
  const dvec3 factors = numbers.size() == 4 ? dvec3(numbers[0], numbers[1], numbers[2]) : dvec3(0);
  if (factors == dvec3(0) || !std::isfinite(glm::length(factors) + numbers[3])) {
    return fail("'", text, "' is no encoding. Use terrain-rgb, terrarium or gsi, or give the metres per step of each ",
                "colour and the height of black as RED,GREEN,BLUE,OFFSET.");
  }
  const dvec3 sizes = glm::mix(glm::abs(factors), dvec3(INFINITY), glm::equal(factors, dvec3(0)));
  const double scale = std::min({sizes.x, sizes.y, sizes.z});
  return ColorEncoding{.scale = scale, .offset = numbers[3], .weights = factors / scale, .voidCode = NAN};
}

Grid colorCodes(const Picture& picture, const ColorEncoding& encoding) {
  return combined(picture.colors, [encoding](vec3 color) {
    const float code = glm::dot(color, encoding.weights);
    return code == encoding.voidCode ? NAN : encoding.isSigned && code > kHalfOfCodes ? code - 2 * kHalfOfCodes : code;
  });
}

/// The encoding under which the colours are heights on Earth, and no noise.
Result<std::string> recogniseEncoding(const Picture& picture, std::optional<double> spacing) {
  constexpr double kNoise = 500, kSteepestGradient = 2, kLowestLand = -500;
  struct Reading {
    std::string name;
    double lowest, meanRise;
  };
  std::vector<Reading> readings;
  for (const ColorEncoding& encoding : std::span(kColorEncodings).first(picture.type == SampleType::Uint8 ? 3 : 0)) {
    FF_TRY(const GridSummary codes, summaryOf(colorCodes(picture, encoding)));
    const dvec2 range = encoding.offset + encoding.scale * dvec2(codes.low, codes.high);
    const double rise = codes.meanRise * encoding.scale;
    if (range.x <= range.y && range.x > encoding.usualHeights.x && range.y < encoding.usualHeights.y && rise < kNoise) {
      readings.push_back({std::string(encoding.name), range.x, rise});
    }
  }
  if (readings.empty()) {
    return fail("this is a colour picture, not a height map. Save it as grey, or if its colours encode heights, give ",
                "--encoding terrain-rgb, terrarium, gsi or RED,GREEN,BLUE,OFFSET.");
  }
  // Up to 1900 m, GSI's colours are also Terrain-RGB of ten times the relief, and often far below the sea.
  const Reading& first = readings.front();
  if (readings.size() == 1) return first.name;
  const auto isTooSteep = [&](const Reading& reading) {
    return spacing && reading.meanRise > kSteepestGradient * *spacing;
  };
  if (isTooSteep(first) && !isTooSteep(readings.back())) return readings.back().name;
  if (first.lowest > kLowestLand) return first.name;
  return fail("its colours could be ", first.name, " from ", roughly(first.lowest), " m up, or ", readings.back().name,
              " from ", roughly(readings.back().lowest), " m up. Say which with --encoding.");
}

/// The channel that holds the heights, if the picture is grey or uses only one.
Result<std::optional<size_t>> plainChannel(const Picture& picture) {
  if (picture.type != SampleType::Uint8 && picture.type != SampleType::Uint16) return std::optional<size_t>(0);
  const auto saturation = [](vec3 c) { return std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b}); };
  FF_TRY(const GridSummary colorfulness, summaryOf(combined(picture.colors, saturation)));
  // Lossy formats tint grey a little.
  if (colorfulness.high <= picture.white / 64) return std::optional<size_t>(1);
  std::vector<size_t> used;
  for (size_t channel = 0; channel < 3; ++channel) {
    FF_TRY(const GridSummary values, summaryOf(picture.colors[channel]));
    if (values.high > 0) used.push_back(channel);
    // Terrarium's sea level is pure red.
    if (channel == 0 && values.low == 128 && values.high == 128) return std::optional<size_t>();
  }
  return used.size() == 1 ? std::optional(used[0]) : std::nullopt;
}

Status decodeColors(RasterFile& file, const std::string& name) {
  FF_TRY(const ColorEncoding encoding, parseEncoding(name));
  if (file.picture.colors.size() < 3 || file.picture.type != SampleType::Uint8) {
    return fail(name, " needs red, green and blue in 8 bits, which this file does not have. Leave out --encoding.");
  }
  file.picture.colors = {colorCodes(file.picture, encoding)};
  file.picture.type = encoding.weights == glm::round(encoding.weights) ? SampleType::OtherInteger : SampleType::Float;
  file.picture.white = 1 << 24;
  file.scale = encoding.scale;
  file.offset = encoding.offset;
  file.heightUnit = 1;
  return {};
}

}  // namespace

Status checkEncoding(const std::string& encoding) {
  FF_CHECK(parseEncoding(encoding));
  return {};
}

Result<std::string> reduceToHeights(RasterFile& file, std::string encoding, std::optional<double> spacing,
                                    const Progress& progress) {
  Picture& picture = file.picture;
  if (picture.alpha) {
    FF_TRY(const GridSummary alpha, summaryOf(picture.alpha));
    // Some tools leave the alpha at zero throughout.
    if (alpha.low == 0 && alpha.high > 0) {
      for (Grid& color : picture.colors) color = voidWhereZero(color, picture.alpha);
    }
  }
  if (encoding.empty() && picture.colors.size() == 3) {
    FF_TRY(const auto channel, plainChannel(picture));
    if (channel) {
      picture.colors = {Grid(picture.colors[*channel])};
      return encoding;
    }
    FF_TRY(encoding, recogniseEncoding(picture, spacing));
    progress.assume(concat("the colours encode heights as ", encoding, " (--encoding)."), {"terrain.encoding"});
  }
  if (!encoding.empty()) FF_CHECK(decodeColors(file, encoding));
  return encoding;
}

}  // namespace farfield::import

#include "import/elevation/raw_heights.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace farfield::import {
namespace {

constexpr std::array<std::string_view, 6> kRawTypeNames{"uint8", "uint16", "int16", "uint32", "int32", "float32"};
constexpr std::array<int, 6> kRawTypeBytes{1, 2, 2, 4, 4, 4};
/// A reading stands out when its ground is this much smoother than another's.
constexpr double kClearlySmoother = 0.6;

int bytesOf(RawType type) { return kRawTypeBytes[size_t(type)]; }

template <class T>
void convertRaw(std::span<char> bytes, bool bigEndian, float* to) {
  for (size_t at = 0; at < bytes.size(); at += sizeof(T)) {
    if (bigEndian) std::ranges::reverse(bytes.subspan(at, sizeof(T)));
    T value{};
    std::memcpy(&value, &bytes[at], sizeof value);
    *to++ = float(value);
  }
}

/// Reads consecutive samples, from the one with index `first`.
bool readRun(std::istream& file, const RawLayout& layout, int64_t first, std::span<float> to) {
  constexpr std::array kConverters{convertRaw<uint8_t>,  convertRaw<uint16_t>, convertRaw<int16_t>,
                                   convertRaw<uint32_t>, convertRaw<int32_t>,  convertRaw<float>};
  std::vector<char> bytes(to.size() * size_t(bytesOf(layout.type)));
  if (!file.seekg(first * bytesOf(layout.type)).read(bytes.data(), std::streamsize(bytes.size()))) return false;
  kConverters[size_t(layout.type)](bytes, layout.bigEndian, to.data());
  return true;
}

/// Runs of samples from all over the file, starting `shift` later, that leave `room` samples at its end to shift into.
std::vector<float> probe(std::istream& file, const RawLayout& layout, int64_t room = 0, int64_t shift = 0) {
  const int64_t count = int64_t(layout.size.x) * layout.size.y - room, length = std::min<int64_t>(count, 1024);
  if (count <= 0) return {};
  const int64_t runs = std::min<int64_t>(31, count / length);
  std::vector<float> values(size_t(runs * length));
  for (int64_t run = 0; run < runs; ++run) {
    readRun(file, layout, count / runs * run + shift, {&values[size_t(run * length)], size_t(length)});
  }
  return values;
}

/// The mean difference between samples that lie `distance` apart in the file. Voids are left out.
double meanStep(std::istream& file, const RawLayout& layout, int64_t distance) {
  const std::vector<float> here = probe(file, layout, distance), there = probe(file, layout, distance, distance);
  double sum = 0, pairs = 0;
  for (size_t i = 0; i < here.size(); ++i) {
    const double step = std::abs(double(here[i]) - there[i]);
    if (!(step < 1e10) || (layout.type == RawType::Int16 && std::min(here[i], there[i]) == -32768)) continue;
    sum += step;
    ++pairs;
  }
  return pairs > 0 ? sum / pairs : 0;
}

/// What the ground looks like if the file is read one way.
struct Reading {
  RawLayout layout;
  std::vector<float> values;
  /// The mean difference between neighbours.
  double step = 0;
  /// The step against the difference between distant samples: near 1 for noise, and infinite for what cannot be
  /// heights.
  double roughness = 0;
};

Reading tryReading(std::istream& file, const RawLayout& layout) {
  Reading reading{layout, probe(file, layout), (meanStep(file, layout, 1) + meanStep(file, layout, layout.size.x)) / 2};
  const int64_t count = int64_t(layout.size.x) * layout.size.y;
  const double distant =
      std::max(meanStep(file, layout, count * 3 / 8 + layout.size.x / 3), meanStep(file, layout, count / 2));
  if (reading.step > 0) reading.roughness = reading.step / std::max(distant, reading.step / 2);
  const auto absurd = std::ranges::count_if(reading.values, [](float value) {
    const float size = std::abs(value);
    return (size > 0 && size < 1e-20f) || (size > 1e7f && size < 3e38f);
  });
  if (layout.type == RawType::Float32 && size_t(absurd) * 20 > reading.values.size()) reading.roughness = INFINITY;
  return reading;
}

bool isSigned(RawType type) { return type == RawType::Int16 || type == RawType::Int32; }

/// Whether `rival` settles that the file is not of the reading's type.
bool rulesOut(const Reading& rival, const Reading& reading) {
  const RawType type = reading.layout.type, other = rival.layout.type;
  if (type == other || type == RawType::Float32) return false;
  // The bits of floats are as smooth as the floats, so those win whenever they make sense.
  if (other == RawType::Float32) return rival.roughness < 0.5;
  if (bytesOf(type) != bytesOf(other) || reading.layout.bigEndian != rival.layout.bigEndian) return false;
  return isSigned(other) ? rival.step < kClearlySmoother * reading.step : reading.step >= kClearlySmoother * rival.step;
}

/// The readings that none is clearly better than, those with the smallest steps first.
std::vector<Reading> bestReadings(std::istream& file, std::span<const RawLayout> layouts) {
  std::vector<Reading> all, best;
  for (const RawLayout& layout : layouts) all.push_back(tryReading(file, layout));
  std::ranges::copy_if(all, std::back_inserter(best), [&](const Reading& reading) {
    return std::ranges::none_of(all, [&](const Reading& rival) { return rulesOut(rival, reading); });
  });
  const double least = std::ranges::min_element(best, {}, &Reading::roughness)->roughness;
  std::erase_if(best, [&](const Reading& reading) { return kClearlySmoother * reading.roughness > least; });
  std::ranges::stable_sort(best, {}, &Reading::step);
  return best;
}

/// Small steps decide, unless they only come of one byte being zero throughout.
bool isAmbiguous(const Reading& first, const Reading& second) {
  if (first.values == second.values || second.step == 0) return false;
  const auto fitsAByte = [](float value) { return value >= 0 && value < 256; };
  return first.step > kClearlySmoother * second.step || std::ranges::all_of(first.values, fitsAByte);
}

std::vector<RawType> possibleTypes(std::string_view extension, const ElevationOptions& options) {
  using enum RawType;
  if (const auto named = std::ranges::find(kRawTypeNames, options.rawType); named != kRawTypeNames.end()) {
    return {RawType(named - kRawTypeNames.begin())};
  }
  if (extension == ".r8") return {Uint8};
  if (extension == ".r16") return {Uint16, Int16};
  if (extension == ".r32" || extension == ".f32") return {Float32, Uint32, Int32};
  return {Uint16, Int16, Float32, Uint32, Int32, Uint8};
}

/// Those that fit the file's length, the more usual first.
std::vector<RawLayout> possibleLayouts(int64_t bytes, std::string_view extension, const ElevationOptions& options) {
  std::vector<RawLayout> layouts;
  for (const RawType type : possibleTypes(extension, options)) {
    const auto side = int(std::min(std::llround(std::sqrt(double(bytes) / bytesOf(type))), 1LL << 30));
    const ivec2 size = options.rawSize.value_or(ivec2(side));
    if (std::min(size.x, size.y) < 1 || double(size.x) * size.y * bytesOf(type) != double(bytes)) continue;
    if (options.byteOrder != "big" || type == RawType::Uint8) layouts.push_back({size, type, false});
    if (options.byteOrder != "little" && type != RawType::Uint8) layouts.push_back({size, type, true});
  }
  return layouts;
}

Error noLayoutFits(int64_t bytes, std::string_view extension, const ElevationOptions& options) {
  const std::vector<RawType> types = possibleTypes(extension, options);
  const bool oneWidth = bytesOf(types.front()) == bytesOf(types.back());
  const std::string heights =
      oneWidth ? concat(8 * bytesOf(types.front()), "-bit heights") : "8-, 16- or 32-bit heights";
  if (options.rawSize) {
    return fail("it has ", bytes, " bytes, which is not ", options.rawSize->x, " x ", options.rawSize->y, " ", heights,
                ". Check --raw-size and --raw-type, and that the file is not cut short.");
  }
  return fail("it has ", bytes, " bytes, which is not a square grid of ", heights,
              ". Give its size with --raw-size WIDTHxHEIGHT, and check that it is not cut short.");
}

/// A grid such as 2048 x 512 has as many samples as a square. Its rows then match up better at their true width.
std::optional<int> truerWidth(std::istream& file, const RawLayout& square) {
  const int side = square.size.x;
  double best = kClearlySmoother * meanStep(file, square, side);
  std::optional<int> truer;
  for (int width = std::max(8, side / 8); width <= 8 * side && side >= 32 && side < 1 << 20; ++width) {
    if (int64_t(side) * side % width != 0) continue;
    const double step = meanStep(file, square, width);
    // Where only the rows differ, any shorter distance is smoother too. A true width beats those beside it.
    if (step < best && step < 0.9 * meanStep(file, square, width - width / 4)) {
      best = step;
      truer = width;
    }
  }
  return truer;
}

}  // namespace

std::string RawLayout::describe() const {
  return concat(kRawTypeNames[size_t(type)], type == RawType::Uint8 ? ""
                                             : bigEndian            ? ", big-endian"
                                                                    : ", little-endian");
}

Result<RawLayout> inferRawLayout(std::istream& file, std::string_view extension, const ElevationOptions& options) {
  if (!options.rawType.empty() && std::ranges::count(kRawTypeNames, options.rawType) == 0) {
    return fail("'", options.rawType, "' is no raw type. Use uint8, uint16, int16, uint32, int32 or float32.");
  }
  const int64_t bytes = file.seekg(0, std::ios::end).tellg();
  if (bytes < 0) return fail("the file cannot be read.");
  const std::vector<RawLayout> layouts = possibleLayouts(bytes, extension, options);
  if (layouts.empty()) return noLayoutFits(bytes, extension, options);

  const std::vector<Reading> best = bestReadings(file, layouts);
  const RawLayout& chosen = best.front().layout;
  if (const auto width = options.rawSize ? std::nullopt : truerWidth(file, chosen)) {
    return fail(
        "it is as long as a square grid, but its rows do not match up as one. Give its size, which may be --raw-size ",
        *width, "x", int64_t(chosen.size.x) * chosen.size.y / *width, ".");
  }
  if (best.size() > 1 && isAmbiguous(best[0], best[1])) {
    return fail("it could be ", chosen.describe(), " or ", best[1].layout.describe(),
                ". Say which with --byte-order and --raw-type.");
  }
  return chosen;
}

Result<Samples> readRaw(std::istream& file, const RawLayout& layout, const Window& window) {
  Samples samples(window.size());
  for (int y = 0; y < samples.size.y; ++y) {
    const int64_t first = int64_t(window.first.y + y) * layout.size.x + window.first.x;
    if (!readRun(file, layout, first, {&samples.at(0, y), size_t(samples.size.x)}))
      return fail("the file cannot be read to its end.");
  }
  return samples;
}

}  // namespace farfield::import

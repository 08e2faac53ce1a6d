#include "builder/terrain/mask_values.h"

#include <algorithm>
#include <array>

#include "builder/terrain/raster_contents.h"
#include "builder/terrain/vector_mask.h"

namespace farfield::builder {
namespace {

using import::Grid, import::Overlay, import::Palette;

Grid brightnessOf(const import::Picture& picture) {
  return picture.colors.size() == 1 ? picture.colors.front()
                                    : import::combined(picture.colors, [](vec3 c) { return luminance(c); });
}

Result<Grid> channelOf(const import::Picture& picture, const std::string& name) {
  constexpr std::array<std::string_view, 4> kNames{"red", "green", "blue", "alpha"};
  if (name.empty()) return brightnessOf(picture);
  const auto index = size_t(std::ranges::find(kNames, name) - kNames.begin());
  if (index == kNames.size()) return fail("'", name, "' is no channel. Use red, green, blue or alpha.");
  if (name != "alpha") return picture.colors[std::min(index, picture.colors.size() - 1)];
  if (!picture.alpha) return fail("it has no alpha channel. Name another channel, or none.");
  return picture.alpha;
}

import::RasterRequest requestFor(const MaskRecipe& mask) {
  return {mask.classes.empty() ? Palette::Expand : Palette::KeepIndices, mask.band};
}

template <class Number>
std::string listOf(const std::vector<Number>& numbers) {
  constexpr size_t kMostShown = 20;
  std::string text;
  for (size_t i = 0; i < std::min(numbers.size(), kMostShown); ++i) text += concat(i == 0 ? "" : ", ", numbers[i]);
  return numbers.size() > kMostShown ? text + " and more" : text;
}

/// Maps of cover run from 0 to 100, and mark water, cloud and the outside with a few codes from 200. It takes `shades`
/// values to tell such a map from a few classes or greys.
bool isPercent(const RasterContents& contents, ptrdiff_t shades) {
  const std::vector<float>& values = contents.distinct;
  const auto codes = std::ranges::upper_bound(values, 100.0f);
  if (contents.peak <= 1.001f || codes - values.begin() < shades) return false;
  if (contents.peak <= 100.001f) return true;
  const bool fewCodes = codes != values.end() && *codes >= 200 && values.end() - codes <= 4 && contents.peak <= 255;
  return fewCodes && codes != values.begin() && codes[-1] > 1 && (*codes < 255 || codes - values.begin() >= 16);
}

class MaskReader {
 public:
  MaskReader(const MaskRecipe& mask, SiteWriter& site, const Progress& progress)
      : mask_(mask), name_(mask.source.filename().string()), site_(site), progress_(progress) {}

  Result<Grid> sharesOfClasses(const Overlay& overlay) {
    FF_TRY(const Grid codes, channelOf(overlay.file.picture, mask_.channel.empty() ? "red" : mask_.channel));
    FF_TRY(const RasterContents found,
           contentsOf(codes, overlay.covered, overlay.hash, "codes " + mask_.channel, site_));
    std::vector<int> absent = mask_.classes;
    std::erase_if(absent, [&](int code) { return std::ranges::binary_search(found.distinct, float(code)); });
    if (!absent.empty() && found.distinct.size() < RasterContents::kMostListed) {
      progress_.note(concat(name_, " has no cell of class ", listOf(absent), " in this world",
                            absent == mask_.classes ? ", so the mask matches nothing" : "", ". It has ",
                            found.distinct.empty() ? "no data there" : listOf(found.distinct), "."));
    }
    return eachValue(codes, [classes = mask_.classes](float code) {
      return std::ranges::any_of(classes, [&](int listed) { return float(listed) == code; }) ? 1.0f : 0.0f;
    });
  }

  /// A palette only shows a map's values. They count themselves if they are percentages, as no set of classes is so
  /// rich.
  Result<Overlay> underPalette(const Overlay& colors, const world::Terrain& terrain) {
    constexpr int kMostClasses = 48;
    FF_TRY(const Overlay codes, import::openOverlay(mask_.source, terrain, {Palette::KeepIndices, mask_.band}));
    const Grid& values = codes.file.picture.colors.front();
    FF_TRY(const RasterContents found, contentsOf(values, values.whole(), codes.hash, "values ", site_));
    if (codes.file.inPercent || isPercent(found, kMostClasses)) return codes;
    progress_.assume(concat("the brightness of the palette of ", name_, " is the mask. If its values, ",
                            listOf(found.distinct), ", are land-cover classes, list those that count with `classes`."),
                     {mask_.table + ".mask"});
    return colors;
  }

  Result<Grid> sharesOfValues(const Overlay& overlay) {
    const import::Picture& picture = overlay.file.picture;
    FF_TRY(Grid values, channelOf(picture, mask_.channel));
    values = eachValue(values, [scale = overlay.file.scale, offset = overlay.file.offset](float value) {
      return float(offset + scale * value);
    });
    FF_TRY(const RasterContents found,
           contentsOf(values, values.whole(), overlay.hash, "values " + mask_.channel, site_));
    const float white = whiteOf(overlay.file, found);
    values = eachValue(values, [white](float value) {
      const bool isCode = white == 100 && value >= 200;
      return std::isnan(value) || isCode ? 0 : glm::clamp(value / white, 0.0f, 1.0f);
    });
    if (picture.alpha && mask_.channel.empty()) {
      // A painted mask is often white on a transparent ground.
      values = import::combined(std::array{values, picture.alpha, picture.alpha}, [opaque = picture.white](vec3 v) {
        return v.x * glm::clamp(v.y / opaque, 0.0f, 1.0f);
      });
    }
    FF_TRY(const RasterContents shares,
           contentsOf(values, overlay.covered, overlay.hash, "shares " + mask_.channel, site_));
    if (shares.peak < 0.5f / 255) {
      progress_.note(concat(name_, " is black or has no data all over this world, so the mask matches ",
                            mask_.invert ? "everything." : "nothing."));
    } else if (mask_.invert && shares.distinct == std::vector{1.0f}) {
      progress_.note(concat(name_, " is white wherever it lies on this world, so its opposite matches nothing there."));
    }
    return values;
  }

 private:
  [[nodiscard]] float whiteOf(const import::RasterFile& file, const RasterContents& found) const {
    if (file.inPercent) return 100;
    // A GIS writes yes and no as 1 and 0, whatever the type.
    if (found.peak <= 1.001f) return 1;
    const bool isFloat = file.picture.type == import::SampleType::Float;
    const char* orClasses = " If it holds land-cover classes, list those that count with `classes`.";
    if ((file.placement || isFloat) && file.picture.colors.size() == 1 && isPercent(found, 1)) {
      progress_.assume(concat(name_, " is in percent.", orClasses), {mask_.table + ".mask"});
      return 100;
    }
    const float white = isFloat && found.peak <= 255 ? 255 : file.picture.white;
    if (file.placement && found.peak < white / 2) {
      progress_.note(concat(name_, " only reaches ", found.peak, " of ", white, ".", orClasses));
    }
    return white;
  }

  const MaskRecipe& mask_;
  std::string name_;
  SiteWriter& site_;
  const Progress& progress_;
};

}  // namespace

Status checkMask(const MaskRecipe& mask) {
  for (const MaskRecipe& other : mask.others) FF_CHECK(checkMask(other));
  if (mask.generated) return {};
  if (isVectorMask(mask)) return checkVectorMask(mask);
  FF_TRY(const import::RasterFile file, import::openRasters(mask.source, requestFor(mask)));
  const Result<Grid> channel = channelOf(file.picture, mask.channel);
  return channel ? Status() : channel.error().in(mask.source.string());
}

Result<MaskValues> openMask(const MaskRecipe& mask, const world::Terrain& terrain, SiteWriter& site,
                            const Progress& progress) {
  FF_TRY(Overlay overlay, import::openOverlay(mask.source, terrain, requestFor(mask)));
  MaskReader reader(mask, site, progress);
  if (mask.classes.empty() && mask.channel.empty() && overlay.file.hasPalette && overlay.file.placement) {
    FF_TRY(overlay, reader.underPalette(overlay, terrain));
  }
  const Result<Grid> shares = mask.classes.empty() ? reader.sharesOfValues(overlay) : reader.sharesOfClasses(overlay);
  if (!shares) return shares.error().in(mask.source.string());
  return MaskValues{overlay, import::labelled(*shares, mask.source.string())};
}

}  // namespace farfield::builder

#pragma once

#include <optional>
#include <vector>

#include "core/math.h"
#include "core/result.h"

namespace farfield::cli {

struct VideoOptions {
  std::string site, output, track, scenario, browser;
  ivec2 size{1920, 1080};
  double fps = 30;
  std::optional<double> seconds;
  bool noNames = false;
  std::vector<std::string> settings;
};

/// "mp4", "webm", or empty for any other name.
std::string formatOfVideo(const std::string& file);

/// A browser draws and encodes it, since that sets any script's text and has the codecs. Its page is studio/video.
Status recordVideo(const VideoOptions& options);

}  // namespace farfield::cli

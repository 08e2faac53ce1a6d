#include "cli/commands.h"

#include "cli/video/recording.h"

namespace farfield::cli {
namespace {

void checkVideoUsage(const VideoOptions& options) {
  constexpr int kSmallestSide = 16, kLargestSide = 8192;
  if (formatOfVideo(options.output).empty()) badUsage("--output takes a name that ends in .mp4 or .webm");
  if (options.size != glm::clamp(options.size, kSmallestSide, kLargestSide))
    badUsage(concat("--size takes from ", kSmallestSide, " to ", kLargestSide, " pixels a side"));
  if (!(options.fps >= 1 && options.fps <= 240)) badUsage("--fps takes from 1 to 240");
  if (options.seconds && !(*options.seconds > 0 && *options.seconds <= 3600))
    badUsage("--seconds takes more than 0, and at most 3600");
  for (const std::string& setting : options.settings) {
    if (setting.find('=') == std::string::npos) badUsage(concat("--set takes KEY=VALUE, not '", setting, "'"));
  }
}

}  // namespace

void addVideoCommand(Command program) {
  Command command = program.subcommand("video", "Record a site's tour, or a flight along a track",
                                       "farfield video site --size 3840x2160 -o tour.mp4");
  auto& options = command.arguments<VideoOptions>();
  command.option("SITE", options.site, "The folder that 'farfield build' wrote", Need::Required);
  command.option("-o,--output FILE", options.output, "The .mp4 or .webm file to write", Need::Required);
  command.option("--track NAME", options.track, "Follow the track of this name or id, instead of the tour");
  command.option("--size WxH", options.size, "1920x1080 unless given");
  command.option("--fps N", options.fps, "Frames a second; 30 unless given");
  command.option("--seconds S", options.seconds, "Fly faster or slower, so that it takes this long");
  command.option("--scenario NAME", options.scenario, "Show this scenario instead of the first");
  command.flag("--no-names", options.noNames, "Leave out labels and tracks");
  command.option("--set KEY=VALUE", options.settings, "Change a setting; 'farfield settings' lists them");
  command.option("--browser PROGRAM", options.browser,
                 "The Chrome, Chromium or Edge that draws it. With 'none', you open an address in any browser");
  command.run([&options] {
    checkVideoUsage(options);
    return recordVideo(options);
  });
}

}  // namespace farfield::cli

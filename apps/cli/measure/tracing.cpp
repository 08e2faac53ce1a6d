#include "cli/measure/tracing.h"

#include "cli/shell/terminal.h"
#include "reference/compare/capture.h"

namespace farfield::cli {

void TraceArguments::declare(Command& command) {
  command.option("--samples N", samples, concat("The reference's rays for each pixel; ", samples, " by default"));
  command.option("--cache DIR", cache, "Keep references here, and reuse one whose site, view and light are the same");
}

Result<reference::Truth> TraceArguments::trace(const Shot& shot, bool still) const {
  constexpr int kMostSamples = 65536;
  if (samples < 1 || samples > kMostSamples) badUsage(concat("--samples takes 1 to ", kMostSamples));
  renderer::Settings settings(shot.site->manifest());
  SettingsTable table;
  settings.describe(table);
  shot.applyTo(table);
  if (still) reference::standStill(settings);
  return reference::trace(*shot.site, settings, {shot.camera, shot.size, samples, cache, terminalProgress()});
}

}  // namespace farfield::cli

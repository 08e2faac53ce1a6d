#include <cstdio>

#include "cli/measure/bench/shot.h"
#include "cli/measure/pictures.h"

namespace farfield::cli {
namespace {

Status listSettings(const std::string& site) {
  world::Manifest manifest;
  if (!site.empty()) {
    FF_TRY(const auto opened, stream::SiteFolder::open(site));
    manifest = opened->manifest();
  }
  renderer::Settings settings(manifest);
  SettingsTable table;
  settings.describe(table);
  for (const Setting& setting : table.entries()) {
    std::puts(concat(setting.key, "=", setting.get(), "\n    ", setting.help, ": ", validValues(setting)).c_str());
  }
  return {};
}

}  // namespace

void addSettingsCommand(Command program) {
  Command command =
      program.subcommand("settings", "List what --set can change, with the defaults", "farfield settings");
  auto& site = command.arguments<std::string>();
  command.option("SITE", site, "Show this site's defaults, such as its sun");
  command.run([&site] { return listSettings(site); });
}

}  // namespace farfield::cli

#include "cli/commands.h"

#include "cli/studio/studio_server.h"

namespace farfield::cli {

void addStudioCommands(Command program) {
  Command command = program.subcommand("studio", "Edit a world in a browser", "farfield studio world.toml");
  auto& options = command.arguments<StudioOptions>();
  command.option("RECIPE", options.recipe, "The project's world.toml. Without one, projects are kept in the browser");
  command.option("--port N", options.port, "The first free one from 8090 unless given; 0 for any");
  command.flag("--trust", options.trusted, "Let world.toml name files outside its folder");
  command.run([&options] {
    if (options.port && (*options.port < 0 || *options.port > 65535)) badUsage("--port must be from 0 to 65535");
    return serveStudio(options);
  });
}

}  // namespace farfield::cli

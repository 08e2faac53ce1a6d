#include "cli/commands.h"

#include "cli/view/serve/server.h"
#include "cli/view/window/window.h"

namespace farfield::cli {
namespace {

void addServe(Command program) {
  Command command = program.subcommand("serve", "Show a site in a browser", "farfield serve site --port 8080");
  auto& options = command.arguments<ServeOptions>();
  command.option("SITE", options.site, "The folder that 'farfield build' wrote", Need::Required);
  command.option("--port N", options.port, "The first free one from 8080 unless given; 0 for any");
  command.option("--host ADDRESS", options.host, "Listen there instead of on loopback; 0.0.0.0 lets other devices in");
  command.flag("--https", options.https, "Use a self-signed certificate. Other devices get WebGPU only over HTTPS");
  command.option("--cert FILE", options.certificate, "Use HTTPS with this PEM certificate");
  command.option("--key FILE", options.key, "The certificate's PEM private key");
  command.run([&options] {
    if (options.port && (*options.port < 0 || *options.port > 65535)) badUsage("--port must be from 0 to 65535");
    if (options.certificate.empty() != options.key.empty()) badUsage("--cert and --key go together");
    return serve(options);
  });
}

void addView(Command program) {
  Command command = program.subcommand("view", "Walk through a site in a native window",
                                       "farfield view site --size 1600x900 --set quality=high");
  auto& options = command.arguments<WindowOptions>();
  command.option("SITE", options.site, "The folder that 'farfield build' wrote", Need::Required);
  command.option("--size WxH", options.size, "The window's size; 1280x720 unless given");
  command.option("--set KEY=VALUE", options.settings, "Change a setting; 'farfield settings' lists them");
  command.run([&options] {
    if (options.size.x < 1 || options.size.y < 1) badUsage("--size must be at least 1x1");
    return showWindow(options);
  });
}

}  // namespace

void addViewCommands(Command program) {
  addServe(program);
  addView(program);
}

}  // namespace farfield::cli

#include "cli/measure/pictures.h"
#include "cli/measure/tracing.h"
#include "import/image_file.h"

namespace farfield::cli {
namespace {

struct RenderArguments {
  ShotArguments shot;
  TraceArguments tracing;
  bool reference = false;
  std::string output;
};

Status render(const RenderArguments& arguments) {
  FF_TRY(const Shot shot, arguments.shot.open());
  if (arguments.reference) {
    FF_TRY(const reference::Truth truth, arguments.tracing.trace(shot));
    return import::writePng(arguments.output, reference::imageOf(truth));
  }
  FF_TRY(const Studio studio, Studio::open(shot));
  FF_TRY(const Image picture, studio.offscreen->render(shot.camera, shot.size));
  return import::writePng(arguments.output, picture);
}

}  // namespace

void addRenderCommand(Command program) {
  Command command = program.subcommand("render", "Draw one picture of a site",
                                       "farfield render site --eye 0,2,0 --at 0,2,-100 --above-ground -o view.png");
  auto& arguments = command.arguments<RenderArguments>();
  arguments.shot.declare(command);
  command.option("-o,--output FILE.png", arguments.output, "Where to write the picture", Need::Required);
  command.flag("--reference", arguments.reference, "Ray trace the real geometry on the CPU instead");
  arguments.tracing.declare(command);
  command.run([&arguments] { return render(arguments); });
}

}  // namespace farfield::cli

#include "cli/commands.h"

int main(int argc, char** argv) {
  using namespace farfield::cli;
  return runProgram(argc, argv, [](Command program) {
    addBuildCommands(program);
    addViewCommands(program);
    addStudioCommands(program);
    addVideoCommand(program);
    addQueryCommands(program);
    addMeasureCommands(program);
    addBakeCommands(program);
  });
}

#pragma once

#include "cli/shell/command.h"

/// Each folder holds one group of commands.
namespace farfield::cli {

/// build, merge, init, demo
void addBuildCommands(Command program);
/// serve, view
void addViewCommands(Command program);
/// studio
void addStudioCommands(Command program);
/// video
void addVideoCommand(Command program);
/// info, height, ray, export
void addQueryCommands(Command program);
/// render, compare, bench
void addMeasureCommands(Command program);
/// bake
void addBakeCommands(Command program);

}  // namespace farfield::cli

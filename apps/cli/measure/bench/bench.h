#pragma once

#include "cli/shell/command.h"

namespace farfield::cli {

/// Nothing in this folder needs GDAL or Embree, so that it also makes the small program farfield-bench.
void addBenchCommand(Command program);

}  // namespace farfield::cli

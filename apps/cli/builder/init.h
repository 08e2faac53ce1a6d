#pragma once

#include "cli/shell/command.h"

namespace farfield::cli {

void addInitCommand(Command program);

}  // namespace farfield::cli

#pragma once

#include "cli/shell/command.h"

namespace farfield::cli {

void addInfo(Command program);
void addHeight(Command program);
void addRay(Command program);
void addExport(Command program);

}  // namespace farfield::cli

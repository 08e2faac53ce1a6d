#include "cli/commands.h"

namespace farfield::cli {

void addMeasureCommands(Command /*program*/) {}

}  // namespace farfield::cli

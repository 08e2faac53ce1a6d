#include "cli/commands.h"

namespace farfield::cli {

void addViewCommands(Command /*program*/) {}

}  // namespace farfield::cli

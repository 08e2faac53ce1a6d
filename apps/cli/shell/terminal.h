#pragma once

#include "core/progress.h"

namespace farfield::cli {

/// Notes and a progress bar on standard error. Where that is no terminal, long tasks print a line now and then.
Progress terminalProgress();

}  // namespace farfield::cli

#pragma once

#include "core/result.h"

namespace farfield::cli {

/// Both as PEM text.
struct Certificate {
  std::string certificate, key;
};

/// A new one, which is never written to disk. A browser warns of it, and then treats the page as secure.
Result<Certificate> selfSignedCertificate();

}  // namespace farfield::cli

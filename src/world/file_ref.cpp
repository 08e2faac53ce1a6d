#include "world/file_ref.h"

#include "core/hash.h"

namespace farfield::world {

FileRef FileRef::of(std::span<const uint8_t> content) { return {hashBytes(content), uint32_t(content.size())}; }

std::string FileRef::name() const { return concat("data/", hexDigits(hash, 16), ".bin"); }

Status FileRef::verify(std::span<const uint8_t> content) const {
  if (*this == of(content)) return {};
  if (!content.empty() && content[0] == '<') return fail(name(), " is missing: a web page came in its place.");
  if (content.size() != bytes) {
    return fail(name(), " has ", content.size(), " bytes instead of ", bytes, ". Copy or build the site again.");
  }
  return fail(name(), " is damaged: it does not match its hash. Copy or build the site again.");
}

}  // namespace farfield::world

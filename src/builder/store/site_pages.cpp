#include "builder/store/site_pages.h"

#include <algorithm>

#include "builder/store/build_memory.h"
#include "builder/store/hashed_files.h"
#include "core/hash.h"
#include "core/native/file.h"
#include "world/record.h"

namespace farfield::builder {
namespace {

namespace fs = std::filesystem;

constexpr const char* kReceiptsName = "pages.farfield";
constexpr uintmax_t kMaxPageBytes = 64 << 20;

uint64_t hashOfPage(const std::string& name, std::span<const uint8_t> content) {
  return hashBytes(content, hashBytes(Bytes(name.begin(), name.end())));
}

/// Of a plain file within the site, and of nothing else that a list may name.
std::optional<uint64_t> hashOnDisk(const fs::path& folder, const std::string& name) {
  std::error_code error;
  const fs::path path = fs::weakly_canonical(folder, error) / name;
  if (fs::path(name).has_root_path() || fs::canonical(path, error) != path) return {};
  if (fs::file_size(path, error) > kMaxPageBytes) return {};
  const Result<Bytes> content = readFile(path);
  return content ? std::optional(hashOfPage(name, *content)) : std::nullopt;
}

}  // namespace

void SitePages::add(const std::string& name, std::span<const uint8_t> content) {
  pages_[name].assign(content.begin(), content.end());
}

std::vector<SitePages::Receipt> SitePages::readReceipts() const {
  std::vector<Receipt> receipts;
  if (const Result<Bytes> bytes = readFile(folder_ / kReceiptsName)) {
    if (const auto listed = world::decodeRecord<Receipts>(*bytes)) receipts = listed->pages;
  }
  std::erase_if(receipts, [&](const Receipt& page) { return hashOnDisk(folder_, page.name) != page.hash; });
  std::error_code error;
  if (!fs::exists(folder_ / kMemoFolder, error)) return receipts;
  // Earlier releases left an empty memo under each page's hash.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    const std::string name = entry.path().filename().string();
    const auto hash = hashOnDisk(folder_, name);
    if (hash && fs::exists(folder_ / kMemoFolder / hashedName(*hash), error)) receipts.push_back({name, *hash});
  }
  return receipts;
}

Status SitePages::writeReceipts(std::span<const Receipt> earlier) const {
  Receipts receipts{{earlier.begin(), earlier.end()}};
  for (const auto& [name, content] : pages_) receipts.pages.push_back({name, hashOfPage(name, content)});
  if (!receipts.pages.empty()) return writeWithFolders(folder_ / kReceiptsName, world::encodeRecord(receipts));
  std::error_code absent;
  fs::remove(folder_ / kReceiptsName, absent);
  return {};
}

/// Among the data files, whose drafts the next build sweeps up if this one is killed.
fs::path SitePages::draftOf(const std::string& name) const {
  return folder_ / "data" / hashedName(hashOfPage(name, {})).concat(".page.part");
}

Status SitePages::stage() {
  earlier_ = readReceipts();
  staged_.clear();
  for (auto page = pages_.begin(); page != pages_.end();) {
    const auto& [name, content] = *page;
    std::error_code error;
    const bool unchanged = hashOnDisk(folder_, name) == hashOfPage(name, content);
    const bool replaceable = !fs::exists(fs::symlink_status(folder_ / name, error)) ||
                             std::ranges::count(earlier_, name, &Receipt::name) > 0;
    if (!unchanged && !replaceable) {
      progress_.note(concat("Kept your ", (folder_ / name).string(), ". Remove it to get Farfield's own."));
      page = pages_.erase(page);
      continue;
    }
    if (!unchanged) {
      FF_CHECK(writeWithFolders(draftOf(name), content));
      staged_.push_back(name);
    }
    ++page;
  }
  // Both the old and the new are Farfield's until all are in place.
  return writeReceipts(earlier_);
}

Status SitePages::publish() {
  std::error_code error;
  for (const std::string& name : staged_) {
    fs::create_directories((folder_ / name).parent_path(), error);
    fs::rename(draftOf(name), folder_ / name, error);
    if (error) return fail("cannot write ", (folder_ / name).string(), ": ", error.message());
  }
  for (const Receipt& page : earlier_) {
    if (!pages_.contains(page.name)) fs::remove(folder_ / page.name, error);
  }
  return writeReceipts({});
}

}  // namespace farfield::builder

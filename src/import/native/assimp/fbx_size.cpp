#include "import/native/assimp/fbx_size.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>
#include <memory>

#include <libdeflate.h>

#include "import/model/source_model.h"

namespace farfield::import {
namespace {

constexpr size_t kMaxFbxDepth = 200;
/// Arrays hold doubles for each corner, so the largest mesh allowed needs about this much.
constexpr uint64_t kMaxFbxArrayBytes = uint64_t(4) << 30;

Status checkFbxDepth(size_t depth) {
  if (depth <= kMaxFbxDepth) return {};
  return fail("it is nested more than ", kMaxFbxDepth, " levels deep. Export it again, as glTF if you can.");
}

/// What both forms of the file are counted into.
class FbxCensus {
 public:
  /// The last corner of each polygon is stored as a negative number.
  Status addPolygons(uint64_t corners, uint64_t negatives) {
    return checkModelSize(triangles_ += corners - std::min(2 * negatives, corners), 0);
  }

  void addRecord(std::string_view name, std::span<const int64_t> ids) {
    if (name == "Model" && !ids.empty()) children_.try_emplace(ids[0]);
    if (name == "C" && ids.size() == 2) links_.emplace_back(ids[0], ids[1]);
  }

  /// Walks the models from the root as assimp will, so a cycle counts as endless nesting.
  Status checkHierarchy() {
    constexpr int64_t kRoot = 0;
    for (const auto& [child, parent] : links_) {
      if (children_.contains(child) && (parent == kRoot || children_.contains(parent)))
        children_[parent].push_back(child);
    }
    std::vector<std::pair<int64_t, size_t>> pending = {{kRoot, 0}};
    for (uint64_t visited = 0; !pending.empty(); ++visited) {
      const auto [model, depth] = pending.back();
      pending.pop_back();
      FF_CHECK(checkFbxDepth(depth));
      FF_CHECK(checkInstanceCount(visited + pending.size()));
      for (const int64_t child : children_[model]) pending.emplace_back(child, depth + 1);
    }
    return {};
  }

 private:
  uint64_t triangles_ = 0;
  std::map<int64_t, std::vector<int64_t>> children_;
  /// Child and parent, among objects of every kind.
  std::vector<std::pair<int64_t, int64_t>> links_;
};

/// Damage is left for assimp to report: past the end, the file reads as zeros.
class BinaryFbx {
 public:
  static constexpr std::string_view kStart = "Kaydara FBX Binary";

  BinaryFbx(std::string_view file, FbxCensus& census) : file_(file), rest_(file), census_(&census) {}

  Status count() {
    constexpr size_t kVersionAt = 23;
    takeBytes(kVersionAt);
    const bool wide = take<uint32_t>() >= 7500;
    const auto takeSize = [&] { return wide ? take<uint64_t>() : take<uint32_t>(); };
    std::vector<uint64_t> ends;
    while (!rest_.empty()) {
      while (!ends.empty() && ends.back() <= file_.size() - rest_.size()) ends.pop_back();
      const uint64_t end = takeSize(), properties = takeSize();
      takeSize();
      const std::string_view name = takeBytes(take<uint8_t>());
      if (end == 0 && ends.empty()) break;
      ends.push_back(end);
      FF_CHECK(checkFbxDepth(ends.size()));
      FF_CHECK(countProperties(name, properties));
    }
    return {};
  }

 private:
  std::string_view takeBytes(size_t count) {
    const std::string_view bytes = rest_.substr(0, count);
    rest_.remove_prefix(bytes.size());
    return bytes;
  }

  template <class T>
  T take() {
    T value = 0;
    const std::string_view bytes = takeBytes(sizeof value);
    std::ranges::copy(bytes, reinterpret_cast<char*>(&value));
    return value;
  }

  Status countProperties(std::string_view name, uint64_t count) {
    static const std::map<char, size_t> kValueBytes = {{'C', 1}, {'Y', 2}, {'I', 4}, {'F', 4}, {'D', 8}};
    std::vector<int64_t> ids;
    for (; count > 0 && !rest_.empty(); --count) {
      const char type = take<char>();
      if (type == 'L') {
        ids.push_back(take<int64_t>());
      } else if (type == 'S' || type == 'R') {
        takeBytes(take<uint32_t>());
      } else if (kValueBytes.contains(type)) {
        takeBytes(kValueBytes.at(type));
      } else {
        FF_CHECK(countArray(name, type == 'd' || type == 'l' ? 8 : 4));
      }
    }
    census_->addRecord(name, ids);
    return {};
  }

  Status countArray(std::string_view name, uint64_t elementBytes) {
    const uint64_t length = take<uint32_t>();
    const bool deflated = take<uint32_t>() == 1;
    const std::string_view stored = takeBytes(take<uint32_t>());
    arrayBytes_ += length * elementBytes;
    if (arrayBytes_ > kMaxFbxArrayBytes) {
      return fail("it unpacks to more than ", kMaxFbxArrayBytes >> 30, " GB. Export a simpler model.");
    }
    if (name == "Vertices") return checkModelSize(0, vertices_ += length / 3);
    if (name != "PolygonVertexIndex" || length == 0) return {};
    FF_CHECK(checkModelSize(length / 3, 0));

    std::vector<int32_t> corners(length);
    const size_t room = length * sizeof(int32_t);
    if (deflated) {
      libdeflate_zlib_decompress(inflater_.get(), stored.data(), stored.size(), corners.data(), room, nullptr);
    } else {
      std::memcpy(corners.data(), stored.data(), std::min(room, stored.size()));
    }
    return census_->addPolygons(length, uint64_t(std::ranges::count_if(corners, [](int32_t i) { return i < 0; })));
  }

  std::string_view file_, rest_;
  FbxCensus* census_;
  uint64_t arrayBytes_ = 0, vertices_ = 0;
  std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater_{
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
};

/// The whole numbers among the first properties of a record, such as `"OO",12,34`.
std::vector<int64_t> idsInFbxText(std::string_view properties) {
  std::vector<int64_t> ids;
  std::string_view line = properties.substr(0, 100);
  line = line.substr(0, line.find_first_of("\r\n"));
  while (!line.empty()) {
    line.remove_prefix(std::min(line.find_first_not_of(", \t"), line.size()));
    if (int64_t id = 0; std::from_chars(line.data(), line.data() + line.size(), id).ec == std::errc())
      ids.push_back(id);
    line.remove_prefix(std::min(line.find(','), line.size()));
  }
  return ids;
}

/// Records are `Name: properties { records }`, and comments begin with a semicolon.
Status countFbxText(std::string_view file, FbxCensus& census) {
  size_t depth = 0, wordStart = 0;
  const auto next = [&](char c, size_t after) { return std::min(file.find(c, after + 1), file.size()); };
  for (size_t at = 0; at < file.size(); ++at) {
    const char c = file[at];
    if (c == '"' || c == ';') at = next(c == ';' ? '\n' : c, at);
    if (c == '{') FF_CHECK(checkFbxDepth(++depth));
    if (c == '}' && depth > 0) --depth;
    if (c == ':') {
      const std::string_view name = file.substr(wordStart, at - wordStart);
      census.addRecord(name, idsInFbxText(file.substr(at + 1)));
      if (name == "PolygonVertexIndex") {
        // The list has a name of its own, "a", and ends before the next name.
        const std::string_view list = file.substr(at, next(':', next(':', at)) - at);
        FF_CHECK(census.addPolygons(std::ranges::count(list, ',') + 1, std::ranges::count(list, '-')));
      }
    }
    if (c < 'A' || c > 'z') wordStart = at + 1;
  }
  return {};
}

}  // namespace

Status checkFbxSize(std::string_view file) {
  FbxCensus census;
  FF_CHECK(file.starts_with(BinaryFbx::kStart) ? BinaryFbx(file, census).count() : countFbxText(file, census));
  return census.checkHierarchy();
}

}  // namespace farfield::import

#pragma once

#include <map>
#include <span>

#include <nlohmann/json.hpp>

#include "core/math.h"
#include "import/model/model_folder.h"

/// Where the document lacks a member or has one of the wrong type, these throw nlohmann's exceptions, which `readGltf`
/// turns into an error.
namespace farfield::import::gltf {

using Json = nlohmann::json;

/// The member at the end of a chain of names, or an empty object.
template <class... Names>
const Json& member(const Json& object, const char* name, Names... more) {
  static const Json kAbsent = Json::object();
  const Json& found = object.contains(name) ? object[name] : kAbsent;
  if constexpr (sizeof...(more) > 0) {
    return member(found, more...);
  } else {
    return found;
  }
}

template <class Vector>
Vector vectorOr(const Json& object, const char* name, Vector value) {
  for (int i = 0; object.contains(name) && i < Vector::length(); ++i) value[i] = object[name].at(size_t(i));
  return value;
}

/// A count, an offset or a length. One that is negative or absurd becomes too large for any buffer, yet safe to add.
uint64_t sizeOr(const Json& object, const char* name, uint64_t absent = 0);

/// The numbers of an accessor, `width` to an element.
struct Numbers {
  size_t width = 1;
  std::vector<double> values;

  [[nodiscard]] size_t count() const { return values.size() / width; }
  /// Components that the accessor lacks are 1.
  [[nodiscard]] glm::dvec4 at(size_t element) const;
};

/// A glTF document and its binary data.
class File {
 public:
  explicit File(ModelFolder& folder) : folder_(&folder) {}

  Status load();

  [[nodiscard]] const Json& root() const { return root_; }
  /// Item `index` of a top-level list.
  [[nodiscard]] const Json& item(const char* list, const Json& index) const;

  Result<Bytes> readUri(const std::string& uri);
  /// Expanded, if meshopt compressed it.
  Result<std::span<const uint8_t>> bufferView(const Json& index);
  Result<Numbers> accessor(const Json& index);

 private:
  Result<std::span<const uint8_t>> rangeOf(const Json& view);
  Result<Bytes> expandMeshopt(const Json& extension);
  Result<Numbers> readNumbers(const Json& place, const Json& format, uint64_t count, size_t width);
  Status applySparse(const Json& accessor, Numbers& numbers);

  ModelFolder* folder_;
  Json root_;
  std::map<size_t, Bytes> buffers_, expandedViews_;
  uint64_t expandedBytes_ = 0;
};

}  // namespace farfield::import::gltf

#pragma once

#include <optional>
#include <vector>

#include <flatbuffers/flexbuffers.h>

#include "core/math.h"
#include "core/result.h"
#include "farfield/source.h"

/// Stores any struct that has `void fields(auto&& field)` as a FlexBuffers map. A field that a file lacks keeps its
/// default and an unknown one is skipped, so fields can be added without a new format version. Fields are numbers,
/// enums, strings, glm vectors, Bytes, such structs, and vectors and optionals of these.
namespace farfield::world {
namespace record {

template <class T>
concept Struct = requires(T value) { value.fields([](const char*, auto&) {}); };
template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept FixedVector = requires { T::length(); };

template <class T>
void write(flexbuffers::Builder& to, const T& value) {
  if constexpr (Struct<T>) {
    const size_t start = to.StartMap();
    // `fields` serves reading too, so it is not const.
    const_cast<T&>(value).fields([&](const char* name, const auto& field) {
      to.Key(name);
      write(to, field);
    });
    to.EndMap(start);
  } else if constexpr (std::same_as<T, std::string>) {
    to.String(value);
  } else if constexpr (std::same_as<T, Bytes>) {
    to.Blob(value.data(), value.size());
  } else if constexpr (std::floating_point<T>) {
    to.Double(value);
  } else if constexpr (std::unsigned_integral<T>) {
    to.UInt(value);
  } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
    to.Int(int64_t(value));
  } else if constexpr (Optional<T>) {
    value ? write(to, *value) : to.Null();
  } else if constexpr (FixedVector<T>) {
    to.Vector([&] {
      for (int i = 0; i < T::length(); ++i) write(to, value[i]);
    });
  } else {
    to.Vector([&] {
      for (const auto& item : value) write(to, item);
    });
  }
}

/// Reads values while counting them, because entries may share storage, and a small file could claim very many.
struct Reader {
  size_t budget = 0;

  bool spend(size_t amount) { return amount <= budget && ((budget -= amount), true); }

  template <class T>
  bool read(flexbuffers::Reference from, T& value) {
    if (from.IsNull()) return true;
    if constexpr (Struct<T>) {
      bool valid = from.IsMap();
      const flexbuffers::Map map = from.AsMap();
      value.fields([&](const char* name, auto& field) { valid = valid && read(map[name], field); });
      return valid;
    } else if constexpr (std::same_as<T, std::string>) {
      if (!from.IsString() || !spend(from.AsString().size())) return false;
      value = from.AsString().str();
      return true;
    } else if constexpr (std::same_as<T, Bytes>) {
      if (!from.IsBlob() || !spend(from.AsBlob().size())) return false;
      value.assign(from.AsBlob().data(), from.AsBlob().data() + from.AsBlob().size());
      return true;
    } else if constexpr (std::floating_point<T>) {
      if (!from.IsFloat() || !(std::abs(from.AsDouble()) <= 1e30)) return false;
      value = T(from.AsDouble());
      return true;
    } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
      if (!from.IsIntOrUint()) return false;
      value = T(from.AsUInt64());
      return true;
    } else if constexpr (Optional<T>) {
      return read(from, value.emplace());
    } else {
      return from.GetType() == flexbuffers::FBT_VECTOR && readItems(from.AsVector(), value);
    }
  }

  template <class T>
  bool readItems(flexbuffers::Vector items, T& value) {
    if constexpr (FixedVector<T>) {
      if (items.size() != size_t(T::length())) return false;
    } else {
      if (!spend(items.size())) return false;
      value.resize(items.size());
    }
    for (size_t i = 0; i < items.size(); ++i) {
      if (!read(items[i], value[i])) return false;
    }
    return true;
  }
};

}  // namespace record

template <record::Struct T>
Bytes encodeRecord(const T& value) {
  flexbuffers::Builder builder;
  record::write(builder, value);
  builder.Finish();
  return builder.GetBuffer();
}

/// Checks the structure and the types, and that numbers are finite. The caller checks what the values mean.
template <record::Struct T>
Result<T> decodeRecord(std::span<const uint8_t> bytes) {
  T value;
  std::vector<uint8_t> visited;
  if (!flexbuffers::VerifyBuffer(bytes.data(), bytes.size(), &visited) ||
      !record::Reader{bytes.size()}.read(flexbuffers::GetRoot(bytes.data(), bytes.size()), value)) {
    return fail("its contents are damaged");
  }
  return value;
}

}  // namespace farfield::world

#pragma once

#include <cassert>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace farfield {

/// Why something failed, in words for the user: the cause, and the remedy where there is one.
struct Error {
  std::string message;

  /// The same error, saying which file or item it is about.
  [[nodiscard]] Error in(std::string_view where) const { return {std::string(where) + ": " + message}; }
};

/// A value, or the error that prevented it. Reading the one that is absent is a programming error.
template <class T>
class [[nodiscard]] Result {
 public:
  Result() = default;
  Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return *operator->(); }
  T&& operator*() && { return std::move(*operator->()); }
  const T& operator*() const& { return *operator->(); }
  T* operator->() {
    assert(*this);
    return std::get_if<0>(&state_);
  }
  const T* operator->() const {
    assert(*this);
    return std::get_if<0>(&state_);
  }
  [[nodiscard]] const Error& error() const {
    assert(!*this);
    return *std::get_if<1>(&state_);
  }

 private:
  std::variant<T, Error> state_;
};

/// The result of work that yields no value; `{}` is success.
using Status = Result<std::monostate>;

}  // namespace farfield

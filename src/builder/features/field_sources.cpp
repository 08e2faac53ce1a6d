#include "builder/features/field_sources.h"

#include "core/name_words.h"
#include "import/trees/cells.h"

namespace farfield::builder {
namespace {

using import::TomlValue;
using ValueKind = TomlValue::Kind;

template <class T>
concept TextField = std::same_as<T, std::string> || std::same_as<T, std::optional<std::string>> ||
                    std::same_as<T, std::vector<edits::Share>>;
template <class T>
concept NumberField = std::same_as<T, double> || std::same_as<T, std::optional<double>> || std::same_as<T, bool> ||
                      std::same_as<T, std::vector<double>>;

/// Visits the fields that do not come from the shape.
void forEachValue(edits::Edit& edit, const auto& visit) {
  const auto unlessShape = [&]<class T>(const editor::Field& field, T& value) {
    if constexpr (TextField<T> || NumberField<T>) {
      if (!isAmong("yaws scales", field.name)) visit(field, value);
    }
  };
  std::visit([&](auto& action) { editor::forEachField(action, unlessShape); }, edit.action);
}

std::vector<edits::Edit> blankFeatures() {
  std::vector<edits::Edit> all;
  [&]<size_t... Index>(std::index_sequence<Index...>) {
    (all.push_back({edits::Action(std::in_place_index<Index>)}), ...);
  }(std::make_index_sequence<editor::kEditTypes.size()>());
  std::erase_if(all, [](const edits::Edit& edit) { return !editor::featureIdOf(edit) || editor::isOfVolumes(edit); });
  return all;
}

std::string_view typeOf(const edits::Edit& edit) { return editor::kEditTypes[edit.action.index()]; }

Status assign(const editor::Field& field, double& value, const TomlValue& from) {
  if (from.kind != ValueKind::Number) return fail("it must be a number, or the name of an attribute.");
  if (!(from.number >= field.low && from.number <= field.high))
    return fail("it must be from ", field.low, " to ", field.high, ", not ", from.number, ".");
  value = from.number;
  return {};
}

Status assign(const editor::Field& /*field*/, bool& value, const TomlValue& from) {
  if (from.kind != ValueKind::Boolean) return fail("it must be true, false or the name of an attribute.");
  value = from.number != 0;
  return {};
}

Status assign(const editor::Field& /*field*/, std::string& value, const TomlValue& from) {
  if (from.kind != ValueKind::Text) return fail("it must be text in quotes.");
  value = from.text;
  return {};
}

Status assign(const editor::Field& field, edits::Share& share, const TomlValue& from) {
  if (from.kind == ValueKind::Text) return assign(field, share.species, from);
  if (from.kind != ValueKind::Number || from.key.empty() || from.key == field.name)
    return fail("it must be a name, a list of names, or a table of their weights.");
  share.species = from.key;
  return assign(field, share.weight, from);
}

template <class T>
Status assign(const editor::Field& field, std::optional<T>& value, const TomlValue& from) {
  T own{};
  FF_CHECK(assign(field, own, from));
  value = std::move(own);
  return {};
}

template <class T>
Status assign(const editor::Field& field, std::vector<T>& values, const TomlValue& from) {
  std::vector<T> own;
  const bool isMany = from.kind == ValueKind::List || from.kind == ValueKind::Table;
  for (const TomlValue& item : isMany ? std::span(from.items) : std::span(&from, 1))
    FF_CHECK(assign(field, own.emplace_back(), item));
  values = std::move(own);
  return {};
}

/// An attribute's text, as what the field takes.
template <class T>
Result<TomlValue> valueFor(const editor::Field& field, std::string_view text, double times) {
  if constexpr (TextField<T>) {
    return TomlValue{.kind = ValueKind::Text, .text = std::string(text)};
  } else if constexpr (std::same_as<T, bool>) {
    const bool isNo = isAmong("no n false f 0", import::lowerCase(std::string(text)));
    return TomlValue{.kind = ValueKind::Boolean, .number = isNo ? 0.0 : 1.0};
  } else {
    const auto quantity = isAmong("yaw", field.name) ? import::Quantity::Angle : import::Quantity::Length;
    const char mark = import::decimalMarkOf(text);
    FF_TRY(const double number, import::parseMeasure(text, mark != 0 ? mark : '.', quantity, 1));
    return TomlValue{.kind = ValueKind::Number, .number = number * times};
  }
}

const TomlValue* entryOf(const TomlValue& table, std::string_view key) {
  const auto found = std::ranges::find(table.items, key, &TomlValue::key);
  return found == table.items.end() ? nullptr : &*found;
}

}  // namespace

const std::vector<const char*>& featureFieldNames() {
  static const std::vector<const char*> kNames = [] {
    std::vector<const char*> names;
    for (edits::Edit& feature : blankFeatures()) {
      forEachValue(feature, [&](const editor::Field& field, const auto& /*value*/) {
        if (std::ranges::count(names, std::string_view(field.name)) == 0) names.push_back(field.name);
      });
    }
    return names;
  }();
  return kNames;
}

std::vector<std::string_view> featureTypes() {
  std::vector<std::string_view> types;
  std::ranges::transform(blankFeatures(), std::back_inserter(types), typeOf);
  return types;
}

template <class T>
Status FieldSources::add(const editor::Field& field, T& value, const TomlValue& given) {
  if (given.kind == ValueKind::Text) {
    sources_[field.name] = {.attribute = given.text, .mayBeConstant = TextField<T>};
    return {};
  }
  const TomlValue *attribute = entryOf(given, "attribute"), *constant = entryOf(given, "value");
  if (!attribute) return assign(field, value, constant && given.items.size() == 1 ? *constant : given);
  Source& source = sources_[field.name];
  for (const TomlValue& item : given.items) {
    const bool isFactor = item.key == "times" && NumberField<T>;
    const Status own = &item == attribute      ? assign(field, source.attribute, item)
                       : item.key == "default" ? assign(field, value, item)
                       : isFactor              ? assign({"times", -1e9, 1e9}, source.times, item)
                                               : fail("the keys here are attribute, default and, for numbers, times.");
    if (!own) return own.error().in(item.key);
    source.hasDefault |= item.key == "default";
  }
  return {};
}

Result<FieldSources> FieldSources::of(const FeatureRecipe& recipe) {
  const std::vector<edits::Edit> blanks = blankFeatures();
  const auto blank = std::ranges::find(blanks, recipe.type, typeOf);
  if (blank == blanks.end()) return fail("there is no type of feature '", recipe.type, "'.");
  FieldSources made;
  made.constants_ = {blank->action, recipe.editLayer};
  auto left = recipe.values;
  std::erase_if(left, [](const auto& entry) { return !entry.second; });
  std::string names;
  Status status;
  forEachValue(made.constants_, [&](const editor::Field& field, auto& value) {
    names += concat(names.empty() ? "" : ", ", field.name);
    if (const auto given = left.extract(field.name)) {
      const Status own = made.add(field, value, *given.mapped());
      if (status && !own) status = own.error().in(concat("line ", given.mapped()->line, ": features.", field.name));
    } else if (isAmong("text", field.name)) {
      made.sources_[field.name] = {.attribute = "name", .isUsual = !field.required};
    } else if (field.required) {
      status = fail("the [[features]] of ", recipe.source.filename().string(), " need the key \"", field.name, "\".");
    }
  });
  if (!left.empty()) {
    const auto& [name, value] = *left.begin();
    return fail("line ", value->line, ": a ", recipe.type, " has no \"", name, "\". Its fields are: ", names, ".");
  }
  FF_CHECK(status);
  return made;
}

bool FieldSources::mayUse(std::string_view attribute) const {
  return std::ranges::any_of(sources_,
                             [&](const auto& entry) { return import::sameLetters(entry.second.attribute, attribute); });
}

std::set<std::string> FieldSources::fromAttributes() const {
  std::set<std::string> names;
  for (const auto& [name, source] : sources_) names.insert(name);
  return names;
}

Status FieldSources::settle(const import::VectorSummary& file) {
  Status status;
  forEachValue(constants_, [&](const editor::Field& field, auto& value) {
    const auto source = sources_.find(field.name);
    if (!status || source == sources_.end() || source->second.isUsual) return;
    const std::string& name = source->second.attribute;
    const auto isIt = [&](const std::string& own) { return import::sameLetters(own, name); };
    if (!source->second.mayBeConstant || std::ranges::any_of(file.attributes, isIt)) {
      status = import::checkAttribute(file, name, field.name);
    } else {
      status = assign(field, value, {.kind = ValueKind::Text, .text = name});
      sources_.erase(source);
    }
  });
  return status;
}

std::optional<edits::Edit> FieldSources::featureWith(const import::Attributes& attributes) {
  edits::Edit feature = constants_;
  bool isWhole = true;
  forEachValue(feature, [&]<class T>(const editor::Field& field, T& value) {
    const auto found = sources_.find(field.name);
    if (found == sources_.end()) return;
    Source& source = found->second;
    const std::string_view text = attributes[source.attribute];
    if (text.empty()) {
      const bool isNeeded = field.required && !source.hasDefault;
      source.lacking += isNeeded;
      isWhole &= !isNeeded;
      return;
    }
    const Result<TomlValue> own = valueFor<T>(field, text, source.times);
    const Status used = own ? assign(field, value, *own) : own.error();
    if (!used && source.unusable++ == 0) source.firstFault = used.error().message;
  });
  return isWhole ? std::optional(std::move(feature)) : std::nullopt;
}

std::vector<std::string> FieldSources::notes() const {
  std::vector<std::string> lines;
  for (const auto& [field, source] : sources_) {
    if (source.lacking > 0) lines.push_back(concat("left out ", source.lacking, " with no \"", source.attribute, "\""));
    if (source.unusable == 0) continue;
    const std::string_view fault = source.firstFault;
    lines.push_back(concat("gave the default ", field, " to ", source.unusable, " whose \"", source.attribute,
                           "\" is of no use (", fault.substr(0, fault.size() - fault.ends_with('.')), ")"));
  }
  return lines;
}

}  // namespace farfield::builder

#include "editor/list/lines.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "editor/list/anchor.h"

namespace farfield::editor {
namespace {

using Json = nlohmann::json;

constexpr size_t kLongestLine = 32 << 20;
constexpr int kListVersion = 1;

/// Finds out how far a line that is no JSON got.
struct Fault : nlohmann::detail::json_sax_acceptor<Json> {
  std::string field;
  size_t position = 0;
  int depth = 0;

  // NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method): the library calls these.
  bool start_object(size_t /*size*/) { return ++depth > 0; }
  bool end_object() { return --depth >= 0; }
  bool key(const std::string& name) {
    if (depth == 1) field = name;
    return true;
  }
  bool parse_error(size_t at, const std::string& /*token*/, const Json::exception& /*error*/) {
    position = at;
    return false;
  }
  // NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)
};

std::optional<dvec2> lonLatIn(const Json& from) {
  if (!from.is_object() || from.size() != 2 || !from.contains("lon") || !from.contains("lat")) return std::nullopt;
  if (!from["lon"].is_number() || !from["lat"].is_number()) return std::nullopt;
  const dvec2 lonLat(from["lon"].get<double>(), from["lat"].get<double>());
  return std::abs(lonLat.x) <= 360 && std::abs(lonLat.y) <= 90 ? std::optional(lonLat) : std::nullopt;
}

class LineReader {
 public:
  LineReader(const world::Terrain& terrain, const ReadPicture& readPicture)
      : terrain_(terrain), earth_(terrain.georeference), readPicture_(readPicture) {}

  Status readHeader(const Json& from, EditList& list) {
    const Json& version = from["version"];
    if (version != kListVersion)
      return fail("version: this Farfield reads edits of version ", kListVersion, ". Update it.");
    if (!from.contains("origin") || from["origin"].is_null()) return {};
    const auto origin = lonLatIn(from["origin"]);
    if (!origin) return fail(R"(origin: it must be {"lon":…,"lat":…} in degrees.)");
    if (!earth_) return {};
    list.places = Places::Near;
    Anchor anchor = Anchor::around(*origin, *earth_, terrain_);
    if (from.contains("marks")) FF_CHECK(readMarks(from, anchor));
    list.moved = !anchor.fits(*earth_);
    if (list.moved) anchor_ = anchor;
    return {};
  }

  Result<Edit> readEdit(Json& from) const {
    if (!from.contains("type") || !from["type"].is_string())
      return fail("type: each edit needs one, such as \"raise\".");
    const std::string type = from["type"].get<std::string>();
    Edit edit;
    if (!choose(edit.action, type))
      return fail("type: there is no '", type.substr(0, 100), "'. Did you mean '",
                  nearestName(type.substr(0, 100), kEditTypes), "'?");
    FF_CHECK(expandShorthand(from, edit));
    std::vector<std::string_view> names{"type"};
    Status status;
    const auto take = [&](const Field& field, auto& value) {
      names.emplace_back(field.name);
      const auto found = from.find(field.name);
      const Status own = found != from.end() ? read(*found, value)
                         : field.required    ? fail("a ", type, " needs it.")
                                             : Status();
      if (status && !own) status = own.error().in(field.name);
    };
    take(Field{"layer"}, edit.layer);
    std::visit([&](auto& action) { forEachField(action, take); }, edit.action);
    for (const auto& item : from.items()) {
      if (std::ranges::find(names, item.key()) != names.end()) continue;
      const std::string name = item.key().substr(0, 100);
      return fail(name, ": a ", type, " has no such field. Did you mean '", nearestName(name, names), "'?");
    }
    FF_CHECK(status);
    return edit;
  }

 private:
  [[nodiscard]] Status readMarks(const Json& from, Anchor& anchor) const {
    std::vector<std::vector<double>> marks;
    std::vector<double> reach;
    const auto isPair = [](const std::vector<double>& numbers) { return numbers.size() == 2; };
    if (!from.contains("reach") || !read(from["marks"], marks) || !read(from["reach"], reach) ||
        marks.size() != anchor.marks.size() || !std::ranges::all_of(marks, isPair) || !isPair(reach) ||
        std::ranges::min(reach) <= 0) {
      return fail("marks: they must be nine pairs of longitude and latitude, with a reach of two lengths.");
    }
    anchor.reach = {reach[0], reach[1]};
    for (size_t i = 0; i < marks.size(); ++i) anchor.marks[i] = {marks[i][0], marks[i][1]};
    return {};
  }

  template <size_t Index = 0>
  static bool choose(edits::Action& action, std::string_view type) {
    if constexpr (Index < kEditTypes.size()) {
      if (kEditTypes[Index] != type) return choose<Index + 1>(action, type);
      action.emplace<Index>();
    }
    return Index < kEditTypes.size();
  }

  /// A stroke's `at` is a path of one point, a prop's one `scale` a list, and a stamp's `image` its heights.
  Status expandShorthand(Json& from, const Edit& edit) const {
    const bool hasPath =
        std::visit([]<class T>(const T& /*action*/) { return Stroke<T> || Carves<T> || std::same_as<T, edits::Hole>; },
                   edit.action);
    if (hasPath && from.contains("at") && !from.contains("path")) {
      from["path"].push_back(std::move(from["at"]));
      from.erase("at");
    }
    if (from.contains("scale") && from["scale"].is_number()) from["scale"] = Json::array({from["scale"]});
    if (!std::holds_alternative<edits::Stamp>(edit.action) || !from.contains("image")) return {};
    if (!from["image"].is_string() || !readPicture_)
      return fail("image: it must name a picture. Or give its rows as heights.");
    const auto rows = readPicture_(from["image"].get<std::string>());
    if (!rows) return rows.error().in("image");
    from["heights"] = *rows;
    from.erase("image");
    return {};
  }

  static Status read(const Json& from, double& value) {
    if (!from.is_number()) return fail("it must be a finite number.");
    value = from.get<double>();
    return {};
  }

  static Status read(const Json& from, bool& value) {
    if (!from.is_boolean()) return fail("it must be true or false.");
    value = from.get<bool>();
    return {};
  }

  static Status read(const Json& from, std::string& value) {
    if (!from.is_string()) return fail("it must be text.");
    value = from.get<std::string>();
    return {};
  }

  static Status read(const Json& from, std::optional<double>& value) { return read(from, value.emplace()); }
  static Status read(const Json& from, std::optional<std::string>& value) {
    return from.is_null() ? Status() : read(from, value.emplace());
  }

  Status read(const Json& from, edits::Place& place) const {
    dvec2 position;
    if (const auto lonLat = lonLatIn(from)) {
      if (!earth_) return fail("this world has no longitude and latitude. Give its places as [x, z] in metres.");
      position = earth_->positionOf(*lonLat);
    } else if (from.is_array() && from.size() == 2 && from[0].is_number() && from[1].is_number()) {
      place = {from[0].get<double>(), from[1].get<double>()};
      if (!anchor_ || !earth_) return {};
      position = earth_->positionOf(anchor_->lonLatOf(toGlm(place)));
    } else {
      return fail(R"(a place must be [x, z] in metres or {"lon":…,"lat":…} in degrees, of finite numbers.)");
    }
    // The last bits of a sine differ between platforms.
    place = {world::snapped(position.x, world::kPlaceStep), world::snapped(position.y, world::kPlaceStep)};
    return {};
  }

  Status read(const Json& from, edits::Point& point) const {
    Json level = from, height;
    if (const char* key = "y"; from.is_object() && from.contains(key)) {
      height = from[key];
      level.erase(key);
    } else if (from.is_array() && from.size() == 3 && from[0].is_number() && from[2].is_number()) {
      height = from[1];
      level.erase(1);
    }
    if (!height.is_number())
      return fail(R"(a point must be [x, y, z] in metres or {"lon":…,"lat":…,"y":…}, of finite numbers.)");
    edits::Place place;
    FF_CHECK(read(level, place));
    point = {place.x, height.get<double>(), place.z};
    return {};
  }
  Status read(const Json& from, std::optional<edits::Place>& place) const { return read(from, place.emplace()); }

  static Status read(const Json& from, std::vector<edits::Share>& mix) {
    if (!from.is_object() && !from.is_array()) return read(from, mix.emplace_back().species);
    for (const auto& item : from.items()) {
      FF_CHECK(from.is_array() ? read(item.value(), mix.emplace_back().species)
                               : read(item.value(), mix.emplace_back(item.key()).weight));
    }
    return {};
  }

  template <class T>
  Status read(const Json& from, std::vector<T>& items) const {
    if (!from.is_array()) return fail("it must be a list.");
    for (const Json& item : from) FF_CHECK(read(item, items.emplace_back()));
    return {};
  }

  const world::Terrain& terrain_;
  const std::optional<world::Georeference>& earth_;
  const ReadPicture& readPicture_;
  std::optional<Anchor> anchor_;
};

Error faultIn(std::string_view line, const Fault& fault) {
  const std::string cause = fault.position > line.size()
                                ? "it ends too soon. Write each edit on one line."
                                : concat("it is not valid JSON at column ", fault.position,
                                         ". Numbers must be finite, and text in double quotes.");
  return fault.field.empty() ? fail(cause) : fail(fault.field.substr(0, 100), ": ", cause);
}

template <class T>
Json jsonOf(const T& value) {
  if constexpr (std::same_as<T, edits::Place>) {
    return Json::array({value.x, value.z});
  } else if constexpr (std::same_as<T, edits::Point>) {
    return Json::array({value.x, value.y, value.z});
  } else if constexpr (std::same_as<T, std::vector<edits::Share>>) {
    Json mix = Json::object();
    for (const auto& [species, weight] : value) mix[species] = mix.value(species, 0.0) + weight;
    return mix;
  } else if constexpr (std::same_as<T, std::vector<edits::Place>> || std::same_as<T, std::vector<edits::Point>>) {
    Json places = Json::array();
    for (const auto& place : value) places.push_back(jsonOf(place));
    return places;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? jsonOf(*value) : Json();
  } else {
    return value;
  }
}

}  // namespace

Result<EditList> readEdits(std::string_view text, const world::Terrain& terrain, const ReadPicture& readPicture) {
  if (text.size() > kLongestEditText) return fail("it is longer than ", kLongestEditText >> 20, " MB.");
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    return fail("it is saved as UTF-16. Save it as UTF-8.");
  // A crash can leave zeros where the end of a file was to be.
  text = text.substr(0, text.find_last_not_of(std::string_view(" \t\r\n\0", 5)) + 1);
  EditList list;
  LineReader reader(terrain, readPicture);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.find_first_not_of(" \t\r\xef\xbb\xbf") == std::string_view::npos) continue;
    const auto inLine = [&](const Error& error) { return error.in(concat("line ", number)); };
    if (line.size() > kLongestLine) return inLine(fail("it is longer than ", kLongestLine >> 20, " MB."));
    if (list.edits.size() == kMostEdits) return inLine(fail("a list may have up to ", kMostEdits, " edits."));
    Json object = Json::parse(line, nullptr, false);
    if (object.is_discarded()) {
      Fault fault;
      Json::sax_parse(line, &fault);
      if (!text.empty() || fault.position <= line.size() || fault.depth == 0) return inLine(faultIn(line, fault));
      list.cutLine = number;
      break;
    }
    if (!object.is_object())
      return inLine(fail("it must be one JSON object. Write one edit to a line, with no list around them."));
    if (list.edits.empty() && object.contains("version") && !object.contains("type")) {
      if (const Status header = reader.readHeader(object, list); !header) return inLine(header.error());
      continue;
    }
    auto edit = reader.readEdit(object);
    if (!edit) return inLine(edit.error());
    list.edits.push_back(*std::move(edit));
    list.lines.push_back(number);
  }
  return list;
}

std::string headerLine(const world::Terrain& terrain) {
  std::string line = concat(R"({"version":)", kListVersion);
  if (!terrain.georeference) return line + "}";
  const Anchor anchor = Anchor::of(*terrain.georeference, terrain);
  const auto rounded = [](double degrees) { return std::round(degrees * 1e9) / 1e9; };
  Json marks;
  for (const dvec2 mark : anchor.marks) marks.push_back({rounded(mark.x), rounded(mark.y)});
  return concat(line, R"(,"origin":{"lon":)", marks[4][0].dump(), R"(,"lat":)", marks[4][1].dump(), R"(},"reach":)",
                Json::array({anchor.reach.x, anchor.reach.y}).dump(), R"(,"marks":)", marks.dump(), "}");
}

std::string lineOf(const Edit& edit) {
  std::string line = concat(R"({"type":")", kEditTypes[edit.action.index()], "\"");
  const auto add = [&](const Field& field, const auto& value) {
    Json json = jsonOf(value);
    const std::string_view name = field.name;
    if (name == "scale" && json.size() == 1) json = Json(json[0]);
    const bool absent = json.empty() || json == Json("") || (json == 0 && name == "radius") ||
                        (json == Json(false) && (name == "bridge" || name == "tunnel" || name == "curved"));
    if (field.required || !absent)
      line += concat(",\"", field.name, "\":", json.dump(-1, ' ', false, Json::error_handler_t::replace));
  };
  std::visit([&](const auto& action) { forEachField(action, add); }, edit.action);
  add(Field{"layer"}, edit.layer);
  return line + "}";
}

}  // namespace farfield::editor

#include "import/trees/csv_inventory.h"

#include <algorithm>
#include <array>

namespace farfield::import {
namespace {

constexpr size_t kMaxRecordBytes = 1 << 20;
constexpr int kLinesBeforeHeader = 100, kRowsToFindDecimalMark = 100'000;

/// Splits text into records as RFC 4180 does, with any separator and any line ending.
class Records {
 public:
  Records(std::istream& file, char separator) : text_(file.rdbuf()), separator_(separator) { text_->pubseekpos(0); }

  /// Trimmed, and valid until the next call of `next`.
  std::vector<std::string_view> cells;
  /// Where the record begins.
  uint64_t line = 0;

  /// False at the end.
  Result<bool> next() {
    if (text_->sgetc() == EOF) return false;
    line = ++linesRead_;
    record_.clear();
    ends_.clear();
    int c = text_->sbumpc();
    for (; c != EOF && c != '\n' && c != '\r'; c = text_->sbumpc()) {
      if (c == separator_) {
        ends_.push_back(record_.size());
      } else if (c == '"' && trimmed(std::string_view(record_).substr(ends_.empty() ? 0 : ends_.back())).empty()) {
        FF_CHECK(readQuoted());
      } else {
        record_ += char(c);
      }
      if (record_.size() + ends_.size() > kMaxRecordBytes) return fail("line ", line, " is longer than 1 MB.");
    }
    if (c == '\r' && text_->sgetc() == '\n') text_->sbumpc();
    ends_.push_back(record_.size());
    cells.clear();
    for (size_t start = 0; const size_t end : ends_) {
      cells.push_back(trimmed(std::string_view(record_).substr(start, end - start)));
      start = end;
    }
    return true;
  }

 private:
  Status readQuoted() {
    for (int c = text_->sbumpc(); c != EOF && record_.size() <= kMaxRecordBytes; c = text_->sbumpc()) {
      if (c == '"' && text_->sgetc() != '"') return {};
      if (c == '"') text_->sbumpc();
      linesRead_ += c == '\n';
      record_ += char(c);
    }
    return fail("line ", line, " has a quotation mark that is never closed.");
  }

  std::streambuf* text_;
  char separator_;
  uint64_t linesRead_ = 0;
  std::string record_;
  std::vector<size_t> ends_;
};

struct Header {
  struct Source {
    size_t cell = 0;
    Column column;
  };

  char separator = ',';
  uint64_t line = 0;
  std::vector<std::string> headings;
  std::array<std::optional<Source>, Column::kRoles> sources;

  [[nodiscard]] bool has(Column::Role role) const { return sources[role].has_value(); }
  [[nodiscard]] bool hasLonLat() const { return has(Column::Longitude) && has(Column::Latitude); }
  [[nodiscard]] bool hasPosition() const {
    return hasLonLat() || (has(Column::X) && (has(Column::Y) || has(Column::Z)));
  }
};

/// Nothing unless the record names a position.
Result<std::optional<Header>> headerOf(const Records& records, char separator) {
  Header header{separator, records.line, {records.cells.begin(), records.cells.end()}};
  std::string_view doubled;
  for (size_t i = 0; i < records.cells.size(); ++i) {
    const auto column = Column::named(records.cells[i]);
    if (!column) continue;
    auto& source = header.sources[column->role];
    if (source && source->column.rank == column->rank) doubled = records.cells[i];
    if (!source || column->rank < source->column.rank) source = {i, *column};
  }
  if (!header.hasPosition()) return std::optional<Header>();
  if (!doubled.empty()) return fail("line ", records.line, " has two columns like \"", doubled, "\". Rename one.");
  // Degrees need no guess at their system.
  const auto unused = header.hasLonLat() ? std::vector{Column::X, Column::Y, Column::Z}
                                         : std::vector{Column::Longitude, Column::Latitude};
  for (const Column::Role role : unused) header.sources[role].reset();
  return std::optional(header);
}

Result<Header> findHeader(std::istream& file) {
  for (const char separator : {',', ';', '\t', '|'}) {
    Records records(file, separator);
    for (auto more = records.next(); more && *more && records.line <= kLinesBeforeHeader; more = records.next()) {
      FF_TRY(const auto header, headerOf(records, separator));
      if (header) return *header;
    }
  }
  return fail("it has no header that names the position. It must be a CSV file with the columns lon and lat, x and y ",
              "(map coordinates), or x and z (metres from the world's centre).");
}

/// The next record that holds a tree: neither empty, nor a comment, nor the header or what stands above it.
Result<bool> nextRow(Records& records, const Header& header) {
  while (true) {
    FF_TRY(const bool more, records.next());
    if (!more) return false;
    const auto& cells = records.cells;
    const bool isEmpty = std::ranges::all_of(cells, &std::string_view::empty);
    const bool isComment = cells.size() == 1 && cells[0].starts_with('#');
    if (records.line > header.line && !isEmpty && !isComment && !std::ranges::equal(cells, header.headings))
      return true;
  }
}

/// That of the first number that shows it. Failing that, the points in a file of commas or tabs are decimal.
Result<char> findDecimalMark(std::istream& file, const Header& header) {
  Records records(file, header.separator);
  bool hasCommas = false;
  for (int i = 0; i < kRowsToFindDecimalMark; ++i) {
    FF_TRY(const bool more, nextRow(records, header));
    if (!more) break;
    for (const auto& source : header.sources) {
      if (!source || source->column.role == Column::Species || source->cell >= records.cells.size()) continue;
      const std::string_view cell = records.cells[source->cell];
      if (const char mark = decimalMarkOf(cell)) return mark;
      hasCommas = hasCommas || cell.find(',') != std::string_view::npos;
    }
  }
  return header.separator == ';' || hasCommas ? char(0) : '.';
}

Result<InventoryRow> rowOf(const Records& records, const Header& header, char decimalMark) {
  const std::span cells(records.cells);
  if (!std::ranges::all_of(cells.subspan(std::min(header.headings.size(), cells.size())), &std::string_view::empty)) {
    return fail("line ", records.line, " has more cells than the header. If its numbers have decimal commas, save it ",
                "with semicolons between the cells.");
  }
  InventoryRow row{.number = records.line};
  for (const auto& source : header.sources) {
    if (!source) continue;
    const std::string_view cell = source->cell < cells.size() ? cells[source->cell] : "";
    if (source->column.role == Column::Species) {
      row.species = cell;
    } else if (!isBlank(cell)) {
      const auto value = parseCell(cell, decimalMark);
      const Status stored = value ? source->column.store(*value, row) : value.error();
      if (!stored) return stored.error().in(concat("line ", records.line, ", ", header.headings[source->cell]));
    }
  }
  const bool hasSecond = header.has(Column::Y) || header.hasLonLat() ? !std::isnan(row.y) : !std::isnan(row.z);
  if (std::isnan(row.x) || !hasSecond) return fail("line ", records.line, " has no position. Fill it in or remove it.");
  return row;
}

}  // namespace

Status readCsvInventory(std::istream& file, RowBatches& rows) {
  FF_TRY(const Header header, findHeader(file));
  FF_TRY(const char decimalMark, findDecimalMark(file, header));
  if (header.hasLonLat()) rows.form.crs = "EPSG:4326";
  Records records(file, header.separator);
  while (true) {
    FF_TRY(const bool more, nextRow(records, header));
    if (!more) return {};
    FF_TRY(InventoryRow row, rowOf(records, header, decimalMark));
    FF_CHECK(rows.add(std::move(row)));
  }
}

}  // namespace farfield::import

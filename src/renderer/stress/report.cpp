#include "renderer/stress/report.h"

#include <algorithm>

namespace farfield::stress {
namespace {

struct Figure {
  std::string_view key;
  double value;
};

std::array<Figure, 13> figuresOf(const Report& report) {
  const gpu::DrawCounts& counts = report.counts;
  double gpuMs = 0;
  for (const gpu::PassTime& pass : report.passes) gpuMs += pass.milliseconds / report.timedFrames;
  return {{{"median_ms", percentile(report.frameMs, 0.5)},
           {"p99_ms", percentile(report.frameMs, 0.99)},
           {"worst_ms", percentile(report.frameMs, 1)},
           {"cpu_median_ms", percentile(report.cpuMs, 0.5)},
           {"cpu_worst_ms", percentile(report.cpuMs, 1)},
           {"gpu_mean_ms", gpuMs},
           {"triangles", double(counts.terrainTriangles + counts.meshTriangles)},
           {"meshes", double(counts.meshes)},
           {"cards", double(counts.cards)},
           {"crowns", double(counts.crowns)},
           {"gpu_bytes", double(report.gpuBytes)},
           {"cached_bytes", double(report.cachedBytes)},
           {"bytes_fetched", double(report.bytesFetched)}}};
}

/// Three decimals at most, and never an exponent.
std::string rounded(double value) {
  return value >= 1000 ? toText(std::llround(value)) : toText(std::round(value * 1000) / 1000);
}

double meanPassMs(const Report& report, const std::string& pass) {
  const auto found = std::ranges::find(report.passes, pass, &gpu::PassTime::name);
  return found == report.passes.end() ? 0 : found->milliseconds / report.timedFrames;
}

std::string tableRow(std::string label, std::span<const Report> reports,
                     const std::function<std::string(const Report&)>& cellOf) {
  constexpr size_t kLabelWidth = 28, kCellWidth = 12;
  label.resize(std::max(label.size(), kLabelWidth), ' ');
  for (const Report& report : reports) {
    const std::string cell = cellOf(report);
    label += std::string(kCellWidth - std::min(cell.size(), kCellWidth - 1), ' ') + cell;
  }
  return label + '\n';
}

constexpr int kPlotWidth = 720, kPlotHeight = 90, kPanelHeight = 130;

std::string plotLine(const std::vector<double>& times, double top, const char* color) {
  std::string points;
  for (size_t i = 0; i < times.size(); ++i) {
    points += concat(rounded(kPlotWidth * (double(i) + 0.5) / double(times.size())), ",",
                     rounded(kPlotHeight * (1 - times[i] / top)), " ");
  }
  return concat("<polyline fill='none' stroke='", color, "' points='", points, "'/>");
}

}  // namespace

void Report::addPasses(const std::vector<gpu::PassTime>& times) {
  ++timedFrames;
  for (const gpu::PassTime& time : times) {
    auto pass = std::ranges::find(passes, time.name, &gpu::PassTime::name);
    if (pass == passes.end()) pass = passes.insert(pass, {time.name});
    pass->milliseconds += time.milliseconds;
  }
}

void Report::addCounts(const gpu::DrawCounts& drawn) {
  using Counts = gpu::DrawCounts;
  for (const auto count :
       {&Counts::terrainTriangles, &Counts::meshTriangles, &Counts::meshes, &Counts::cards, &Counts::crowns}) {
    counts.*count = std::max(counts.*count, drawn.*count);
  }
}

double percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto rank = values.begin() + std::max<ptrdiff_t>(ptrdiff_t(std::ceil(share * double(values.size()))) - 1, 0);
  std::ranges::nth_element(values, rank);
  return *rank;
}

std::string tableOf(std::span<const Report> reports) {
  std::string table = tableRow("", reports, &Report::name);
  const auto figures = figuresOf({});
  for (size_t i = 0; i < figures.size(); ++i) {
    table += tableRow(toText(figures[i].key), reports, [i](const Report& r) { return rounded(figuresOf(r)[i].value); });
  }
  Report all;
  for (const Report& report : reports) all.addPasses(report.passes);
  for (const gpu::PassTime& pass : all.passes) {
    table +=
        tableRow("gpu_ms " + pass.name, reports, [&](const Report& r) { return rounded(meanPassMs(r, pass.name)); });
  }
  return table;
}

std::string jsonOf(std::span<const Report> reports) {
  const auto joined = [](const auto& items, const auto& textOf) {
    std::string text;
    for (const auto& item : items) text += concat(text.empty() ? "" : ", ", textOf(item));
    return text;
  };
  const auto member = [](const Figure& figure) { return concat("\"", figure.key, "\": ", rounded(figure.value)); };
  const auto object = [&](const Report& report) {
    const auto pass = [&](const gpu::PassTime& time) { return member({time.name, meanPassMs(report, time.name)}); };
    return concat("{\"path\": \"", report.name, "\", ", joined(figuresOf(report), member), ", \"gpu_ms\": {",
                  joined(report.passes, pass), "}, \"frame_ms\": [", joined(report.frameMs, rounded), "]}");
  };
  return concat("[", joined(reports, object), "]");
}

std::string plotOf(std::span<const Report> reports) {
  std::string svg =
      concat("<svg xmlns='http://www.w3.org/2000/svg' font-family='sans-serif' font-size='12' viewBox='0 0 ",
             kPlotWidth + 20, " ", kPanelHeight * reports.size(), "'><rect width='100%' height='100%' fill='#fff'/>\n");
  for (size_t i = 0; i < reports.size(); ++i) {
    const Report& report = reports[i];
    const double top = std::max(percentile(report.frameMs, 1), 1e-3);
    svg += concat("<g transform='translate(10 ", kPanelHeight * i + 28, ")'><text y='-8'>", report.name,
                  ": <tspan fill='#2563a8'>frame</tspan> and <tspan fill='#c2571a'>CPU</tspan> time, 0 to ",
                  rounded(top), " ms; median ", rounded(percentile(report.frameMs, 0.5)),
                  " ms</text><rect fill='#f3f4f6' width='", kPlotWidth, "' height='", kPlotHeight, "'/>",
                  plotLine(report.cpuMs, top, "#c2571a"), plotLine(report.frameMs, top, "#2563a8"), "</g>\n");
  }
  return svg + "</svg>\n";
}

}  // namespace farfield::stress

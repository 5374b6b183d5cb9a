#include "tools/configuration/configuration.h"

#include "tools/configuration/configuration_table.h"
#include "tools/driver/suggestion.h"
#include "verifier/base/release.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace classlint {
namespace {

using Texts = std::vector<std::string>;

Result<void> store_texts(const Setting &list, Texts &texts) {
  return list.for_each_item([&](const Setting &item) { return store(item.text(), texts.emplace_back()); });
}

Result<void> check_selector_at(const Setting &setting, StringRef name) {
  if (Result<void> known = check_selector(name); !known)
    return setting.fault(known.error().message);
  return {};
}

Result<void> store_selectors(const Setting &list, Texts &names) {
  return list.for_each_item([&](const Setting &item) -> Result<void> {
    TRY(store(item.text(), names.emplace_back()));
    return check_selector_at(item, names.back());
  });
}

struct SuppressTable {
  Texts rules, classes, jars;
  std::string reason;
};

constexpr ConfigurationKey<SuppressTable> suppress_keys[] = {
    {"rules", [](const Setting &s, SuppressTable &t) { return store_selectors(s, t.rules); }},
    {"classes", [](const Setting &s, SuppressTable &t) { return store_texts(s, t.classes); }},
    {"jars", [](const Setting &s, SuppressTable &t) { return store_texts(s, t.jars); }},
    {"reason", [](const Setting &s, SuppressTable &t) { return store(s.text(), t.reason); }},
};

Result<void> read_suppressions(const Setting &tables, Options &options) {
  return tables.for_each_item([&](const Setting &table) -> Result<void> {
    SuppressTable read;
    TRY(read_table(table, suppress_keys, read));
    if (read.classes.empty() && read.jars.empty())
      return table.fault("`[[suppress]]` needs `classes` or `jars`; to turn a rule off, use `ignore`");
    if (read.reason.empty())
      return table.fault("`[[suppress]]` needs a `reason`, for whoever reads it next");
    options.triage.suppressions.push_back({read.rules, ClassPatterns(read.classes), read.jars});
    return {};
  });
}

Result<void> read_severities(const Setting &table, Options &options) {
  return table.for_each_key([&](const Setting &setting) -> Result<void> {
    TRY(check_selector_at(setting, setting.key()));
    std::optional<Rule> rule = find_rule(setting.key());
    if (!rule)
      return setting.fault(
          classlint::format("`[severity]` takes single rules, and `{0}` is a group", setting.key()));
    return store(setting.choice(severity_names()), options.triage.severities[*rule]);
  });
}

Result<void> read_releases(const Setting &list, Options &options) {
  return list.for_each_item([&check = options.check](const Setting &item) {
    return store(item.number(Release::oldest, highest_release),
                 check.release ? check.further_releases.emplace_back() : check.release);
  });
}

Result<void> store_output(const Setting &setting, std::string &file) {
  return store(setting.text() == "-" ? setting.text() : setting.path(), file);
}

Result<void> read_reports(const Setting &table, Options &options) {
  return table.for_each_key([&](const Setting &setting) -> Result<void> {
    Result<size_t> index = find_word(setting.key(), output_format_names());
    if (!index)
      return setting.fault(index.error().message);
    options.report_files.push_back({static_cast<OutputFormat>(*index)});
    return store_output(setting, options.report_files.back().file);
  });
}

Result<void> refuse_writing_baseline(const Setting &setting, Options &) {
  return setting.fault("`write-baseline` here would make every run pass; give it on the command line");
}

constexpr ConfigurationKey<Options> option_keys[] = {
    {"inputs", [](const Setting &s, Options &o) { return store_paths(s, o.check.inputs); }},
    {"class-path", [](const Setting &s, Options &o) { return store_paths(s, o.check.class_path); }},
    {"jdk", [](const Setting &s, Options &o) { return store(s.path(), o.check.jdk); }},
    {"module-path", [](const Setting &s, Options &o) { return store_paths(s, o.check.module_path); }},
    {"loader", read_loaders},
    {"release", read_releases},
    {"add-reads", [](const Setting &s, Options &o) { return store_texts(s, o.check.add_reads); }},
    {"add-exports", [](const Setting &s, Options &o) { return store_texts(s, o.check.add_exports); }},
    {"add-modules", [](const Setting &s, Options &o) { return store_texts(s, o.check.add_modules); }},
    {"enable-preview", [](const Setting &s, Options &o) { return store(s.flag(), o.check.enable_preview); }},
    {"until", [](const Setting &s, Options &o) { return store(s.choice(phase_names()), o.check.until); }},
    {"isolate", [](const Setting &s, Options &o) { return store(s.flag(), o.check.isolate); }},
    {"select", [](const Setting &s, Options &o) { return store_selectors(s, o.selection.select.emplace()); }},
    {"extend-select",
     [](const Setting &s, Options &o) { return store_selectors(s, o.selection.extend_select); }},
    {"ignore", [](const Setting &s, Options &o) { return store_selectors(s, o.selection.ignore); }},
    {"severity", read_severities},
    {"suppress", read_suppressions},
    {"allow-missing", [](const Setting &s, Options &o) { return store_texts(s, o.check.allow_missing); }},
    {"entry", [](const Setting &s, Options &o) { return store_texts(s, o.triage.entries); }},
    {"baseline", [](const Setting &s, Options &o) { return store(s.path(), o.triage.baseline); }},
    {"write-baseline", refuse_writing_baseline},
    {"fail-on",
     [](const Setting &s, Options &o) { return store(s.choice(severity_names()), o.triage.fail_on); }},
    {"output-format",
     [](const Setting &s, Options &o) { return store(s.choice(output_format_names()), o.report.format); }},
    {"show", [](const Setting &s, Options &o) { return store_texts(s, o.report.show); }},
    {"output", [](const Setting &s, Options &o) { return store_output(s, o.destination.file); }},
    {"report", read_reports},
    {"source-path", [](const Setting &s, Options &o) { return store_paths(s, o.source_path); }},
    {"color",
     [](const Setting &s, Options &o) { return store(s.choice(color_choice_names()), o.destination.color); }},
    {"jobs", [](const Setting &s, Options &o) { return store(s.number(0, most_threads), o.check.threads); }},
    {"timings", [](const Setting &s, Options &o) { return store(s.flag(), o.timings); }},
};

} // namespace

std::string find_configuration() {
  llvm::SmallString<128> working_folder;
  if (llvm::sys::fs::real_path(".", working_folder))
    return "";
  std::string path = "classlint.toml";
  for (StringRef folder = working_folder; !folder.empty(); folder = llvm::sys::path::parent_path(folder)) {
    if (llvm::sys::fs::exists(path))
      return path;
    path.insert(0, "../");
  }
  return "";
}

Result<void> read_configuration(const std::string &path, Options &options) {
  options.configuration_file = path;
  TRY(Setting::read_file(path, [&](const Setting &top) { return read_table(top, option_keys, options); }));
  std::exchange(options.selection, {}).apply_to(options.check.rules);
  return {};
}

} // namespace classlint

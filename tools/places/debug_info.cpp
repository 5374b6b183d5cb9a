#include "tools/places/debug_info.h"

#include "loader/source/class_outline.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace classlint {
namespace {

void for_each_attribute(const ClassOutline &file, OutlineCursor &in,
                        function_ref<void(StringRef name, Bytes body)> visit) {
  for (unsigned left = in.u2(); left > 0 && !in.overran(); --left) {
    StringRef name = file.text(in.u2());
    visit(name, in.take(in.u4()));
  }
}

void add_lines_of_code(const ClassOutline &file, Bytes code, std::vector<uint32_t> &lines) {
  OutlineCursor in(code);
  in.skip(4);
  in.skip(in.u4());
  in.skip(size_t{8} * in.u2());
  for_each_attribute(file, in, [&](StringRef name, Bytes table) {
    for (size_t at = 4; name == "LineNumberTable" && at + 2 <= table.size(); at += 4)
      if (uint16_t line = OutlineCursor(table.drop_front(at)).u2())
        lines.push_back(line);
  });
}

/// The number after `mark`, if the text starts with that.
uint32_t take_number(StringRef &text, StringRef mark, uint32_t otherwise) {
  uint32_t number = 0;
  return text.consume_front(mark) && !text.consumeInteger(10, number) ? number : otherwise;
}

} // namespace

DebugInfo::DebugInfo(Bytes bytes) {
  std::optional<ClassOutline> file = ClassOutline::read(bytes);
  if (!file)
    return;
  OutlineCursor in(file->body());
  in.skip(2);
  class_name = file->name(in.u2());
  in.skip(2);
  in.skip(size_t{2} * in.u2());
  for (bool are_methods : {false, true})
    for (unsigned left = in.u2(); left > 0 && !in.overran(); --left) {
      in.skip(6);
      for_each_attribute(*file, in, [&](StringRef name, Bytes body) {
        if (are_methods && name == "Code")
          add_lines_of_code(*file, body, lines);
      });
    }
  llvm::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  for_each_attribute(*file, in, [&](StringRef name, Bytes body) {
    if (name == "SourceFile")
      source_file = file->text(OutlineCursor(body).u2());
    else if (name == "SourceDebugExtension")
      read_source_map(as_text(body));
  });
  for (std::vector<LineRange> *ranges : {&calls_, &bodies_})
    llvm::stable_sort(*ranges, [](const LineRange &a, const LineRange &b) { return a.first < b.first; });
  // A class that is copied out of an inline function names that function's file, and not its caller's.
  if (class_name.contains("$$inlined$")) {
    auto caller = llvm::find_if(bodies_, [&](const LineRange &range) {
      return range.origin.class_name.split('$').first == class_name.split('$').first;
    });
    caller_file_ = caller == bodies_.end() ? StringRef() : caller->origin.file;
  }
}

void DebugInfo::read_source_map(StringRef text) {
  std::vector<LineRange> *ranges = nullptr;
  std::map<uint32_t, SourceLine> files;
  StringRef section;
  uint32_t file = 0;
  auto take_line = [&] {
    StringRef line;
    std::tie(line, text) = text.split('\n');
    return line.rtrim('\r');
  };
  while (!text.empty()) {
    StringRef line = take_line();
    if (line.consume_front("*S ")) {
      ranges = line == "Kotlin" ? &bodies_ : line == "KotlinDebug" ? &calls_ : nullptr;
      files.clear();
    } else if (starts_with(line, "*")) {
      section = line;
    } else if (ranges && section == "*F" && starts_with(line, "+ ")) {
      // In place of a path, Kotlin gives a class of the file.
      uint32_t id = take_number(line, "+ ", 0);
      files[id] = {line.ltrim(), take_line()};
    } else if (ranges && section == "*L") {
      // LINE[#FILE][,COUNT]:FIRST[,STEP]
      uint32_t origin = take_number(line, "", 0);
      file = take_number(line, "#", file);
      uint32_t count = take_number(line, ",", 1), first = take_number(line, ":", 0);
      ranges->push_back(
          {{files[file].file, files[file].class_name, origin}, first, count, take_number(line, ",", 1)});
    }
  }
}

SmallVector<SourceLine, 2> DebugInfo::origins_of(uint32_t line) const {
  auto range_in = [&](ArrayRef<LineRange> ranges) -> const LineRange * {
    const LineRange *next =
        llvm::partition_point(ranges, [&](const LineRange &range) { return range.first <= line; });
    return next != ranges.begin() && line - next[-1].first < next[-1].count * next[-1].step ? next - 1
                                                                                            : nullptr;
  };
  SmallVector<SourceLine, 2> origins;
  if (const LineRange *call = range_in(calls_))
    origins.push_back(call->origin);
  if (const LineRange *body = range_in(bodies_)) {
    origins.push_back(body->origin);
    origins.back().line += (line - body->first) / body->step;
  }
  origins.push_back(
      {caller_file_.value_or(source_file), class_name, origins.empty() && !caller_file_ ? line : 0});
  return origins;
}

} // namespace classlint

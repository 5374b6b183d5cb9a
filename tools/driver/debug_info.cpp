#include "tools/driver/debug_info.h"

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
  auto has_line = [&](const LineRange &range) {
    return line >= range.first && line - range.first < range.count * range.step;
  };
  SmallVector<SourceLine, 2> origins;
  if (auto call = llvm::find_if(calls_, has_line); call != calls_.end())
    origins.push_back(call->origin);
  if (auto body = llvm::find_if(bodies_, has_line); body != bodies_.end()) {
    origins.push_back(body->origin);
    origins.back().line += (line - body->first) / body->step;
  }
  // A class that is copied out of an inline function names that function's file, in the caller's package.
  if (!class_name.contains("$$inlined$"))
    origins.push_back({source_file, class_name, origins.empty() ? line : 0});
  return origins;
}

} // namespace classlint

#include "tools/dump/attributes.h"

#include "verifier/base/text.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::dump {
namespace {

/// Writes `pattern`, reading a field for each `%` in it: `%k` a constant, `%K` a list of them, `%2` and `%4`
/// a number of that size, `%x` counted bytes, and `%c`, `%p`, `%m`, `%r` and `%e` the flags of a class,
/// parameter, module, dependence and package.
void write_fields(Page &page, Cursor &in, StringRef pattern) {
  for (size_t at; (at = pattern.find('%')) != StringRef::npos; pattern = pattern.drop_front(at + 2)) {
    page.out << pattern.take_front(at);
    char kind = pattern[at + 1];
    uint32_t value = kind == '4' ? in.u4() : in.u2();
    if (in.overran())
      return;
    switch (kind) {
    case 'k': page.constant(value); break;
    case 'K':
      page.out << '[';
      for (llvm::ListSeparator comma; value > 0 && !in.rest().empty(); --value)
        page.out << comma, page.constant(in.u2());
      in.skip(value);
      page.out << ']';
      break;
    case 'x': page.out << llvm::toHex(in.take(value), /*LowerCase=*/true); break;
    case 'c': page.flags(value, FlagOwner::Class); break;
    case 'p': page.flags(value, FlagOwner::Parameter); break;
    case 'm': page.flags(value, FlagOwner::Module); break;
    case 'r': page.flags(value, FlagOwner::Requires); break;
    case 'e': page.flags(value, FlagOwner::Package); break;
    default: page.out << value;
    }
  }
  page.out << pattern;
}

void write_line(Page &page, Cursor &in, StringRef pattern) {
  write_fields(page, in, pattern);
  page.end_line(in);
}

void write_table(Page &page, Cursor &in, size_t count, StringRef pattern) {
  write_rows(page, in, count, [&] {
    write_fields(page, in, pattern);
    return true;
  });
}

void write_module(Page &page, Cursor &in) {
  static constexpr std::pair<const char *, const char *> tables[] = {
      {"requires:", "%k, flags %r, version %k"},
      {"exports:", "%k, flags %e, to %K"},
      {"opens:", "%k, flags %e, to %K"},
      {"uses:", "%k"},
      {"provides:", "%k with %K"}};
  write_line(page, in, " %k, flags %m, version %k");
  Page::Block block(page);
  for (auto [title, pattern] : tables) {
    page.start_line() << title;
    write_table(page, in, in.u2(), pattern);
  }
}

void write_module_hashes(Page &page, Cursor &in) {
  page.out << ' ';
  page.constant(in.u2());
  write_table(page, in, in.u2(), "%k: %x");
}

/// Ends the current line, and calls `group` to write that many groups of lines below it.
void write_groups(Page &page, Cursor &in, size_t count, function_ref<bool(size_t index)> group) {
  page.end_line(in);
  Page::Block block(page);
  for (size_t index = 0; index < count && !in.overran(); ++index) {
    page.start_line();
    if (!group(index))
      return;
  }
}

void write_bootstrap_methods(Page &page, Cursor &in) {
  write_groups(page, in, in.u2(), [&](size_t index) {
    page.out << index << ": ";
    page.constant(in.u2());
    write_table(page, in, in.u2(), "%k");
    return true;
  });
}

void write_record(Page &page, Cursor &in) {
  write_groups(page, in, in.u2(), [&](size_t) {
    write_line(page, in, "%k, descriptor %k");
    Page::Block block(page);
    for_each_attribute(in, [&](const RawAttribute &attribute) {
      if (page.file.pool.text(attribute.name) == "Record") // Not decoded, so that nothing nests without end.
        write_framed(page, attribute, [&](Cursor &body) { page.end_line(body); });
      else
        write_attribute(page, attribute);
    });
    return true;
  });
}

void write_debug_extension(Page &page, Cursor &in) {
  page.end_line(in);
  Page::Block block(page);
  while (!in.rest().empty()) {
    StringRef line = as_text(in.rest()).split('\n').first;
    page.start_line() << printable(line);
    in.skip(std::min(line.size() + 1, in.rest().size()));
    page.end_line(in);
  }
}

template <bool (*Write)(Page &, Cursor &)>
void write_annotations(Page &page, Cursor &in) {
  write_rows(page, in, in.u2(), [&] { return Write(page, in); });
}

void write_parameter_annotations(Page &page, Cursor &in) {
  write_groups(page, in, in.u1(), [&](size_t index) {
    page.out << "parameter " << index << ':';
    return write_rows(page, in, in.u2(), [&] { return write_annotation(page, in); });
  });
}

void write_annotation_default(Page &page, Cursor &in) {
  page.out << ' ';
  write_element_value(page, in);
  page.end_line(in);
}

/// An attribute is one line of fields, a table of them, or has a function of its own.
struct AttributeLayout {
  llvm::StringLiteral name;
  const char *pattern;
  size_t count_size = 0;
  void (*write)(Page &, Cursor &) = nullptr;
};

constexpr AttributeLayout attribute_layouts[] = {
    {"LineNumberTable", "start %2, line %2", 2},
    {"LocalVariableTable", "start %2, length %2, name %k, descriptor %k, slot %2", 2},
    {"LocalVariableTypeTable", "start %2, length %2, name %k, signature %k, slot %2", 2},
    {"StackMapTable", nullptr, 0, write_stack_map_table},
    {"Signature", " %k"},
    {"ConstantValue", " %k"},
    {"Exceptions", "%k", 2},
    {"MethodParameters", "%k, flags %p", 1},
    {"Synthetic", " true"},
    {"Deprecated", " true"},
    {"SourceFile", " %k"},
    {"SourceDebugExtension", nullptr, 0, write_debug_extension},
    {"InnerClasses", "%k, outer %k, name %k, flags %c", 2},
    {"EnclosingMethod", " class %k, method %k"},
    {"BootstrapMethods", nullptr, 0, write_bootstrap_methods},
    {"NestHost", " %k"},
    {"NestMembers", "%k", 2},
    {"PermittedSubclasses", "%k", 2},
    {"Record", nullptr, 0, write_record},
    {"AnnotationDefault", nullptr, 0, write_annotation_default},
    {"RuntimeVisibleAnnotations", nullptr, 0, write_annotations<write_annotation>},
    {"RuntimeInvisibleAnnotations", nullptr, 0, write_annotations<write_annotation>},
    {"RuntimeVisibleTypeAnnotations", nullptr, 0, write_annotations<write_type_annotation>},
    {"RuntimeInvisibleTypeAnnotations", nullptr, 0, write_annotations<write_type_annotation>},
    {"RuntimeVisibleParameterAnnotations", nullptr, 0, write_parameter_annotations},
    {"RuntimeInvisibleParameterAnnotations", nullptr, 0, write_parameter_annotations},
    {"Module", nullptr, 0, write_module},
    {"ModulePackages", "%k", 2},
    {"ModuleMainClass", " %k"},
    {"ModuleTarget", " %k"},
    {"ModuleResolution", " %2"},
    {"ModuleHashes", nullptr, 0, write_module_hashes},
    {"CharacterRangeTable", "start %2, end %2, from %4, to %4, flags %2", 2},
    {"CompilationID", " %k"},
    {"SourceID", " %k"},
    {"StackMap", nullptr, 0, write_full_stack_map},
};

} // namespace

bool write_rows(Page &page, Cursor &in, size_t count, function_ref<bool()> row) {
  page.end_line(in);
  Page::Block block(page);
  bool goes_on = true;
  for (; count > 0 && goes_on && !in.rest().empty(); --count) {
    page.start_line();
    goes_on = row();
    page.end_line(in);
  }
  if (goes_on)
    in.skip(count); // Rows that are missing make the cursor overrun.
  return goes_on;
}

void write_framed(Page &page, const RawAttribute &attribute, function_ref<void(Cursor &)> contents) {
  page.start_line();
  if (page.constants.tag(attribute.name) == Tag::Utf8)
    page.out << page.constants.text(attribute.name) << ':';
  else
    page.out << "attribute #" << attribute.name << ':';
  Cursor in(attribute.body);
  contents(in);
  Page::Block block(page);
  if (!in.rest().empty()) {
    page.remark("(" + count_of(in.rest().size(), "byte") + " not decoded)");
    page.raw_bytes(in.rest());
  }
  if (attribute.body.size() < attribute.length)
    page.remark(format("(only {0} of its {1} bytes are there)", attribute.body.size(), attribute.length));
  else if (in.overran())
    page.remark("(it ends before its contents do)");
}

void write_attribute(Page &page, const RawAttribute &attribute) {
  StringRef name = page.file.pool.text(attribute.name);
  const AttributeLayout *layout =
      llvm::find_if(attribute_layouts, [&](const AttributeLayout &known) { return known.name == name; });
  write_framed(page, attribute, [&](Cursor &in) {
    if (layout == std::end(attribute_layouts))
      page.end_line(in);
    else if (layout->write)
      layout->write(page, in);
    else if (layout->count_size)
      write_table(page, in, in.number(layout->count_size), layout->pattern);
    else
      write_line(page, in, layout->pattern);
  });
}

} // namespace classlint::dump

#include "tools/inspect/formats.h"
#include "tools/report/terminal.h"
#include "verifier/base/text.h"

namespace classlint::inspect {
namespace {

struct LayoutRow {
  uint64_t offset, size;
  std::string type, description;
};

std::string without_package(StringRef spelled) {
  return printable(spelled.drop_front(spelled.rfind('.') + 1));
}

std::vector<LayoutRow> occupied_rows(const ObjectLayout &layout, StringRef class_name) {
  constexpr uint32_t mark = ObjectLayout::mark_size;
  std::vector<LayoutRow> rows{{0, mark, "", "(object header: mark)"}};
  if (layout.header_size > mark)
    rows.push_back({mark, layout.header_size - mark, "", "(object header: class)"});
  for (const PlacedField &field : layout.fields)
    rows.push_back({field.offset, field.size(), printable(java_type(field.signature.descriptor.text())),
                    without_package(spell(field.owner->name)) + "." + printable(field.signature.name.text()) +
                        (field.is_injected        ? " (added by the JVM)"
                         : field.contention_group ? " (@Contended)"
                                                  : "")});
  if (layout.element_size) {
    rows.push_back({layout.header_size, ObjectLayout::length_size, "", "(array length)"});
    rows.push_back({layout.element_offset, 0, printable(java_type(class_name.drop_front())),
                    format("<elements>, {0} each", count_of(layout.element_size, "byte"))});
  }
  return rows;
}

} // namespace

void write_layout(llvm::raw_ostream &out, const ObjectLayout &layout, StringRef class_name) {
  constexpr size_t widest_type = 64;
  std::vector<LayoutRow> rows = occupied_rows(layout, class_name);
  size_t width = StringRef("TYPE").size();
  for (const LayoutRow &row : rows)
    width = std::max(width, std::min(columns_of(row.type), widest_type));
  auto write_row = [&](const LayoutRow &row) {
    out << format("  {0,5} {1,3} ", row.offset, row.size);
    out.indent(width - std::min(width, columns_of(row.type))) << row.type << ' ' << row.description << '\n';
  };

  (out << "    OFF  SZ ").indent(width - StringRef("TYPE").size()) << "TYPE DESCRIPTION\n";
  uint64_t end = 0, lost_within = 0;
  for (const LayoutRow &row : rows) {
    if (row.offset > end)
      write_row({end, row.offset - end, "", "(alignment/padding gap)"});
    write_row(row);
    lost_within += row.offset - end;
    end = row.offset + row.size;
  }
  uint64_t lost_after = layout.instance_size - end;
  if (lost_after > 0)
    write_row({end, lost_after, "", "(object alignment gap)"});
  out << format("  Instance size: {0} bytes{1}\n", layout.instance_size,
                layout.element_size ? ", when empty" : "")
      << format("  Space losses: {0} bytes internal + {1} bytes external = {2} bytes total\n", lost_within,
                lost_after, lost_within + lost_after);
}

} // namespace classlint::inspect

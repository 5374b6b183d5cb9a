// The inspection for people: a section for each step of JVMS chapter 5.
#include "tools/inspect/formats.h"
#include "tools/report/terminal.h"
#include "tools/report/wording.h"
#include "verifier/trace/short_names.h"

#include <llvm/ADT/StringExtras.h>

namespace classlint::inspect {
namespace {

/// Spells classes and members without packages, where the report has no two of one simple name.
class Phrases {
public:
  explicit Phrases(const Inspection &inspection) {
    for (const Load &load : inspection.loading.loads) {
      names_.add_class(load.loaded->name.text());
      if (load.site)
        names_.add_descriptor(load.site->method.descriptor.text());
    }
    for (const TableEntry &entry : inspection.methods)
      names_.add_descriptor(entry.selected.member->signature.descriptor.text());
    for (const StaticField &field : inspection.initialization.static_fields)
      names_.add_descriptor(field.signature.descriptor.text());
    for (const Triggered &triggered : inspection.initialization.triggered) {
      for (const Class *initialized : triggered.order)
        names_.add_class(initialized->name.text());
      for (const Site &site : triggered.sites)
        names_.add_descriptor(site.method.descriptor.text());
    }
  }

  std::string of(const Class &named) const { return names_.of_class(named.name.text()); }

  std::string of(ArrayRef<const Class *> classes) const {
    std::vector<std::string> spelled;
    for (const Class *each : classes)
      spelled.push_back(of(*each));
    return llvm::join(spelled, ", ");
  }

  std::string of(Signature member) const {
    StringRef descriptor = member.descriptor.text();
    if (!is_method_descriptor(member.descriptor))
      return names_.of_descriptor(descriptor) + ' ' + member.name.str();
    return names_.of_descriptor(result_of(descriptor)) + ' ' + call_of(member);
  }

  std::string of(const Site &site) const {
    return site.offset ? format("{0} at {1}: {2}", call_of(site.method), *site.offset, site.instruction)
                       : call_of(site.method) + ": a handler's type";
  }

  std::string reason_of(const Load &load) const {
    switch (load.reason) {
    case LoadReason::Superclass: return "superclass of " + of(*load.needed_by);
    case LoadReason::Interface: return "interface of " + of(*load.needed_by);
    case LoadReason::Verification: return "to verify " + of(*load.needed_by) + '.' + of(*load.site);
    default: return "asked for";
    }
  }

  std::string selection_of(const TableEntry &entry) const {
    Found selected = entry.selected;
    bool is_abstract = selected.has(acc::Abstract),
         is_default = !is_abstract && selected.holder->is_interface();
    std::string text = of(*selected.holder) +
                       (is_abstract  ? " (abstract)"
                        : is_default ? " (default)"
                                     : "") +
                       (selected.has(acc::Bridge) ? " (bridge)" : "");
    auto add = [&](const char *verb, ArrayRef<Found> methods, bool of_interfaces) {
      std::vector<const Class *> holders;
      for (Found method : methods)
        if (method.holder->is_interface() == of_interfaces)
          holders.push_back(method.holder);
      if (!holders.empty())
        text += format("; {0} {1}", verb, of(holders));
    };
    add("overrides", entry.overridden, false);
    add(is_abstract ? "also in" : "implements", entry.overridden, true);
    add("conflicts with", entry.conflicting, true);
    return text;
  }

private:
  std::string call_of(Signature method) const {
    return method.name.str() + names_.of_parameters(method.descriptor.text());
  }

  ShortNames names_;
};

class TextWriter {
public:
  TextWriter(llvm::raw_ostream &out, const Program &program, const Inspection &inspection)
      : out_(out), program_(program), inspection_(inspection), phrases_(inspection) {}

  void run() {
    std::string name = inspection_.is_array() ? java_type(inspection_.name) : with_dots(inspection_.name);
    out_ << Painted{Tone::Strong, printable(name)} << " on Java " << program_.release.number() << '\n';
    write_origin();
    if (!inspection_.loading.loads.empty())
      write_loading();
    if (!inspection_.initialization.order.empty()) {
      write_preparation();
      write_initialization();
    }
    if (inspection_.layout)
      write_object_layout(*inspection_.layout);
  }

private:
  using Row = std::pair<std::string, std::string>;

  void heading(StringRef title) { out_ << '\n' << Painted{Tone::Strong, title} << '\n'; }
  void line(StringRef text) { out_ << "  " << printable(text) << '\n'; }

  void write_rows(ArrayRef<Row> rows) {
    constexpr size_t widest = 80;
    size_t width = 0;
    for (const Row &row : rows)
      if (size_t columns = columns_of(printable(row.first)); columns <= widest)
        width = std::max(width, columns);
    for (const auto &[left, right] : rows) {
      size_t spaces = width - std::min(width, columns_of(printable(left))) + 2;
      line(right.empty() ? left : left + std::string(spaces, ' ') + right);
    }
  }

  void write_origin() {
    static constexpr const char *actions[] = {"asks its parent", "hands it to the loader of its module",
                                              "does not have it", "defines it"};
    const Origin &origin = inspection_.origin;
    heading(!inspection_.is_array() ? "Origin"
            : origin.file.empty()   ? "Origin (the JVM makes an array class itself)"
                                  : "Origin (the JVM makes an array class itself, in its element's loader)");
    std::vector<Row> rows{{"loader", origin.loader}};
    if (!origin.file.empty())
      rows.emplace_back("file", origin.file);
    if (!origin.module.empty())
      rows.emplace_back("module", origin.module);
    for (const Delegation &step : origin.delegation)
      rows.emplace_back(&step == origin.delegation.data() ? "delegation" : "",
                        step.loader + ' ' + actions[static_cast<size_t>(step.action)]);
    for (const std::string &copy : origin.shadowed)
      rows.emplace_back("shadows", copy);
    write_rows(rows);
  }

  void write_loading() {
    heading(inspection_.is_array() ? "Loading" : "Loading and verification");
    std::vector<Row> rows;
    for (const Load &load : inspection_.loading.loads) {
      const Class &loaded = *load.loaded;
      std::string source = loaded.is_absent()  ? "missing"
                           : !loaded.is_loaded ? "fails"
                                               : defining_loader_of(loaded);
      rows.emplace_back(spell(loaded.name), format("{0,-11}  {1}", source, phrases_.reason_of(load)));
    }
    write_rows(rows);
    if (const std::optional<Finding> &failure = inspection_.loading.failure) {
      out_ << "  " << Painted{Tone::Error, format("error[{0}]", name_of(failure->rule))} << ": "
           << printable(failure->message) << " (" << name_of(failure->error) << ")\n";
      line("  --> " + place_of(*failure));
    }
  }

  void write_preparation() {
    std::vector<Row> rows;
    for (const StaticField &field : inspection_.initialization.static_fields)
      rows.emplace_back(phrases_.of(field.signature),
                        "= " + field.value + (field.is_constant ? " (ConstantValue)" : ""));
    heading("Static fields, before any code runs");
    write_rows(rows.empty() ? std::vector<Row>{{"none", ""}} : rows);
    rows.clear();
    for (const TableEntry &entry : inspection_.methods)
      rows.emplace_back(phrases_.of(entry.selected.member->signature), phrases_.selection_of(entry));
    heading("Method table");
    write_rows(rows.empty() ? std::vector<Row>{{"none", ""}} : rows);
  }

  void write_initialization() {
    const Initialization &initialization = inspection_.initialization;
    heading(inspection_.loading.failure ? "Initialisation order, once it links" : "Initialisation order");
    std::vector<Row> rows;
    for (const Class *initialized : initialization.order)
      rows.emplace_back(spell(initialized->name),
                        has_static_initializer(*initialized) ? "runs static {}" : "");
    write_rows(rows);
    heading("Classes that its instructions initialise");
    if (initialization.triggered.empty())
      line(inspection_.lacks_code ? "unknown: this JDK lacks the class's code for that release" : "none");
    for (const Triggered &triggered : initialization.triggered) {
      ArrayRef<const Class *> earlier = ArrayRef<const Class *>(triggered.order).drop_back();
      line(spell(triggered.target->name) + (earlier.empty() ? "" : ", after " + phrases_.of(earlier)));
      for (const Site &site : triggered.sites)
        line("  " + phrases_.of(site));
    }
  }

  void write_object_layout(const ObjectLayout &layout) {
    heading("Object layout");
    write_layout(out_, layout, inspection_.name);
    if (layout.unknown.empty())
      return;
    out_ << "  " << Painted{Tone::Warning, "warning"} << ": "
         << printable(format(
                "this JDK lacks the private fields of {0} in Java {1}, so offsets and size may be off; "
                "give --jdk a JDK {1}",
                phrases_.of(layout.unknown), program_.release.number()))
         << '\n';
  }

  llvm::raw_ostream &out_;
  const Program &program_;
  const Inspection &inspection_;
  Phrases phrases_;
};

} // namespace

void write_text(llvm::raw_ostream &out, const Program &program, const Inspection &inspection) {
  TextWriter(out, program, inspection).run();
}

} // namespace classlint::inspect

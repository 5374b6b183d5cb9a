// What `java.util.ServiceLoader` requires of the providers that service files and `provides` name.
#include "loader/source/services.h"
#include "rules/analysis/binary_name.h"
#include "rules/analysis/deployment.h"
#include "rules/lint/lint.h"

namespace classlint {
namespace {

class ServiceCheck {
public:
  explicit ServiceCheck(PathView &view) : view_(view) {}

  void check(const PathElement &element) {
    search_path_ = element.search_path;
    for_each_service_declaration(
        element, view_.worker.input.buffer,
        [&](const std::string &file, Bytes contents) { check_declaration(file, contents); });
  }

private:
  void check_declaration(const std::string &file, Bytes contents) {
    if (last_part(file) != "module-info.class")
      return check_service_file(file, as_text(contents));
    if (std::optional<ModuleDescriptor> module = ModuleDescriptor::parse(contents))
      for (auto [service, provider] : module->providers)
        if (const Class &wanted = view_.load(service, search_path_); wanted.is_loaded)
          check_provider(file, wanted, provider, true);
  }

  /// Nobody can ask for a service that is not there, and many other kinds of file lie in that folder.
  void check_service_file(const std::string &file, StringRef text) {
    const Class &service = view_.load(internal_name(last_part(file)), search_path_);
    if (!service.is_loaded)
      return;
    for (StringRef name : providers_in(text)) {
      bool has_mark = starts_with(name, "\xEF\xBB\xBF");
      if (has_mark || name.find_first_of(" \t/,;=-") != StringRef::npos)
        about(on_file(view_.report("the line `{0}` is not a class name", name), file), service.name.text())
            .help(has_mark ? "save the file without a byte order mark"
                           : "write one class a line, as `p.Outer$Inner`");
      else
        check_provider(file, service, internal_name(name), false);
    }
  }

  void check_provider(const std::string &file, const Class &service, StringRef name, bool is_in_module) {
    const Class &provider = view_.load(name, search_path_);
    if (const char *trouble = objection(service, provider, is_in_module))
      about(on_file(view_.report("`{0}`, a provider of `{1}`, {2}", spell(provider.name), spell(service.name),
                                 trouble),
                    file),
            name)
          .note("`ServiceLoader` throws `ServiceConfigurationError` when it gets to it")
          .help(provider.is_absent()
                    ? "correct the name; a tool that relocates or removes classes must rewrite this file too"
                    : "name a public class that implements the service and has a public constructor without "
                      "parameters");
  }

  /// A provider that is there but does not load has a finding of its own.
  static const char *objection(const Class &service, const Class &provider, bool is_in_module) {
    if (!provider.is_loaded)
      return provider.is_absent() && !provider.is_guess ? "is not on the class path" : nullptr;
    if (!provider.flags.has(acc::Public))
      return "is not public";
    auto is_factory = [](const Member &method) {
      return method.flags.has_all(acc::Public | acc::Static) && method.signature.name.text() == "provider" &&
             parameter_slots(method.signature.descriptor).empty();
    };
    if (is_in_module && llvm::any_of(provider.methods.all(), is_factory))
      return nullptr;
    if (!provider.is_subtype_of(service) && !provider.has_assumed_supertype)
      return "is not a subtype of it";
    if (provider.flags.has(acc::Abstract | acc::Interface))
      return "is abstract";
    const Member *constructor = provider.methods.find({known::init, known::no_arguments});
    return constructor && constructor->flags.has(acc::Public)
               ? nullptr
               : "has no public constructor without parameters";
  }

  PathView &view_;
  unsigned search_path_ = SearchPath::application;
};

void check_services(PathView &view) {
  ServiceCheck check(view);
  for (const PathElement *element : view.program.class_path.elements())
    if (is_deployed_input(*element))
      check.check(*element);
}

} // namespace

template <>
Lint lint<Rule::ServiceProvider>() {
  return {.check_path = check_services};
}

} // namespace classlint

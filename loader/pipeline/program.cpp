#include "loader/pipeline/program.h"

namespace classlint {

/// Real jars have about one distinct name for each 800 bytes of classes.
static size_t expected_symbols(ArrayRef<const Entry *> inputs) {
  constexpr size_t bytes_per_symbol = 800, usual_class_bytes = 4000, for_the_jdk = 2000, most = 1 << 22;
  size_t bytes = 0;
  for (const Entry *input : inputs)
    bytes += input->size ? input->size : usual_class_bytes;
  return std::min(bytes / bytes_per_symbol + for_the_jdk, most);
}

Result<const ClassFile *> OpenFile::reopen(const Entry &entry, const Release &release, Trust trust) {
  TRY_LET(bytes, read(entry, buffer));
  if (!parser.parse(bytes, release, trust))
    return problem(file_of(entry), "the file changed while it was being checked");
  return &parser.file();
}

Result<std::shared_ptr<const Sources>> Sources::open(const CheckOptions &options) {
  TRY_LET(platform, Platform::open({options.jdk, options.release, options.add_exports, options.add_modules,
                                    !options.module_path.empty()}));
  return std::make_shared<const Sources>(options, std::move(platform));
}

Sources::Sources(const CheckOptions &chosen, std::unique_ptr<Platform> jdk)
    : options(chosen), workers(options.threads), platform(std::move(jdk)),
      release(platform->target_release(), options.enable_preview),
      class_path({options.inputs, options.class_path, release.number(), options.isolate, options.module_path,
                  options.loaders},
                 workers),
      modules(class_path, *platform, {options.add_modules, options.add_exports, options.add_reads}) {}

Program::Program(std::shared_ptr<const Sources> opened, std::shared_ptr<SymbolTable> known_symbols)
    : sources(std::move(opened)),
      shared_symbols(known_symbols ? std::move(known_symbols)
                                   : std::make_shared<SymbolTable>(expected_symbols(class_path.inputs()))),
      summaries(class_path.inputs().size()), platform_loader(*platform),
      application_loader(platform_loader, class_path,
                         options.isolate ? 0 : class_path.inputs().size() * 5 / 4 + 256),
      loaders(platform_loader, application_loader, class_path, modules), tools_(workers.count()) {
  for (ObserverFactory make : options.observers)
    if (std::unique_ptr<Observer> observer = options.until == Phase::Lint ? make(*this) : nullptr)
      observers.push_back(std::move(observer));
}

Result<std::unique_ptr<Program>> open_program(const CheckOptions &options,
                                              std::shared_ptr<SymbolTable> known_symbols) {
  TRY_LET(sources, Sources::open(options));
  return std::make_unique<Program>(std::move(sources), std::move(known_symbols));
}

Worker &Program::worker(unsigned number) {
  if (!tools_[number]) {
    tools_[number] = std::make_unique<Worker>(symbols, summaries, release, number);
    tools_[number]->linker.set_assumptions(assumptions);
  }
  return *tools_[number];
}

bool Program::stands_alone(const Entry &input) const {
  if (!loaders.is_plain() && !options.isolate)
    return loaders.loader_of(input).search(input.name).entry != &input;
  if (options.isolate || input.name.empty() ||
      (!input.is_first_listed && class_path.find(input.name) != &input))
    return true;
  // Without modules the JDK hides no package, but its own classes still come first.
  return (release.number() == Release::oldest || release.number() != platform->jdk_release()) &&
         platform->find(input.name);
}

const StandaloneVerification &
Program::standalone_verification(const Entry &entry, function_ref<StandaloneVerification()> verify) {
  std::unique_lock lock(mutex_);
  if (auto known = standalone_.find(&entry); known != standalone_.end())
    return *known->second;
  lock.unlock();
  auto result = std::make_unique<StandaloneVerification>(verify());
  lock.lock();
  return *standalone_.try_emplace(&entry, std::move(result)).first->second;
}

} // namespace classlint

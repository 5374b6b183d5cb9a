#include "tools/fuzz/cli/commands.h"

#include "tools/fuzz/cli/seeds.h"
#include "tools/fuzz/diff/files.h"
#include "tools/fuzz/diff/summary.h"
#include "verifier/base/text.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/raw_ostream.h>

namespace classlint::fuzz {
namespace {

constexpr size_t specimens_per_batch = 1000;
constexpr size_t mutants_per_turn = 16;

std::string mutant_file(uint64_t number) {
  return format("{0:d7}.class", number);
}

class Command {
public:
  explicit Command(const CommandOptions &options) : options_(options), seeds_(options.inputs) {}

  int run(Result<void> (Command::*job)()) {
    for (const Problem &unopened : seeds_.problems())
      complain(unopened);
    Result<void> done = seeds_.size() == 0 ? problem("", "no class file found") : make_folder(options_.out);
    if (done)
      done = (this->*job)();
    if (!done)
      complain(done.error());
    return complaints_.empty() ? found_fault_ : 2;
  }

  Result<void> mutate() {
    MutatorOptions settings = mutator_options(Release().newest_class_version());
    std::string origins;
    for (uint64_t first = 0; first < options_.count; first += specimens_per_batch) {
      std::vector<Result<Specimen>> batch(std::min<uint64_t>(specimens_per_batch, options_.count - first));
      std::vector<Result<void>> written(batch.size());
      Workers().for_each(batch.size(), mutants_per_turn, [&](size_t i, unsigned) {
        batch[i] = seeds_.mutant(options_.seed, first + i, settings);
        if (batch[i])
          written[i] = write_file_atomically(options_.out + "/" + mutant_file(first + i), batch[i]->bytes);
      });
      for (size_t i = 0; i < batch.size(); ++i) {
        TRY(written[i]);
        if (std::optional<Specimen> made = usable(std::move(batch[i])))
          origins += mutant_file(first + i) + "\t" + printable(made->origin) + "\n";
      }
    }
    return write_file_atomically(options_.out + "/origins.txt", origins);
  }

  Result<void> diff() {
    TRY_LET(judges, Judges::start(options_.judges));
    MutatorOptions settings = mutator_options(judges->newest_class_version());
    return compare(*judges, options_.count,
                   [&](uint64_t number) { return seeds_.mutant(options_.seed, number, settings); });
  }

  Result<void> judge() {
    TRY_LET(judges, Judges::start(options_.judges));
    return compare(*judges, seeds_.size(), [&](uint64_t number) { return seeds_.read(number); });
  }

private:
  MutatorOptions mutator_options(uint16_t default_version) const {
    return {options_.max_version != 0 ? options_.max_version : default_version, options_.may_abort_jvm};
  }

  Result<void> compare(Judges &judges, uint64_t count, function_ref<Result<Specimen>(uint64_t)> specimen) {
    auto ask = [&](ArrayRef<std::string> class_files) { return judges.ask(class_files); };
    Campaign campaign(ask, options_.examples);
    for (uint64_t number = 0; number < count;) {
      std::vector<Specimen> batch;
      for (; number < count && batch.size() < specimens_per_batch; ++number)
        if (std::optional<Specimen> next = usable(specimen(number)))
          batch.push_back(std::move(*next));
      TRY(campaign.judge(batch));
      show_progress(format("judged {0} of {1}", number, count));
    }
    found_fault_ = campaign.found_fault();
    show_progress("reducing");
    TRY_LET(summary, write_summary(campaign, ask, options_.out, options_.reduce));
    show_progress("");
    llvm::outs() << summary;
    return {};
  }

  static void show_progress(StringRef text) {
    if (llvm::errs().is_displayed())
      llvm::errs() << "\r\x1b[K" << text;
  }

  std::optional<Specimen> usable(Result<Specimen> specimen) {
    if (specimen)
      return std::move(*specimen);
    complain(specimen.error());
    return std::nullopt;
  }

  void complain(const Problem &trouble) {
    std::string text =
        printable(trouble.file.empty() ? trouble.message : trouble.file + ": " + trouble.message);
    if (complaints_.insert(text).second)
      llvm::errs() << "classlint-fuzz: " << text << "\n";
  }

  const CommandOptions &options_;
  Seeds seeds_;
  llvm::StringSet<> complaints_;
  bool found_fault_ = false;
};

} // namespace

int run_mutate(const CommandOptions &options) {
  return Command(options).run(&Command::mutate);
}

int run_diff(const CommandOptions &options) {
  return Command(options).run(&Command::diff);
}

int run_judge(const CommandOptions &options) {
  return Command(options).run(&Command::judge);
}

} // namespace classlint::fuzz

#include "loader/inspect/loading_order.h"

#include "loader/inspect/class_reader.h"
#include "loader/link/load_checks.h"
#include "loader/link/lookup.h"
#include "loader/pipeline/examination.h"
#include "verifier/trace/instruction_text.h"
#include "verifier/trace/method_trace.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace classlint::inspect {
namespace {

/// Answers as the class's loader does, and tells of each class that is asked for.
class WatchedHierarchy final : public Hierarchy {
public:
  WatchedHierarchy(Linker &linker, const Class &verified, function_ref<void(Symbol)> on_load)
      : real_(linker, verified), on_load_(on_load) {}

  const LoadedClass *current() override { return real_.current(); }
  const LoadedClass *load(Symbol name) override {
    on_load_(name);
    return real_.load(name);
  }
  bool is_foreign_protected(const LoadedClass &owner, Signature member, bool classes_only) override {
    return real_.is_foreign_protected(owner, member, classes_only);
  }

private:
  ClassHierarchy real_;
  function_ref<void(Symbol)> on_load_;
};

class LoadingTracer {
public:
  explicit LoadingTracer(Program &program)
      : program_(program), worker_(program.worker(0)), reader_(program) {}

  Result<Loading> run(const Class &requested, bool links) {
    load({&requested, LoadReason::Requested});
    if (!requested.is_loaded)
      TRY(fail(*requested.failure));
    else if (links)
      TRY(link(requested));
    return std::move(result_);
  }

private:
  /// A class is logged once its interfaces and then its superclass are. Gives whether it loads.
  bool load(Load first) {
    if (!seen_.insert(first.loaded).second)
      return first.loaded->is_loaded;
    bool loads = first.loaded->is_loaded;
    struct Pending {
      Load load;
      size_t next_supertype = 0;
    };
    bool has_failed = false;
    for (std::vector<Pending> stack{{std::move(first)}}; !stack.empty();) {
      const Class &current = *stack.back().load.loaded;
      std::optional<Load> next =
          has_failed ? std::nullopt : supertype_of(current, stack.back().next_supertype++);
      if (!next) {
        has_failed |= !current.is_loaded;
        result_.loads.push_back(std::move(stack.back().load));
        stack.pop_back();
      } else if (seen_.insert(next->loaded).second) {
        stack.push_back({std::move(*next)});
      }
    }
    return loads;
  }

  std::optional<Load> supertype_of(const Class &subtype, size_t index) {
    if (subtype.is_absent() || fails_before_supertypes(subtype))
      return std::nullopt;
    const ClassSummary &summary = *subtype.summary;
    auto named = [&](Symbol name, LoadReason reason) {
      return Load{&worker_.linker.load(*subtype.loader, name), reason, &subtype};
    };
    if (index < summary.interfaces.size())
      return named(summary.interfaces[index], LoadReason::Interface);
    if (index == summary.interfaces.size() && summary.super && summary.is_well_formed())
      return named(summary.super, LoadReason::Superclass);
    return std::nullopt;
  }

  /// JVMS 5.4: the superclass, then the interfaces, then the class.
  Result<void> link(const Class &requested) {
    llvm::SmallPtrSet<const Class *, 16> linked;
    std::vector<std::pair<const Class *, size_t>> stack{{&requested, 0}};
    while (!stack.empty() && !result_.failure) {
      const Class &current = *stack.back().first;
      size_t step = stack.back().second++;
      if (step > current.interfaces.size()) {
        stack.pop_back();
        TRY(verify(current));
      } else if (const Class *next = step == 0 ? current.super() : current.interfaces[step - 1];
                 next && linked.insert(next).second) {
        stack.emplace_back(next, 0);
      }
    }
    return {};
  }

  Result<void> verify(const Class &verified) {
    std::optional<PlatformClass> platform = platform_class_of(program_, verified);
    if (platform && (platform->package.loader == BuiltInLoader::Bootstrap || is_stand_in(program_, verified)))
      return {};
    TRY_LET(file, reader_.open(verified));
    Outcome outcome;
    Examination(worker_, verified, outcome).verify(*file);
    if (outcome.refusal)
      return tl::unexpected(*outcome.refusal);
    // A class of version 50 that fails its stack maps is inferred instead.
    if (watch(verified, *file, algorithm_of(*file)) == Ending::Fault && file->major == since::stack_maps)
      watch(verified, *file, Algorithm::Inference);
    if (outcome.incidents.empty())
      return {};
    Incident &first = outcome.incidents.front();
    return fail(first.cause ? *first.cause : Failure{verified.entry, std::move(first.finding), std::nullopt});
  }

  enum class Ending : uint8_t { Passed, Fault, Fatal };

  Ending watch(const Class &verified, const ClassFile &file, Algorithm algorithm) {
    ShortNames names(file);
    for (const Method &method : file.methods) {
      if (!method.has_code())
        continue;
      std::optional<uint32_t> offset;
      bool has_failed = false;
      auto on_load = [&](Symbol name) {
        const Class &needed = worker_.linker.load(*verified.loader, name);
        if (has_failed || (needed.is_loaded && seen_.contains(&needed)))
          return;
        std::string text = offset ? instruction_text({method.code.bytes.data(), *offset}, file, names) : "";
        has_failed =
            !load({&needed, LoadReason::Verification, &verified, Site{method.signature, offset, text}});
      };
      WatchedHierarchy hierarchy(worker_.linker, verified, on_load);
      std::vector<Finding> findings = worker_.verifier.trace(
          file, method, algorithm, program_.release, hierarchy, [&](uint32_t at, FrameView) { offset = at; });
      if (!findings.empty())
        return has_failed || findings.front().rule == Rule::MalformedStackMap ? Ending::Fatal : Ending::Fault;
    }
    return Ending::Passed;
  }

  Result<void> fail(const Failure &failure) {
    if (failure.refusal)
      return tl::unexpected(*failure.refusal);
    result_.failure = failure.finding;
    result_.failure->file = file_of(*failure.culprit);
    result_.failure->class_name = failure.culprit->name.str();
    return {};
  }

  Program &program_;
  Worker &worker_;
  ClassReader reader_;
  llvm::SmallPtrSet<const Class *, 32> seen_;
  Loading result_;
};

} // namespace

Result<Loading> trace_loading(Program &program, const Class &requested, bool links) {
  return LoadingTracer(program).run(requested, links);
}

} // namespace classlint::inspect

#include "loader/link/linker.h"

#include "loader/link/load_checks.h"
#include "loader/source/module_layer.h"
#include "verifier/base/limits.h"
#include "verifier/base/text.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace classlint {
namespace {

/// A class that waits for its supertypes.
struct Waiting {
  Class *drafted;
  size_t next_supertype = 0;
};

/// The next supertype that HotSpot would load and that nobody has yet; null if the class can be finished.
Symbol next_needed(Waiting &waiting) {
  const Class &drafted = *waiting.drafted;
  if (drafted.is_absent() || drafted.failure || fails_before_supertypes(drafted))
    return {};
  const ClassSummary &summary = *drafted.summary;
  for (; waiting.next_supertype < summary.interfaces.size(); ++waiting.next_supertype) {
    Symbol name = summary.interfaces[waiting.next_supertype];
    const Class *interface = drafted.loader->find_loaded(name);
    if (!interface)
      return name;
    if (!drafted.is_platform && !interface->is_assumed &&
        (!interface->is_loaded || !interface->is_interface()))
      return {};
  }
  return summary.format_fault || !summary.super || drafted.loader->find_loaded(summary.super) ? Symbol()
                                                                                              : summary.super;
}

/// The culprit is the first by name, so that it does not depend on where the cycle was entered.
Failure circularity(ArrayRef<Waiting> cycle) {
  auto by_name = [](const Waiting &one, const Waiting &other) {
    return one.drafted->name.text() < other.drafted->name.text();
  };
  size_t first = std::min_element(cycle.begin(), cycle.end(), by_name) - cycle.begin();
  auto member = [&](size_t step) -> const Class & { return *cycle[(first + step) % cycle.size()].drafted; };
  Finding finding(Rule::ClassCircularity, format("`{0}` is its own supertype", spell(member(0).name)));
  std::string chain = "`" + spell(member(0).name) + "`";
  for (size_t step = 1; step <= cycle.size(); ++step) {
    bool extends = member(step - 1).is_interface() || member(step - 1).summary->super == member(step).name;
    chain += format("{0} {1} `{2}`", step == 1 ? "" : ", which", extends ? "extends" : "implements",
                    spell(member(step).name));
  }
  finding.notes.push_back(std::move(chain));
  finding.target = member(1).name.str();
  finding.help =
      cycle.size() == 1
          ? "name the real supertype; a tool that renames supertypes must skip the class that it renames "
            "them to"
          : "remove one link of the cycle; its classes may come from different versions of a library";
  return {member(0).entry, std::move(finding), std::nullopt};
}

} // namespace

const ClassSummary *Summaries::find(const Entry &entry) const {
  if (const ClassSummary *scanned = of_input(entry))
    return scanned;
  std::lock_guard lock(mutex_);
  auto known = of_others_.find(&entry);
  return known == of_others_.end() ? nullptr : known->second;
}

const ClassSummary &Summaries::add(const Entry &entry, const ClassSummary &summary) {
  std::lock_guard lock(mutex_);
  return *of_others_.try_emplace(&entry, &summary).first->second;
}

size_t Summaries::count_of_others() const {
  std::lock_guard lock(mutex_);
  return of_others_.size();
}

Location Linker::locate(Loader &loader, Symbol name) {
  if (!loader.own_arena() || loader.is_custom() || loader.defines_outright(name))
    return loader.locate(name);
  if (auto known = on_class_path_.find(name.id()); known != on_class_path_.end()) {
    auto &[entry, summary] = known->second;
    summary = summary ? summary : summaries_.find(*entry);
    return {.loader = &loader, .entry = entry, .summary = summary};
  }
  Location location = loader.locate(name);
  if (location.entry && location.loader == &loader && !location.module)
    on_class_path_[name.id()] = {location.entry};
  return location;
}

const Class &Linker::load_anew(Loader &loader, Symbol name, const Entry *entry) {
  SmallVector<Waiting, 8> stack;
  llvm::SmallDenseMap<std::pair<Loader *, uint32_t>, size_t, 8> place_in_stack;
  auto ask = [&](Loader &asked, Symbol wanted, const Location &location) {
    if (const Class *defined = location.loader->find_loaded(wanted)) {
      asked.add(*defined);
      return;
    }
    auto [place, is_new] = place_in_stack.try_emplace({location.loader, wanted.id()}, stack.size());
    if (is_new) {
      stack.push_back({&draft(wanted, location)});
      return;
    }
    ArrayRef<Waiting> cycle = ArrayRef<Waiting>(stack).drop_front(place->second);
    const Failure *failure = arena_of(*location.loader).keep(circularity(cycle));
    for (const Waiting &member : cycle)
      member.drafted->failure = failure;
  };

  for (;;) {
    if (stack.empty()) {
      if (const Class *loaded = loader.find_loaded(name))
        return *loaded;
      ask(loader, name, entry ? Location{&loader, entry} : locate(loader, name));
    } else if (Symbol needed = next_needed(stack.back())) {
      Loader &asked = *stack.back().drafted->loader;
      ask(asked, needed, locate(asked, needed));
    } else {
      Class &drafted = *stack.pop_back_val().drafted;
      drafted.loader->add(finish(drafted));
    }
  }
}

Class &Linker::draft(Symbol name, const Location &location) {
  Class &drafted = *arena_of(*location.loader).make<Class>();
  drafted.name = name;
  drafted.loader = location.loader;
  drafted.entry = location.entry;
  if (drafted.is_absent()) {
    drafted.is_assumed = assumptions_ && assumptions_->assume(name.text());
    drafted.is_guess = drafted.is_assumed || drafted.loader->platform().may_have(name.text());
    return drafted;
  }
  if (StringRef package = package_of(name.text()); !last_package_ || last_package_.text() != package)
    last_package_ = interner_.intern(package);
  drafted.package = last_package_;
  if (const std::optional<PlatformClass> &platform = location.platform_class) {
    drafted.is_platform = true;
    drafted.is_exported = platform->package.exported;
    drafted.is_guess = platform->is_guess;
    drafted.module = platform->package.module;
  } else if (location.module) {
    drafted.is_on_module_path = true;
    drafted.is_exported = location.module->grants(drafted.package.text(), "");
    drafted.module = location.module->name();
  }
  drafted.summary = location.summary
                        ? location.summary
                        : &summary_of(*drafted.entry, drafted.is_platform ? Trust::Platform : Trust::None);
  drafted.is_fringe =
      drafted.is_platform && (drafted.summary->is_deprecated || !starts_with(name.text(), "java"));
  drafted.flags = drafted.summary->flags;
  drafted.methods = drafted.summary->methods;
  drafted.fields = drafted.summary->fields;
  return drafted;
}

const ClassSummary &Linker::summary_of(const Entry &entry, Trust trust) {
  if (const ClassSummary *known = summaries_.find(entry))
    return *known;
  return summaries_.add(entry, summarize(read(entry, buffer_), release_, trust, parser_, arena_));
}

/// All supertypes up to the first fault have been loaded.
const Class &Linker::finish(Class &drafted) {
  if (drafted.is_absent() || drafted.failure)
    return drafted;
  Arena &arena = arena_of(*drafted.loader);
  if (release_.has(Quirk::MagicAccessorIsOpen)) {
    const Class *super =
        drafted.summary->super ? drafted.loader->find_loaded(drafted.summary->super) : nullptr;
    drafted.is_privileged = (super && super->is_privileged) ||
                            (drafted.is_platform && drafted.name.text() == "sun/reflect/MagicAccessorImpl");
  }
  check_loading(drafted, *this, [&](LoadFault fault) {
    drafted.failure = fault.inherited ? fault.inherited : arena.keep(std::move(*fault.own));
    return false;
  });
  if (!drafted.failure)
    connect(drafted);
  return drafted;
}

void Linker::connect(Class &drafted) {
  Arena &arena = arena_of(*drafted.loader);
  const ClassSummary &summary = *drafted.summary;
  // A supertype that is absent here is assumed, or is that of a stub of an older release's API.
  const Class *super = summary.super ? &load(*drafted.loader, summary.super) : nullptr;
  drafted.has_assumed_superclass = super && (super->is_assumed || super->has_assumed_superclass);
  drafted.has_assumed_supertype = super && (super->is_assumed || super->has_assumed_supertype);
  if (super && !super->is_loaded)
    super = &load(*drafted.loader, known::object);
  SmallVector<const Class *, 8> direct;
  unsigned height = super ? super->height + 1 : 0;
  for (Symbol name : summary.interfaces) {
    const Class &interface = load(*drafted.loader, name);
    drafted.has_assumed_supertype |= interface.is_assumed || interface.has_assumed_supertype;
    if (interface.is_loaded) {
      direct.push_back(&interface);
      height = std::max(height, interface.height + 1U);
    }
  }
  if (height > limits::hierarchy_depth) {
    Problem refusal{file_of(*drafted.entry),
                    format("its hierarchy is deeper than the limit of {0} classes", limits::hierarchy_depth)};
    drafted.failure = arena.keep(refused(*drafted.entry, std::move(refusal)));
    return;
  }
  drafted.is_loaded = true;
  drafted.height = height;
  drafted.interfaces = arena.copy(direct);
  if (super) {
    drafted.superclass = super;
    drafted.depth = super->depth + 1;
    drafted.all_interfaces = super->all_interfaces;
    drafted.is_guess |= super->is_guess;
  }
  if (direct.empty())
    return;
  SmallVector<const Class *, 64> all(drafted.all_interfaces.begin(), drafted.all_interfaces.end());
  llvm::SmallPtrSet<const Class *, 32> seen(all.begin(), all.end());
  for (const Class *interface : direct) {
    drafted.is_guess |= interface->is_guess;
    if (!seen.insert(interface).second)
      continue;
    all.push_back(interface);
    for (const Class *inherited : interface->all_interfaces)
      if (seen.insert(inherited).second)
        all.push_back(inherited);
  }
  if (all.size() > drafted.all_interfaces.size())
    drafted.all_interfaces = arena.copy(all);
}

} // namespace classlint

#include "loader/inspect/method_table.h"

#include "verifier/base/signature_map.h"

namespace classlint::inspect {
namespace {

bool is_virtual(const Member &method) {
  return !method.flags.has(acc::Static | acc::Private) && !method.is_initializer();
}

class TableBuilder {
public:
  explicit TableBuilder(const Class &loaded) : class_(loaded) {}

  std::vector<TableEntry> run() {
    std::vector<const Class *> chain{&class_};
    while (chain.back()->superclass && !class_.is_interface())
      chain.push_back(chain.back()->super());
    for (const Class *holder : llvm::reverse(chain))
      add_methods(*holder, &TableBuilder::add_declared);
    llvm::erase_if(entries_, [](const TableEntry &entry) { return !entry.selected; });

    places_.clear();
    for (size_t place = 0; place < entries_.size(); ++place) {
      std::reverse(entries_[place].overridden.begin(), entries_[place].overridden.end());
      places_[entries_[place].selected.member->signature].push_back(place);
    }
    for (const Class *interface : class_.all_interfaces)
      add_methods(*interface, &TableBuilder::add_from_interface);
    return std::move(entries_);
  }

private:
  void add_methods(const Class &holder, void (TableBuilder::*add)(Found)) {
    for (const Member &method : holder.methods.all())
      if (is_virtual(method))
        (this->*add)({&holder, &method});
  }

  /// A package-private method is overridden from its package alone, or through a method that overrides it.
  static bool can_override(const Class &holder, const TableEntry &entry) {
    auto is_open = [&](Found method) {
      return method.has(acc::Public | acc::Protected) || method.holder->shares_package_with(holder);
    };
    return entry.selected && (is_open(entry.selected) || llvm::any_of(entry.overridden, is_open));
  }

  void add_declared(Found method) {
    SmallVectorImpl<size_t> &places = places_[method.member->signature];
    TableEntry *taken = nullptr;
    for (size_t place : places) {
      TableEntry &entry = entries_[place];
      if (!can_override(*method.holder, entry))
        continue;
      entry.overridden.push_back(std::exchange(entry.selected, {}));
      if (taken)
        llvm::append_range(taken->overridden, entry.overridden);
      else
        (taken = &entry)->selected = method;
    }
    if (!taken) {
      places.push_back(entries_.size());
      entries_.push_back({method});
    }
  }

  void add_from_interface(Found method) {
    SmallVectorImpl<size_t> &places = places_[method.member->signature];
    if (places.empty()) {
      SmallVector<Found, 2> candidates = most_specific_in_interfaces(class_, method.member->signature);
      places.push_back(entries_.size());
      TableEntry &added = entries_.emplace_back(TableEntry{candidates.front()});
      for (Found other : llvm::drop_begin(candidates))
        if (!other.has(acc::Abstract))
          added.conflicting.push_back(other);
    }
    size_t lowest = *std::max_element(places.begin(), places.end(), [&](size_t a, size_t b) {
      return entries_[a].selected.holder->depth < entries_[b].selected.holder->depth;
    });
    TableEntry &entry = entries_[lowest];
    if (entry.selected.member != method.member && entry.conflicting.empty())
      entry.overridden.push_back(method);
  }

  const Class &class_;
  std::vector<TableEntry> entries_;
  llvm::DenseMap<Signature, SmallVector<size_t, 1>> places_;
};

} // namespace

std::vector<TableEntry> method_table_of(const Class &loaded) {
  return TableBuilder(loaded).run();
}

} // namespace classlint::inspect

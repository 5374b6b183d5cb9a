#include "tools/fuzz/diff/reducer.h"

#include "tools/fuzz/model/attribute_layouts.h"

namespace classlint::fuzz {
namespace {

/// Bounds the candidates of one question, and so the time that a class takes which cannot be made small.
constexpr size_t most_chunks = 128;
constexpr unsigned most_rounds = 4;

/// Drops a range of parts of one kind, numbered through all the lists that hold them, and counts all.
class Cut {
public:
  Cut(size_t begin, size_t end) : begin_(begin), end_(end) {}

  /// The part of the range that lies in the next list.
  std::pair<size_t, size_t> next_list(size_t size) {
    size_t first = std::exchange(seen_, seen_ + size);
    return {std::clamp(begin_, first, seen_) - first, std::clamp(end_, first, seen_) - first};
  }
  template <class List>
  void erase_from(List &list) {
    auto [begin, end] = next_list(list.size());
    list.erase(list.begin() + begin, list.begin() + end);
  }
  size_t seen() const { return seen_; }

private:
  size_t begin_, end_;
  size_t seen_ = 0;
};

using Pass = void (*)(ClassModel &, Cut &);

void cut_members(ClassModel &model, Cut &cut) {
  cut.erase_from(model.methods);
  cut.erase_from(model.fields);
  cut.erase_from(model.interfaces);
}

void cut_attributes(ClassModel &model, Cut &cut) {
  std::vector<std::vector<Attribute> *> lists = attribute_lists(model);
  for (std::vector<Attribute> *list : llvm::reverse(lists))
    cut.erase_from(*list);
}

void cut_bodies(ClassModel &model, Cut &cut) {
  for (Code *code : all_code(model))
    if (auto [begin, end] = cut.next_list(1); begin != end)
      make_stub(*code);
}

void cut_table_rows(ClassModel &model, Cut &cut) {
  for (Code *code : all_code(model)) {
    cut.erase_from(code->handlers);
    for (Operation &operation : code->operations)
      cut.erase_from(operation.cases);
    for (Attribute &attribute : code->attributes) {
      if (auto *frames = std::get_if<StackMap>(&attribute.body))
        cut.erase_from(*frames);
      else if (auto *lines = std::get_if<LineRows>(&attribute.body))
        cut.erase_from(*lines);
      else if (auto *variables = std::get_if<VariableRows>(&attribute.body))
        cut.erase_from(*variables);
    }
  }
}

void cut_operations(ClassModel &model, Cut &cut) {
  for (Code *code : all_code(model))
    if (auto [begin, end] = cut.next_list(code->operations.size()); begin != end)
      erase_operations(*code, begin, end);
}

/// Few instructions can go alone: a push must go with what takes it. So this cuts a run from each position.
template <size_t length>
void cut_runs(ClassModel &model, Cut &cut) {
  for (Code *code : all_code(model)) {
    size_t size = code->operations.size();
    if (auto [begin, end] = cut.next_list(size); begin != end)
      erase_operations(*code, begin, std::min(end + length - 1, size));
  }
}

/// Ends the code early with an exception, which is sound whatever the frame holds.
void cut_tails(ClassModel &model, Cut &cut) {
  for (Code *code : all_code(model)) {
    size_t size = code->operations.size();
    if (auto [begin, end] = cut.next_list(size); begin != end) {
      erase_operations(*code, begin, size);
      insert_operation(*code, begin, {Opcode::aconst_null});
      insert_operation(*code, begin + 1, {Opcode::athrow});
      code->max_stack += code->max_stack < UINT16_MAX;
    }
  }
}

void cut_constants(ClassModel &model, Cut &cut) {
  if (auto [begin, end] = cut.next_list(model.pool.size()); begin != end)
    drop_unused_constants(model, begin, end);
}

constexpr Pass reducing_passes[] = {cut_members,    cut_constants,  cut_attributes, cut_bodies,  cut_tails,
                                    cut_table_rows, cut_operations, cut_runs<2>,    cut_runs<3>, cut_runs<4>};

class Reducer {
public:
  Reducer(std::string class_file, StillShows still_shows)
      : best_(std::move(class_file)), still_shows_(still_shows) {}

  Result<std::string> run() {
    for (unsigned round = 0; round < most_rounds; ++round) {
      size_t size = best_.size();
      for (Pass pass : reducing_passes)
        TRY(run_pass(pass));
      if (best_.size() == size)
        break;
    }
    return best_;
  }

private:
  /// Cuts ever finer chunks. A class that cannot be read stays as it is.
  Result<void> run_pass(Pass pass) {
    for (size_t chunks = 1; chunks <= most_chunks; chunks = chunks == 1 ? most_chunks / 8 : chunks * 8) {
      std::optional<ClassModel> model = read_class(as_bytes(best_));
      if (!model)
        return {};
      Cut nothing(0, 0);
      pass(*model, nothing);
      size_t parts = nothing.seen();
      TRY(cut_chunks(*model, pass, parts, (parts + chunks - 1) / chunks));
      if (parts <= chunks)
        break;
    }
    return {};
  }

  /// Finds the chunks that can go alone, then as many of them as can go together. The last chunk comes first,
  /// so that cutting one does not renumber the next.
  Result<void> cut_chunks(const ClassModel &model, Pass pass, size_t parts, size_t chunk) {
    std::vector<Cut> cuts;
    std::vector<std::string> candidates;
    for (size_t end = parts; end > 0; end -= std::min(chunk, end)) {
      Cut cut(end - std::min(chunk, end), end);
      ClassModel copy = model;
      if (std::string candidate = apply(pass, cut, copy); candidate.size() < best_.size()) {
        cuts.push_back(cut);
        candidates.push_back(std::move(candidate));
      }
    }
    TRY_LET(can_go, keep_shortest(candidates));
    candidates.clear();
    ClassModel together = model;
    for (size_t i = 0; i < cuts.size(); ++i)
      if (can_go[i])
        if (std::string candidate = apply(pass, cuts[i], together); candidate.size() < best_.size())
          candidates.push_back(std::move(candidate));
    TRY(keep_shortest(candidates));
    return {};
  }

  static std::string apply(Pass pass, Cut cut, ClassModel &model) {
    pass(model, cut);
    return write_class(model);
  }

  Result<std::vector<bool>> keep_shortest(ArrayRef<std::string> candidates) {
    TRY_LET(shows, still_shows_(candidates));
    for (size_t i = 0; i < candidates.size(); ++i)
      if (shows[i] && candidates[i].size() < best_.size())
        best_ = candidates[i];
    return std::move(shows);
  }

  std::string best_;
  StillShows still_shows_;
};

} // namespace

Result<std::string> reduce(std::string class_file, StillShows still_shows) {
  return Reducer(std::move(class_file), still_shows).run();
}

} // namespace classlint::fuzz

#include "tools/dump/dump.h"

#include "tools/driver/class_names.h"
#include "tools/driver/driver.h"
#include "tools/driver/suggestion.h"
#include "tools/dump/listing.h"
#include "tools/dump/module_info.h"
#include "tools/dump/ordered_output.h"
#include "verifier/base/text.h"

namespace classlint::dump {
namespace {

struct Selection {
  std::vector<const Entry *> classes;
  std::string method;
};

/// Keeps the classes that have the method.
Result<void> require_method(Selection &selection) {
  std::string owner = java_class_name(selection.classes.front()->name);
  std::vector<std::string> others;
  ReadBuffer buffer;
  llvm::erase_if(selection.classes, [&](const Entry *entry) {
    Result<Bytes> bytes = read(*entry, buffer);
    if (!bytes)
      return false;
    RawClass file(*bytes);
    bool names_descriptor = StringRef(selection.method).contains('(');
    for (const RawMember &method : file.methods) {
      if (file.is_selected(method, selection.method))
        return false;
      others.push_back(names_descriptor ? file.key_of(method) : file.pool.text(method.name).str());
    }
    // A file that is cut short may have had it, and its fault is worth showing.
    return !file.attributes.empty();
  });
  if (!selection.classes.empty())
    return {};
  return problem(
      "", format("`{0}` has no method `{1}`{2}", owner, selection.method,
                 suggestion_for(selection.method, std::vector<StringRef>(others.begin(), others.end()))));
}

Result<Selection> select_classes(StringRef typed, ArrayRef<const Entry *> inputs) {
  Selection selection{typed.empty() ? inputs.vec() : entries_named(typed, inputs), ""};
  if (typed.empty() || !selection.classes.empty())
    return selection;
  size_t dot = typed.split('(').first.rfind('.');
  if (dot != StringRef::npos)
    selection = {entries_named(typed.take_front(dot), inputs), typed.drop_front(dot + 1).str()};
  if (selection.classes.empty())
    return tl::unexpected(no_such_class(typed, inputs));
  TRY(require_method(selection));
  return selection;
}

class Dumper {
public:
  Dumper(Program &program, const Selection &selection, bool wants_graph)
      : program_(program), selection_(selection), wants_graph_(wants_graph),
        problems_(llvm::divideCeil(selection.classes.size(), classes_per_piece)) {}

  void write(llvm::raw_ostream &out) {
    if (wants_graph_)
      open_graph(out);
    OrderedOutput ordered(out);
    program_.workers.for_each(problems_.size(), 1, [&](size_t piece, unsigned worker) {
      ordered.write_piece(
          piece, [&](llvm::raw_ostream &stream) { write_piece(stream, piece, program_.worker(worker)); });
    });
    if (wants_graph_)
      close_graph(out);
  }

  /// Says what could not be read or checked.
  ExitStatus conclude() const {
    ExitStatus status = has_error_ ? ExitStatus::ErrorsFound : ExitStatus::Clean;
    for (const std::vector<Problem> &problems : problems_)
      for (const Problem &trouble : problems)
        status = complain(trouble);
    return status;
  }

private:
  static constexpr size_t classes_per_piece = 16;

  void write_piece(llvm::raw_ostream &out, size_t piece, Worker &worker) {
    size_t number = piece * classes_per_piece;
    auto entries =
        ArrayRef<const Entry *>(selection_.classes).drop_front(number).take_front(classes_per_piece);
    for (const Entry *entry : entries)
      if (Result<void> written = write_class(out, *entry, number++, worker); !written)
        problems_[piece].push_back(std::move(written.error()));
    ClassPath::release_pages(entries);
  }

  Result<void> write_class(llvm::raw_ostream &out, const Entry &entry, size_t number, Worker &worker) {
    TRY_LET(bytes, read(entry, worker.input.buffer));
    std::string path = file_of(entry);
    RawClass file(bytes);
    Analysis analysis(program_, worker, entry, bytes);
    Subject subject{path, file, analysis, selection_.method};
    if (wants_graph_ ? write_clusters(out, subject, number)
                     : write_listing(out << (number ? "\n" : ""), subject))
      has_error_ = true;
    if (const std::optional<Problem> &refusal = analysis.refusal())
      return tl::unexpected(*refusal);
    return {};
  }

  Program &program_;
  const Selection &selection_;
  bool wants_graph_;
  std::vector<std::vector<Problem>> problems_; ///< By piece.
  std::atomic<bool> has_error_ = false;
};

Result<ExitStatus> dump_module_info(const Request &request) {
  if (request.wants_graph)
    return problem("", "a module's descriptor has no code to draw");
  Result<void> read;
  ExitStatus status = write_output(request.destination, [&](llvm::raw_ostream &out) {
    read = for_each_module_info(request.program.inputs.front(), [&](StringRef path, Bytes bytes) {
      Analysis none;
      write_listing(out, {path, RawClass(bytes), none, ""});
    });
  });
  TRY(read);
  return status;
}

Result<ExitStatus> dump_classes(const Request &request) {
  TRY(protect_inputs(request.program, request.destination));
  const std::string &input = request.program.inputs.front();
  if (asks_for_module_info(input, request.selection))
    return dump_module_info(request);
  TRY_LET(program, open_program(request.program));
  ExitStatus status = complain_of_class_path(program->class_path);
  if (program->class_path.inputs().empty())
    return status == ExitStatus::Clean ? complain({input, "no class file found"}) : status;
  TRY_LET(selection, select_classes(request.selection, program->class_path.inputs()));
  Dumper dumper(*program, selection, request.wants_graph);
  status =
      std::max(status, write_output(request.destination, [&](llvm::raw_ostream &out) { dumper.write(out); }));
  return std::max(status, dumper.conclude());
}

} // namespace

ExitStatus run(const Request &request) {
  Result<ExitStatus> status = dump_classes(request);
  return status ? *status : complain(status.error());
}

} // namespace classlint::dump

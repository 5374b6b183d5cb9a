// Control-flow graphs in Graphviz's DOT language.
#include "tools/dump/code_text.h"
#include "tools/dump/listing.h"
#include "tools/report/terminal.h"
#include "verifier/base/text.h"

#include <map>

namespace classlint::dump {
namespace {

/// A line of a label, from printable text. Graphviz expands entities and backslash codes even within quotes.
std::string label_line(StringRef text) {
  constexpr size_t longest_line = 200;
  std::string quoted = "\"";
  for (char character : clipped(text, longest_line)) {
    if (character == '"' || character == '\\')
      quoted += '\\';
    quoted += character;
    if (character == '&')
      quoted += "amp;";
  }
  return quoted + "\\l\"";
}

class Cluster {
public:
  Cluster(llvm::raw_ostream &out, const Subject &subject, CodeText &text, const RawMember &method,
          const RawCode &code, std::string id)
      : out_(out), subject_(subject), text_(text), method_(method), code_(code), id_(std::move(id)),
        frames_(subject.analysis.frames_of(&method - subject.file.methods.data(), code.bytes)) {}

  bool run() {
    const ClassOutline &pool = subject_.file.pool;
    std::string title =
        java_member(pool.name(subject_.file.name), pool.text(method_.name), pool.text(method_.descriptor));
    out_ << "  subgraph cluster_" << id_ << " {\n    label=" << label_line(title) << ";\n";
    find_blocks();
    bool has_error = add_findings();
    for (const auto &[start, block] : blocks_)
      write_block(start, block);
    write_handlers();
    out_ << "  }\n";
    return has_error;
  }

private:
  struct Block {
    std::vector<Instruction> instructions;
    std::vector<const Finding *> findings;
  };

  void find_blocks() {
    std::vector<bool> starts_block(code_.bytes.size());
    auto split = [&](int64_t offset) {
      if (static_cast<uint64_t>(offset) < starts_block.size())
        starts_block[offset] = true;
    };
    for (const Handler &handler : code_.handlers)
      split(handler.start), split(handler.end), split(handler.target);
    for_each_instruction(code_.bytes, [&](Instruction instruction) {
      SmallVector<int64_t, 2> targets = instruction.targets();
      llvm::for_each(targets, split);
      if (!targets.empty() || !falls_through(instruction.opcode()))
        split(end_of(instruction));
    });
    Block *current = &blocks_[0];
    for_each_instruction(code_.bytes, [&](Instruction instruction) {
      if (starts_block[instruction.offset()])
        current = &blocks_[instruction.offset()];
      current->instructions.push_back(instruction);
    });
  }

  bool add_findings() {
    std::string key = subject_.file.key_of(method_);
    bool has_error = false;
    for (const Finding &finding : subject_.analysis.findings()) {
      if (finding.method != key)
        continue;
      std::prev(blocks_.upper_bound(finding.offset.value_or(0)))->second.findings.push_back(&finding);
      has_error |= finding.severity == Severity::Error;
    }
    return has_error;
  }

  void write_block(uint32_t start, const Block &block) {
    out_ << "    " << node(start) << " [" << (block.findings.empty() ? "" : "color=red, penwidth=2, ")
         << "label=\"\"";
    auto add_line = [&](StringRef text) { out_ << "\n      + " << label_line(text); };
    if (std::optional<FrameView> frame = frames_.before(start)) {
      std::string text = "stack ";
      text_.add_stack(text, frame->stack);
      text_.add_locals(text += ", locals ", *frame, {});
      add_line(text);
    }
    for (Instruction instruction : block.instructions)
      add_line(
          format("{0}: {1}", instruction.offset(),
                 text_.of(instruction,
                          code_.bytes.take_front(end_of(instruction)).drop_front(instruction.offset()))));
    for (const Finding *finding : block.findings)
      add_line(format("{0}{1}: {2}", name_of(finding->severity),
                      finding->offset ? format(" at {0}", *finding->offset) : "", finding->message));
    out_ << "];\n";
    if (!block.instructions.empty())
      write_successors(start, block.instructions.back());
  }

  void write_successors(uint32_t block, Instruction last) {
    SmallVector<int64_t, 2> targets = last.targets();
    if (is_between(last.prefix(), Opcode::tableswitch, Opcode::lookupswitch)) {
      std::map<int64_t, std::string> labels{{last.default_target(), "default"}};
      for (size_t i = 0; i < last.case_count(); ++i) {
        std::string &label = labels[last.case_target(i)];
        label += (label.empty() ? "" : ", ") + std::to_string(last.case_key(i));
      }
      for (const auto &[target, label] : labels)
        write_edge(block, target, label);
    } else if (!targets.empty()) {
      write_edge(block, targets[0], falls_through(last.opcode()) ? "taken" : "");
    }
    if (calls_subroutine(last.opcode()))
      write_edge(block, end_of(last), "after ret", "dotted");
    else if (falls_through(last.opcode()))
      write_edge(block, end_of(last), "");
  }

  /// Once the edges are too many to draw, a handler gets one from the first block that it guards.
  void write_handlers() {
    constexpr size_t most_edges = 10'000;
    size_t edges = 0;
    for (const Handler &handler : code_.handlers) {
      std::string caught =
          handler.catch_type ? java_class_name(subject_.file.pool.name(handler.catch_type)) : "any";
      for (auto block = blocks_.lower_bound(handler.start);
           block != blocks_.end() && block->first < handler.end; ++block) {
        write_edge(block->first, handler.target, caught, "dashed");
        if (++edges >= most_edges)
          break;
      }
    }
  }

  void write_edge(uint32_t from, int64_t to, StringRef label, const char *style = "solid") {
    if (!blocks_.contains(to))
      out_ << "    " << node(to) << " [color=red, label=\"no instruction at " << to << "\"];\n";
    out_ << "    " << node(from) << " -> " << node(to) << " [style=" << style;
    if (!label.empty())
      out_ << ", label=" << label_line(label);
    out_ << "];\n";
  }

  uint32_t end_of(Instruction instruction) const {
    return instruction.offset() + instruction_length(code_.bytes, instruction.offset());
  }
  std::string node(int64_t offset) const { return format("\"{0}_{1}\"", id_, offset); }

  llvm::raw_ostream &out_;
  const Subject &subject_;
  CodeText &text_;
  const RawMember &method_;
  const RawCode &code_;
  std::string id_;
  Frames frames_;
  std::map<int64_t, Block> blocks_;
};

} // namespace

bool write_clusters(llvm::raw_ostream &out, const Subject &subject, size_t id) {
  CodeText text(subject.analysis.file());
  bool has_error = false;
  size_t clusters = 0;
  for (const RawMember &method : subject.file.methods) {
    if (!subject.file.is_selected(method, subject.method))
      continue;
    Cursor in(method.attributes);
    for_each_attribute(in, [&](const RawAttribute &attribute) {
      if (subject.file.pool.text(attribute.name) != "Code")
        return;
      Cursor body(attribute.body);
      RawCode code(body, subject.analysis.has_short_code_header());
      has_error |= Cluster(out, subject, text, method, code, format("{0}_{1}", id, clusters++)).run();
    });
  }
  return has_error;
}

void open_graph(llvm::raw_ostream &out) {
  out << "digraph methods {\n"
         "  graph [fontname=monospace];\n"
         "  node [fontname=monospace, fontsize=10, shape=box];\n"
         "  edge [fontname=monospace, fontsize=9];\n";
}

void close_graph(llvm::raw_ostream &out) {
  out << "}\n";
}

} // namespace classlint::dump

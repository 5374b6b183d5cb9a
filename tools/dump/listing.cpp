#include "tools/dump/listing.h"

#include "tools/dump/attributes.h"
#include "tools/dump/code_text.h"
#include "verifier/base/text.h"

#include <llvm/Support/Format.h>

namespace classlint::dump {
namespace {

constexpr size_t offset_width = 5, instruction_width = 56;

/// `public static `, as a declaration starts.
std::string modifiers_of(uint16_t bits, FlagsOf owner) {
  constexpr uint16_t shared = acc::Visibility | acc::Static | acc::Final | acc::Abstract;
  constexpr uint16_t keywords[] = {shared, shared | acc::Volatile | acc::Transient,
                                   shared | acc::Synchronized | acc::Native};
  std::string text;
  for (StringRef name : flag_names(bits & keywords[static_cast<size_t>(owner)], owner))
    text += name.drop_front(StringRef("ACC_").size()).lower() + ' ';
  return text;
}

class Listing {
public:
  Listing(llvm::raw_ostream &out, const Subject &subject)
      : subject_(subject), file_(subject.file), out_(out), page_(out, file_, subject.analysis.findings()),
        text_(subject.analysis.file()) {}

  bool run() {
    write_title();
    bool is_whole = subject_.method.empty();
    if (is_whole)
      write_front();
    mark_all(page_.take_findings(""));
    for (const RawMember &field : is_whole ? ArrayRef<RawMember>(file_.fields) : ArrayRef<RawMember>())
      write_member(field, FlagsOf::Field);
    for (const RawMember &method : file_.methods)
      if (file_.is_selected(method, subject_.method))
        write_member(method, FlagsOf::Method);
    if (is_whole && !file_.attributes.empty())
      write_class_attributes();
    page_.finish();
    return page_.has_marked_error();
  }

private:
  void write_title() {
    out_ << Painted{Tone::Margin, "// " + printable(subject_.path)} << ", "
         << count_of(file_.bytes.size(), "byte") << '\n';
    if (!file_.has_header)
      return;
    AccessFlags flags{file_.flags};
    std::string title = flags.has(acc::Module) ? "module descriptor "
                        : flags.has(acc::Interface)
                            ? modifiers_of(flags.bits & ~acc::Abstract, FlagsOf::Class) + "interface "
                            : modifiers_of(flags.bits, FlagsOf::Class) + "class ";
    out_ << Painted{Tone::Strong, title + java_class_name(page_.constants.text(file_.name))} << '\n';
  }

  void write_front() {
    Page::Block block(page_);
    constexpr size_t version_end = 8;
    if (file_.bytes.size() < version_end)
      return page_.raw_bytes(file_.bytes);
    page_.start_line() << "magic: " << llvm::format_hex(u4_at(file_.bytes.data()), 10);
    page_.end_line(file_.bytes.data() + 4);
    page_.start_line() << "version: " << file_.pool.major_version() << '.' << file_.minor;
    page_.end_line(file_.bytes.data() + version_end);
    write_pool();
    if (file_.has_header)
      return write_header();
    page_.remark("(the rest cannot be read)");
    page_.raw_bytes(file_.pool.body());
  }

  void write_pool() {
    page_.start_line() << "constant_pool:\n";
    for (size_t index = 1; index < file_.pool.constant_count(); ++index) {
      Tag tag = page_.constants.tag(index);
      if (tag == Tag::None)
        continue;
      std::string number = '#' + std::to_string(index);
      page_.start_line().indent(7 - number.size()) << number << " = ";
      write_padded(out_, name_of(tag), 19);
      if (tag >= Tag::Class) {
        write_padded(out_, page_.constants.operands(index), 14);
        out_ << " // ";
      }
      if (tag == Tag::Utf8)
        out_ << printable(file_.pool.text(index));
      else
        out_ << page_.constants.text(index);
      page_.end_line(file_.pool.constant(index).end());
    }
  }

  void write_header() {
    const uint8_t *end = file_.pool.body().data();
    page_.start_line() << "flags: ";
    page_.flags(file_.flags, FlagOwner::Class);
    page_.end_line(end += 2);
    auto write_class = [&](const char *title, uint16_t index) {
      page_.start_line() << title;
      page_.constant(index);
      page_.end_line(end += 2);
    };
    write_class("this_class: ", file_.name);
    write_class("super_class: ", file_.super);
    end = file_.interfaces.data();
    for (size_t at = 0; at + 2 <= file_.interfaces.size(); at += 2)
      write_class("interface: ", u2_at(&file_.interfaces[at]));
    page_.start_line() << "fields: " << file_.fields.size() << ", methods: " << file_.methods.size() << '\n';
  }

  void write_member(const RawMember &member, FlagsOf kind) {
    Page::Block outer(page_);
    StringRef name = page_.constants.text(member.name), descriptor = page_.constants.text(member.descriptor);
    std::string title =
        java_member(name == "<init>" ? page_.constants.text(file_.name) : "", name, descriptor);
    out_ << '\n';
    page_.start_line() << Painted{Tone::Strong,
                                  (name == "<clinit>" ? "" : modifiers_of(member.flags, kind)) + title}
                       << '\n';
    Page::Block inner(page_);
    page_.start_line() << "name: #" << member.name << ", descriptor: ";
    page_.constant(member.descriptor);
    out_ << '\n';
    page_.start_line() << "flags: ";
    page_.flags(member.flags, static_cast<FlagOwner>(kind));
    page_.end_line(member.attributes.data());

    if (kind == FlagsOf::Method && !subject_.analysis.findings().empty())
      pending_ = page_.take_findings(file_.key_of(member));
    Cursor in(member.attributes);
    for_each_attribute(in, [&](const RawAttribute &attribute) {
      if (kind == FlagsOf::Method && file_.pool.text(attribute.name) == "Code")
        write_framed(page_, attribute, [&](Cursor &body) { write_code(member, body); });
      else
        write_attribute(page_, attribute);
    });
    mark_all(std::exchange(pending_, {}));
  }

  void write_code(const RawMember &method, Cursor &in) {
    RawCode code(in, subject_.analysis.has_short_code_header());
    out_ << " max_stack " << code.max_stack << ", max_locals " << code.max_locals << ", "
         << count_of(code.bytes.size(), "byte");
    page_.end_line(code.bytes.data());
    Page::Block block(page_);
    write_instructions(code.bytes, subject_.analysis.frames_of(&method - file_.methods.data(), code.bytes));
    if (!code.handlers.empty())
      write_handlers(code);
    for_each_attribute(in, [&](const RawAttribute &attribute) { write_attribute(page_, attribute); });
  }

  void write_handlers(const RawCode &code) {
    page_.start_line() << "exception_table:\n";
    Page::Block block(page_);
    const uint8_t *end = code.bytes.end() + 2;
    for (const Handler &handler : code.handlers) {
      page_.start_line() << "from " << handler.start << ", to " << handler.end << ", target "
                         << handler.target << ", catches ";
      if (handler.catch_type)
        page_.constant(handler.catch_type);
      else
        out_ << "any";
      page_.end_line(end += Handler::size);
    }
  }

  /// A byte that starts no instruction is shown alone, and decoding goes on after it.
  void write_instructions(Bytes code, const Frames &frames) {
    std::optional<FrameView> previous;
    size_t marked = 0;
    for (uint32_t offset = 0, length; offset < code.size(); offset += std::max(length, 1U)) {
      write_aligned(page_.start_line(), offset, offset_width);
      out_ << ": ";
      Instruction instruction(code.data(), offset);
      if ((length = instruction_length(code, offset)) != 0)
        write_instruction(text_.of(instruction, code.slice(offset, length)), frames.before(offset), previous);
      else
        out_ << Painted{Tone::Warning, format("(byte {0:x2})", unsigned{code[offset]})};
      page_.end_line(code.data() + offset + length);
      if (length != 0 && is_between(instruction.prefix(), Opcode::tableswitch, Opcode::lookupswitch))
        write_cases(instruction);
      for (; marked < pending_.size() && pending_[marked]->offset < offset + std::max(length, 1U); ++marked)
        page_.mark(*pending_[marked]);
    }
    pending_.erase(pending_.begin(), pending_.begin() + static_cast<ptrdiff_t>(marked));
  }

  void write_instruction(StringRef text, std::optional<FrameView> frame, std::optional<FrameView> &previous) {
    write_padded(out_, text, frame ? instruction_width : 0);
    if (!frame)
      return;
    frame_text_.clear();
    text_.add_stack(frame_text_, frame->stack);
    if (!previous || frame->locals != previous->locals)
      text_.add_locals(frame_text_ += "  ", *frame, previous.value_or(FrameView()));
    out_ << ' ' << Painted{Tone::Note, frame_text_};
    previous = frame;
  }

  void write_cases(Instruction instruction) {
    for (size_t i = 0; i < instruction.case_count(); ++i)
      page_.start_line().indent(offset_width + 4)
          << instruction.case_key(i) << ": " << instruction.case_target(i) << '\n';
    page_.start_line().indent(offset_width + 4) << "default: " << instruction.default_target() << '\n';
  }

  void write_class_attributes() {
    Page::Block block(page_);
    out_ << '\n';
    Cursor in(file_.attributes);
    for_each_attribute(in, [&](const RawAttribute &attribute) { write_attribute(page_, attribute); });
    if (!in.rest().empty())
      page_.remark("(" + count_of(in.rest().size(), "byte") + " after the class)");
    page_.raw_bytes(in.rest());
  }

  void mark_all(ArrayRef<const Finding *> findings) {
    for (const Finding *finding : findings)
      page_.mark(*finding);
  }

  const Subject &subject_;
  const RawClass &file_;
  llvm::raw_ostream &out_;
  Page page_;
  CodeText text_;
  std::vector<const Finding *> pending_; ///< The current method's, by offset.
  std::string frame_text_;
};

} // namespace

bool write_listing(llvm::raw_ostream &out, const Subject &subject) {
  return Listing(out, subject).run();
}

} // namespace classlint::dump

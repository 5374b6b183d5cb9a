#include "rules/analysis/generic_signature.h"

namespace classlint {
namespace {

/// The digests of recent sound signatures. Neighbouring classes repeat most of theirs.
struct SoundSignatures {
  std::array<uint64_t, 1 << 12> digests;
};

void check_signature_grammar(FileView &view) {
  auto &sound = view.memos.memo<SoundSignatures>().digests;
  for_each_declaration(view.file, [&](const Declaration &declaration) {
    if (!declaration.attributes.has(AttributeKind::Signature))
      return;
    StringRef text = declaration.generic_signature(view.file.pool);
    uint64_t digest = digest_text(text) + static_cast<unsigned>(declaration.kind);
    uint64_t &slot = sound[digest % sound.size()];
    std::optional<size_t> stop =
        slot == digest ? std::nullopt : parse_generic_signature(declaration, view.file, nullptr);
    if (!stop) {
      slot = digest;
      return;
    }
    constexpr size_t quoted = 60;
    std::string trouble = *stop == text.size()
                              ? "ends too soon"
                              : format("cannot go on with `{0}`", text.substr(*stop, quoted));
    place(view.report("the generic signature of {0} is malformed", describe(declaration)), view.file,
          declaration)
        .note("after `{0}` it {1}", text.take_front(*stop).take_back(quoted), trouble)
        .help("write it by JVMS 4.7.9.1, or drop the `Signature` attribute");
  });
}

} // namespace

template <>
Lint lint<Rule::MalformedSignature>() {
  return {.check_file = check_signature_grammar};
}

} // namespace classlint

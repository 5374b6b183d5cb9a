#include "tools/fuzz/mutator/mutator.h"

#include "tools/fuzz/model/attribute_layouts.h"
#include "tools/fuzz/mutator/versions.h"

namespace classlint::fuzz {
namespace {

constexpr llvm::StringLiteral raw_bytes_name = "raw-bytes";
constexpr unsigned most_attempts = 64;

const std::vector<Mutation> &all_mutations() {
  static const std::vector<Mutation> all = [] {
    std::vector<Mutation> joined;
    for (ArrayRef<Mutation> table :
         {attribute_mutations(), constant_mutations(), declaration_mutations(), instruction_mutations(),
          program_mutations(), subroutine_mutations(), table_mutations(), version_mutations()})
      llvm::append_range(joined, table);
    return joined;
  }();
  return all;
}

void mutate_bytes(std::string &bytes, Random &random) {
  // The pool's text takes up the front of a class, and most of the structure follows it.
  size_t at = std::max({random.below(bytes.size()), random.percent(60) ? random.below(bytes.size()) : 0});
  auto byte = random.one_of<char>({0, 1, '\xFF', '\x80', char(random.next()), char(random.next())});
  switch (bytes.empty() ? 0 : random.below(12)) {
  case 0: bytes.push_back(byte); break;
  case 1: bytes.resize(at); break;
  case 2: bytes.insert(at, 1, byte); break;
  case 3: bytes.erase(at, 1); break;
  case 4:
  case 5: bytes[at] = char(bytes[at] + random.one_of({-1, 1})); break;
  case 6:
  case 7: bytes[at] = char(bytes[at] ^ 1 << random.below(8)); break;
  default: bytes[at] = byte;
  }
}

/// With few methods a mutant is quick to judge, and the mutated method is likely to decide its verdict.
void keep_few_methods(Subject &subject) {
  std::vector<Member> &methods = subject.model.methods;
  size_t kept = subject.random.between(2, 6);
  if (methods.size() <= kept)
    return;
  for (size_t i = 0; i < kept; ++i)
    std::swap(methods[i], methods[i + subject.random.below(methods.size() - i)]);
  methods.resize(kept);
  drop_unused_constants(subject.model);
}

/// Sound changes that decide which rules the mutations then meet.
void prepare(Subject &subject) {
  Random &random = subject.random;
  if (random.percent(85))
    keep_few_methods(subject);
  if (random.percent(28))
    port_to_old_version(subject);
  else if (random.percent(35) && subject.newest_version >= since::no_fallback)
    port_to_version(subject, random.percent(40) ? subject.newest_version
                                                : random.between(since::no_fallback, subject.newest_version));
  if (subject.model.major > subject.newest_version)
    port_to_version(subject, subject.newest_version);
}

std::vector<StringRef> apply_mutations(Subject &subject, size_t count) {
  std::vector<StringRef> applied;
  for (unsigned attempt = 0; attempt < most_attempts && applied.size() < count; ++attempt) {
    const Mutation &mutation = subject.random.pick_weighted(all_mutations());
    if (mutation.apply(subject))
      applied.emplace_back(mutation.name);
  }
  return applied;
}

Mutant mutate_model(ClassModel &model, Random &random, const MutatorOptions &options) {
  Subject subject{model, random, options.newest_version};
  prepare(subject);
  bool as_bytes_too = random.percent(5);
  size_t count = random.one_of({1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 5});
  Mutant mutant{.mutations = apply_mutations(subject, count - as_bytes_too)};
  if (!options.may_abort_jvm && model.super_name() == "java/lang/ref/Reference")
    model.super_class = model.pool.class_named("java/lang/ref/SoftReference");
  mutant.bytes = write_class(model);
  if (as_bytes_too) {
    mutate_bytes(mutant.bytes, random);
    mutant.mutations.push_back(raw_bytes_name);
  }
  return mutant;
}

} // namespace

Mutant mutate(Bytes seed, Random &random, const MutatorOptions &options) {
  if (std::optional<ClassModel> model = read_class(seed))
    return mutate_model(*model, random, options);
  Mutant mutant{as_text(seed).str(), {raw_bytes_name}};
  mutate_bytes(mutant.bytes, random);
  return mutant;
}

std::vector<StringRef> mutation_names() {
  std::vector<StringRef> names{raw_bytes_name};
  for (const Mutation &mutation : all_mutations())
    names.emplace_back(mutation.name);
  return names;
}

size_t mutate_in_place(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  Random random(seed);
  std::string input = as_text({data, size}).str();
  if (!read_class(as_bytes(input)) && random.percent(25))
    input = write_class(empty_class("fuzz/Mutant"));
  std::string bytes;
  for (unsigned attempt = 0; attempt < 4 && (attempt == 0 || bytes.size() > max_size); ++attempt)
    bytes = mutate(as_bytes(input), random, {.may_abort_jvm = true}).bytes;
  return bytes.copy(reinterpret_cast<char *>(data), max_size);
}

} // namespace classlint::fuzz

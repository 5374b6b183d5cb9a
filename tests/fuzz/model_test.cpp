#include "tests/fuzz/seed_classes.h"
#include "tools/fuzz/model/attribute_layouts.h"
#include "tools/fuzz/model/code_format.h"

namespace classlint::fuzz {
namespace {

/// `ifeq` over a `nop` to a `return`, with a handler on the `nop` and a frame on the last two.
Code branching_code() {
  Code code;
  for (Opcode opcode : {Opcode::ifeq, Opcode::nop, Opcode::return_})
    insert_operation(code, code.operations.size(), {opcode});
  Place skipped{code.operations[1].label}, last{code.operations[2].label};
  code.operations[0].target = last;
  code.handlers.push_back({skipped, last, last});
  code.attributes.push_back({0, StackMap{{skipped, MapFrame::Chop}, {last, MapFrame::Same}}});
  return code;
}

std::string instruction_bytes(const Code &code) {
  std::string out;
  write_attributes(out, {Attribute{0, code}});
  Cursor in(StringRef(out).drop_front(12));
  return in.take_bytes(in.take(4)).str();
}

} // namespace

TEST_CASE("a compiled class is decoded whole and written back byte for byte") {
  Seeds seeds({FUZZ_SEEDS});
  REQUIRE(seeds.size() >= 7);
  for (size_t i = 0; i < seeds.size(); ++i) {
    std::string bytes = seeds.read(i).value().bytes;
    ClassModel model = model_of(bytes);
    CHECK(write_class(model) == bytes);
    for (Code *code : all_code(model)) {
      CHECK(llvm::none_of(code->operations, [](const Operation &each) { return each.bare; }));
      CHECK(find_body<std::string>(code->attributes) == nullptr);
      for_each_place(*code, [](Place &place) { CHECK(place.skew == 0); });
    }
  }
}

TEST_CASE("a mutant that can be read is written back byte for byte") {
  size_t readable = 0;
  for (const std::string &mutant : some_mutants(1, 1500)) {
    if (std::optional<ClassModel> model = read_class(as_bytes(mutant))) {
      ++readable;
      REQUIRE(write_class(*model) == mutant);
    }
  }
  CHECK(readable > 1300);
}

TEST_CASE("a class that is cut short cannot be read") {
  std::string bytes = seed_class("Shapes$Tagged");
  for (size_t size = 0; size < bytes.size(); ++size)
    REQUIRE_FALSE(read_class(as_bytes(bytes).take_front(size)).has_value());
}

TEST_CASE("offsets follow inserted and erased instructions") {
  using namespace std::string_literals;
  Code code = branching_code();
  CHECK(instruction_bytes(code) == "\x99\x00\x04\x00\xB1"s);

  SECTION("insertion") {
    insert_operation(code, 1, {.opcode = Opcode::iload, .operand = 256, .wide = true});
    CHECK(instruction_bytes(code) == "\x99\x00\x08\xC4\x15\x01\x00\x00\xB1"s);
    CHECK(position_of(code, code.handlers[0].start.label) == 1);
  }
  SECTION("erasure drops the empty handler and the erased instruction's frame") {
    erase_operations(code, 1, 2);
    CHECK(instruction_bytes(code) == "\x99\x00\x03\xB1"s);
    CHECK(code.handlers.empty());
    const StackMap &frames = *find_body<StackMap>(code.attributes);
    REQUIRE(frames.size() == 1);
    CHECK(frames[0].kind == MapFrame::Same);
  }
}

TEST_CASE("dropping unused constants keeps what each index means") {
  auto texts_in_use = [](ClassModel &model) {
    std::vector<std::string> texts;
    for_each_index(
        model, [&](Index &index) { texts.push_back(model.pool.text(index) + model.pool.class_name(index)); });
    return texts;
  };
  ClassModel model = model_of(seed_class("Flow"));
  model.attributes.clear();
  model.methods.erase(model.methods.begin(), model.methods.begin() + 3);
  std::vector<std::string> before = texts_in_use(model);
  size_t size = model.pool.size();
  drop_unused_constants(model);
  CHECK(model.pool.size() < size - 10);
  CHECK(texts_in_use(model) == before);
}

} // namespace classlint::fuzz

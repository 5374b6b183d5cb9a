#include "tests/fuzz/seed_classes.h"
#include "tools/fuzz/diff/reducer.h"

namespace classlint::fuzz {
namespace {

/// Stands in for both sides, with a function of the class file.
template <class Judge>
auto ask_each(Judge judge) {
  return [judge](ArrayRef<std::string> class_files) -> Result<std::vector<decltype(judge(""))>> {
    std::vector<decltype(judge(""))> answers;
    for (const std::string &class_file : class_files)
      answers.push_back(judge(class_file));
    return answers;
  };
}

} // namespace

TEST_CASE("masking leaves a message's prose") {
  CHECK(mask_message("Illegal field name \"a b c\" in class p/C") == "Illegal field name _ in class _");
  CHECK(mask_message("Method run in class Plain has illegal modifiers: 0x3") ==
        "Method _ in class _ has illegal modifiers: _");
  CHECK(mask_message("Invalid constant pool index 12 for name in class file Plain") ==
        "Invalid constant pool index _ for name");
  CHECK(mask_message("(class: p/C, method: m signature: (I)V) Register 3 contains wrong type") ==
        "Register _ contains wrong type");
  CHECK(mask_message("Bad <init> method call Exception Details: Location: p/C.m()V @1: nop") ==
        "Bad <init> method call");
  CHECK(mask_message("class p.C cannot inherit from final class java.lang.String") ==
        "class _ cannot inherit from final class _");
}

TEST_CASE("disagreements are counted, and grouped largest first") {
  std::map<std::string, Opinions> script{{"agree", {{"VerifyError", "x"}, {"VerifyError", "rule"}}},
                                         {"longer miss", {{"VerifyError", "Bad local 1"}, {"OK"}}},
                                         {"miss", {{"VerifyError", "Bad local 22"}, {"OK"}}},
                                         {"alarm", {{"OK"}, {"VerifyError", "rule"}}},
                                         {"abort", {{"CRASH"}, {"OK"}}},
                                         {"renamed", {{"VerifyError", "x"}, {"ClassFormatError", "rule"}}}};
  auto ask = ask_each([&](const std::string &bytes) { return script.at(bytes); });
  Campaign campaign(ask, 1);

  REQUIRE(campaign.judge({{"agree"}, {"abort"}, {"abort"}, {"abort"}, {"renamed"}}));
  CHECK_FALSE(campaign.found_fault());
  REQUIRE(campaign.judge({{"alarm"}, {"longer miss"}, {"miss"}}));
  CHECK(campaign.found_fault());
  CHECK(campaign.judged() == 8);

  std::vector<Outcome> order;
  for (const Group *group : campaign.groups())
    order.push_back(group->outcome);
  CHECK(order == std::vector{Outcome::Miss, Outcome::FalseAlarm, Outcome::OtherError, Outcome::JvmFailure});
  const Group &misses = *campaign.groups().front();
  CHECK(misses.size == 2);
  REQUIRE(misses.examples.size() == 1);
  CHECK(misses.examples[0].specimen.bytes == "miss");
}

TEST_CASE("a difference in method order is told from a disagreement") {
  // One method of the seed has a tableswitch, and another a monitorenter. The JVM meets the second first.
  bool knows_second_fault = GENERATE(true, false);
  auto ask = ask_each([&](const std::string &bytes) {
    ClassModel model = model_of(bytes);
    bool first = has_opcode(model, Opcode::tableswitch), second = has_opcode(model, Opcode::monitorenter);
    return Opinions{{second  ? "NoClassDefFoundError"
                     : first ? "VerifyError"
                             : "OK"},
                    {first                          ? "VerifyError"
                     : second && knows_second_fault ? "NoClassDefFoundError"
                                                    : "OK"}};
  });
  Campaign campaign(ask, 1);
  REQUIRE(campaign.judge({{seed_class("Flow")}}));
  CHECK(campaign.count(knows_second_fault ? Outcome::MethodOrder : Outcome::OtherError) == 1);
}

TEST_CASE("the reducer keeps only what is asked for") {
  auto has_monitor = ask_each([](const std::string &bytes) {
    ClassModel model = model_of(bytes);
    return has_opcode(model, Opcode::monitorenter);
  });
  std::string reduced = reduce(seed_class("Flow"), has_monitor).value();
  ClassModel model = model_of(reduced);
  CHECK(model.name() == "seeds/Flow");
  CHECK(model.fields.empty());
  REQUIRE(model.methods.size() == 1);
  CHECK(code_of(model.methods[0])->operations.size() == 1);
  CHECK(model.pool.size() == 8);
}

TEST_CASE("the reducer leaves alone what it cannot read") {
  CHECK(reduce("no class", ask_each([](const std::string &) { return true; })).value() == "no class");
}

} // namespace classlint::fuzz

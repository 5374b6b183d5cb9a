#include "tools/fuzz/diff/summary.h"

#include "tools/fuzz/diff/files.h"
#include "tools/fuzz/diff/reducer.h"
#include "verifier/base/text.h"

namespace classlint::fuzz {
namespace {

std::string figures_of(const Campaign &campaign) {
  std::string text =
      format("{0} judged: {1} missed, {2} false alarms, {3} without a verdict from classlint, "
             "{4} under another error name\n",
             campaign.judged(), campaign.count(Outcome::Miss), campaign.count(Outcome::FalseAlarm),
             campaign.count(Outcome::NoVerdict), campaign.count(Outcome::OtherError));
  text +=
      format("Not disagreements: {0} differ only by HotSpot's method order, {1} crashed or hung the JVM\n",
             campaign.count(Outcome::MethodOrder), campaign.count(Outcome::JvmFailure));
  StringRef separator = "The JVM's verdicts: ";
  for (const auto &[verdict, count] : campaign.jvm_verdicts())
    text += format("{0}{1} {2}", std::exchange(separator, ", "), count, printable(verdict));
  return text + "\n";
}

/// Each candidate for a hang would cost a whole timeout, and method order is not reproducible.
bool can_be_reduced(const Group &group, const Example &example) {
  return group.outcome < Outcome::MethodOrder && example.opinions.ours.name != Verdict::hang &&
         example.opinions.jvm.is_given();
}

Result<Example> reduced(const Example &example, AskBoth ask) {
  std::string signature = signature_of(example.opinions);
  auto still_shows = [&](ArrayRef<std::string> candidates) -> Result<std::vector<bool>> {
    TRY_LET(answers, ask(candidates));
    std::vector<bool> shows;
    for (const Opinions &opinions : answers)
      shows.push_back(signature_of(opinions) == signature);
    return shows;
  };
  TRY_LET(bytes, reduce(example.specimen.bytes, still_shows));
  TRY_LET(answers, ask({bytes}));
  return Example{{bytes, example.specimen.origin}, answers.front()};
}

std::string describe(const Example &example, StringRef path) {
  auto line = [](const Verdict &verdict) {
    return printable(verdict.detail.empty() ? verdict.name : verdict.name + ": " + verdict.detail);
  };
  return format("  {0} ({1}), from {2}\n    JVM:       {3}\n    classlint: {4}\n", printable(path),
                count_of(example.specimen.bytes.size(), "byte"), printable(example.specimen.origin),
                line(example.opinions.jvm), line(example.opinions.ours));
}

Result<std::string> write_example(const Example &example, const std::string &stem, bool should_reduce,
                                  AskBoth ask) {
  TRY(write_file_atomically(stem + ".class", example.specimen.bytes));
  if (!should_reduce)
    return describe(example, stem + ".class");
  TRY_LET(small, reduced(example, ask));
  if (small.specimen.bytes == example.specimen.bytes)
    return describe(example, stem + ".class");
  TRY(write_file_atomically(stem + "-reduced.class", small.specimen.bytes));
  return describe(small, stem + "-reduced.class");
}

} // namespace

Result<std::string> write_summary(const Campaign &campaign, AskBoth ask, const std::string &folder,
                                  size_t groups_to_reduce) {
  std::string text = figures_of(campaign);
  size_t number = 0;
  for (const Group *group : campaign.groups()) {
    text +=
        format("\nGroup {0}: {1}, {2}\n", ++number, name_of(group->outcome), count_of(group->size, "file"));
    char letter = 'a';
    for (const Example &example : group->examples) {
      std::string stem = format("{0}/group-{1:d3}{2}", folder, number, letter++);
      bool should_reduce = number <= groups_to_reduce && can_be_reduced(*group, example);
      TRY_LET(description, write_example(example, stem, should_reduce, ask));
      text += description;
    }
  }
  TRY(write_file_atomically(folder + "/summary.txt", text));
  return text;
}

} // namespace classlint::fuzz

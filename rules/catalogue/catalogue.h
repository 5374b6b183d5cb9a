// The manual of the rules. Its text is in rules/pages, one file a rule, and is compiled into the program.
#pragma once

#include "verifier/base/rule.h"

namespace classlint {

/// What the rule finds, in one line: the first of its file.
StringRef summary_of(Rule rule);

/// The rule's page in Markdown, without a title: summary, phase, error and severity, then the file's text.
std::string page_of(Rule rule);

} // namespace classlint

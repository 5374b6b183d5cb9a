#pragma once

#include "verifier/base/finding.h"
#include "verifier/base/support.h"

namespace classlint {

/// A finding that has just been made. A check adds details to it and returns it, as a failed `Status`.
class Fault : public tl::unexpected<Failed> {
public:
  explicit Fault(Finding &finding) : tl::unexpected<Failed>(Failed{}), finding_(&finding) {}

  template <class... Args>
  [[gnu::cold]] Fault help(const char *pattern, const Args &...args) const {
    finding_->help = format(pattern, args...);
    return *this;
  }

  template <class... Args>
  [[gnu::cold]] Fault note(const char *pattern, const Args &...args) const {
    finding_->notes.push_back(format(pattern, args...));
    return *this;
  }

  [[gnu::cold]] Fault related(uint32_t offset, const char *label) const {
    finding_->related.push_back({offset, label});
    return *this;
  }

  Finding &finding() const { return *finding_; }

private:
  Finding *finding_;
};

} // namespace classlint

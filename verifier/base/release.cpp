#include "verifier/base/release.h"

namespace classlint {

Release::Release(unsigned number, bool preview) : number_(number), preview_(preview) {
  unsigned known = std::min(number, newest_known);
#define QUIRK(name, first, last)                                                                             \
  quirks_[static_cast<size_t>(Quirk::name)] = known >= (first) && known <= (last);
#include "verifier/base/release.def"
}

Release Release::strictest() const {
  Release strict = *this;
  strict.quirks_.reset();
  strict.quirks_.set(static_cast<size_t>(Quirk::NameAndTypeChecksInitializers));
  return strict;
}

} // namespace classlint

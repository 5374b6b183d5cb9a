#pragma once

#include "tools/fuzz/diff/opinions.h"

namespace classlint::fuzz {

/// HotSpot verifies methods in an order that depends on memory addresses, and classlint in file order.
/// For each class: whether that alone explains why `answers` differ. It does if the two sides agree on every
/// method taken by itself, and each side's verdict on the class is that of some method.
Result<std::vector<bool>> differ_by_method_order(ArrayRef<std::string> class_files,
                                                 ArrayRef<Opinions> answers, AskBoth ask);

} // namespace classlint::fuzz

// What a bootstrap method would throw, as far as its arguments tell without running it.
#pragma once

#include "loader/link/java_type.h"

namespace classlint {

/// A call site or dynamic constant whose bootstrap method and arguments have been resolved.
struct DynamicSite {
  const Reference &constant;
  const ResolvedHandle &bootstrap;
  ArrayRef<Reference> arguments;
  ArrayRef<ResolvedHandle> handles; ///< Those of the arguments that are handles, in order.

  Symbol name() const { return constant.signature.name; }
  Symbol descriptor() const { return constant.signature.descriptor; }
};

/// That the arguments fit the bootstrap method, and then the JDK's own checks if it is one of these.
Status check_bootstrap_call(const DynamicSite &site, Resolver &resolver);

// Each may rely on arguments that fit its method's declared parameters and are not themselves dynamic, except
// for those that it takes as `Object...`.
Status check_lambda(const DynamicSite &site, Resolver &resolver);
Status check_string_concat(const DynamicSite &site, Resolver &resolver);
Status check_object_methods(const DynamicSite &site, Resolver &resolver);
Status check_switch(const DynamicSite &site, Resolver &resolver);

} // namespace classlint

#!/usr/bin/env bash
# What the tests of this folder share. It leaves the caller in a scratch folder outside the checkout.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=${here%/tests/package}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" || true' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
  local log
  log=$("$@" 2>&1) || fail "$*"$'\n'"$log"
}

# example TEXT: the block of code in docs/install.md that has the text.
example() {
  awk -v text="$1" '
    /^```./ { block = ""; next }
    /^```$/ && index(block, text) { printf "%s", block; found = 1; exit }
    { block = block $0 "\n" }
    END { exit !found }' "$root/docs/install.md" || fail "docs/install.md has no example with $1"
}

# configure_consumer TEXT [CMAKE OPTION...]: a project that gets classlint by the example with the text.
configure_consumer() {
  cp -R "$here/consumer" consumer
  example "$1" | sed "s|/path/to/classlint|$scratch/repository|" >consumer/get.cmake
  example classlint::cli >consumer/use.cmake
  quietly cmake -S consumer -B consumer/build -Werror=dev "${@:2}"
}

# run_consumer DEMO_FOLDER
run_consumer() {
  cp -R "$1"/. consumer/build
  quietly cmake --build consumer/build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
  quietly ctest --test-dir consumer/build --output-on-failure --no-tests=error
}

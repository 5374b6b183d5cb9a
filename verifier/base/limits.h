// Every limit on input. Each is far above real use; past one, the input is refused by name, with exit
// status 2. docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace classlint::limits {

constexpr uint64_t class_bytes = uint64_t{64} << 20;
constexpr uint64_t nested_archive_bytes = uint64_t{1} << 30;
/// A request of `stream --groups` is held in memory whole.
constexpr uint64_t group_classes = 1 << 18, group_bytes = uint64_t{1} << 30;
constexpr unsigned archive_depth = 8;
constexpr unsigned hierarchy_depth = 4096;
/// Arguments of bootstrap methods in one class, counted for each call site or constant that passes them.
constexpr uint64_t bootstrap_arguments = 1 << 22;
/// Local variables and stack entries copied, compared or merged while one method is verified.
constexpr uint64_t slot_operations = uint64_t{1} << 30;

} // namespace classlint::limits

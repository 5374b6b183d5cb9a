#include "tools/cli/frames.h"

#include "verifier/base/limits.h"
#include "verifier/base/text.h"

#include <llvm/Support/Endian.h>
#include <llvm/Support/FileSystem.h>

#include <poll.h>

namespace classlint {

static constexpr size_t u4_bytes = 4, bytes_per_read = 1 << 20;

static std::string refuse_length(uint32_t length) {
  constexpr uint32_t class_magic = 0xCAFEBABE;
  if (length == class_magic)
    return "starts with a class file; send its length first, as four bytes with the highest first";
  return format("has a length of {0:N} bytes, over the limit of {1} MiB for a class; a length is four bytes "
                "with the highest first",
                length, limits::class_bytes >> 20);
}

/// A parent that runs an event loop may hand on a descriptor that does not block.
static llvm::ErrorOr<size_t> read_when_ready(int descriptor, llvm::MutableArrayRef<char> room) {
  while (true) {
    llvm::ErrorOr<size_t> count = llvm::expectedToErrorOr(llvm::sys::fs::readNativeFile(descriptor, room));
    if (count.getError() != std::errc::resource_unavailable_try_again)
      return count;
    pollfd input{.fd = descriptor, .events = POLLIN};
    poll(&input, 1, /*timeout=*/-1);
  }
}

Problem FrameReader::fault(StringRef cause) const {
  return {"standard input", format("request {0} {1}", requests_ + 1, cause)};
}

Result<bool> FrameReader::reach(size_t end, Patience patience) {
  while (buffer_.size() < end && patience == Patience::Waits) {
    size_t filled = buffer_.size();
    buffer_.resize_for_overwrite(filled + bytes_per_read);
    llvm::ErrorOr<size_t> count =
        read_when_ready(descriptor_, {reinterpret_cast<char *>(buffer_.data()) + filled, bytes_per_read});
    if (!count)
      return tl::unexpected(fault("cannot be read: " + count.getError().message()));
    buffer_.truncate(filled + *count);
    if (*count == 0 && filled > taken_)
      return tl::unexpected(fault(format("is cut short: the input ends after {0} of it, and {1} more are due",
                                         count_of(filled - taken_, "byte"), end - filled)));
    if (*count == 0)
      break;
  }
  return buffer_.size() >= end;
}

Result<std::optional<SmallVector<FrameReader::Span, 1>>> FrameReader::take_request(Patience patience) {
  size_t next = taken_;
  uint32_t count = 1;
  if (in_groups_) {
    TRY_LET(has_count, reach(next += u4_bytes, patience));
    if (!has_count)
      return std::nullopt;
    count = llvm::support::endian::read32be(&buffer_[next - u4_bytes]);
    if (count > limits::group_classes)
      return tl::unexpected(fault(format("has a count of {0:N} classes, over the limit of {1:N}; with "
                                         "--groups, a count comes before the first length",
                                         count, limits::group_classes)));
  }
  SmallVector<Span, 1> frames;
  while (frames.size() < count) {
    TRY_LET(has_length, reach(next += u4_bytes, patience));
    if (!has_length)
      return std::nullopt;
    uint32_t length = llvm::support::endian::read32be(&buffer_[next - u4_bytes]);
    if (length > limits::class_bytes)
      return tl::unexpected(fault(refuse_length(length)));
    if (next + length - taken_ > limits::group_bytes)
      return tl::unexpected(
          fault(format("is over the limit of {0} GiB for a group", limits::group_bytes >> 30)));
    frames.push_back({next, length});
    TRY_LET(has_bytes, reach(next += length, patience));
    if (!has_bytes)
      return std::nullopt;
  }
  taken_ = next;
  ++requests_;
  return frames;
}

Result<std::vector<Request>> FrameReader::read_some() {
  constexpr size_t most_requests = 1024;
  if (taken_ > buffer_.size() / 2)
    buffer_.erase(buffer_.begin(), buffer_.begin() + std::exchange(taken_, 0));
  std::vector<Request> requests;
  TRY_LET(frames, take_request(Patience::Waits));
  while (frames) {
    Request &request = requests.emplace_back();
    for (Span frame : *frames)
      request.emplace_back(buffer_.data() + frame.start, frame.size);
    if (requests.size() == most_requests)
      break;
    // A fault comes up again in the next call, after these have been answered.
    frames = take_request(Patience::None).value_or(std::nullopt);
  }
  return requests;
}

} // namespace classlint

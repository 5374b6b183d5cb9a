#include "loader/source/read_buffer.h"

#include "verifier/base/arena.h"

#include <libdeflate.h>
#include <llvm/Support/ErrorHandling.h>

namespace classlint {

ReadBuffer::ReadBuffer() : state_(std::make_unique<State>()) {}
ReadBuffer::ReadBuffer(ReadBuffer &&) noexcept = default;
ReadBuffer::~ReadBuffer() = default;

ReusedBlock::~ReusedBlock() {
  if (bytes_)
    PageAllocator::Deallocate(bytes_, capacity_, alignof(std::max_align_t));
}

uint8_t *ReusedBlock::reserve(size_t size) {
  constexpr size_t smallest = 64 << 10;
  if (bytes_ && size <= capacity_)
    return bytes_;
  if (bytes_)
    PageAllocator::Deallocate(std::exchange(bytes_, nullptr), capacity_, alignof(std::max_align_t));
  capacity_ = std::max({size, 2 * capacity_, smallest});
  return bytes_ = static_cast<uint8_t *>(PageAllocator::Allocate(capacity_, alignof(std::max_align_t)));
}

void ReadBuffer::State::FreeInflater::operator()(libdeflate_decompressor *inflater) const {
  libdeflate_free_decompressor(inflater);
}

libdeflate_decompressor *ReadBuffer::State::inflater() {
  if (!inflater_)
    inflater_.reset(libdeflate_alloc_decompressor());
  if (!inflater_)
    llvm::report_bad_alloc_error("no memory for an inflater");
  return inflater_.get();
}

tl::expected<Bytes, StringRef> ReadBuffer::State::inflate(Bytes stream, size_t size) {
  // libdeflate leaves its fast loop when less than a match's room is left.
  constexpr size_t fast_loop_room = 512;
  // It writes in order, and gives up before a match or a stored block that does not fit. With this much room
  // to spare, a stream that is too long has therefore given all the bytes that are wanted.
  constexpr size_t longest_step = 64 << 10;
  constexpr size_t best_ratio = 1032;
  const StringRef too_short = "its compressed data ends before the declared size";

  if (size / best_ratio > stream.size())
    return tl::unexpected(too_short);
  uint8_t *out = nullptr;
  for (size_t room : {size + fast_loop_room, size + longest_step}) {
    size_t written = 0;
    out = block.reserve(room);
    libdeflate_result result =
        libdeflate_deflate_decompress(inflater(), stream.data(), stream.size(), out, room, &written);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
      continue;
    if (result != LIBDEFLATE_SUCCESS)
      return tl::unexpected(StringRef("its compressed data is corrupt"));
    if (written < size)
      return tl::unexpected(too_short);
    break;
  }
  return Bytes(out, size);
}

bool ReadBuffer::State::inflate_zlib(Bytes stream, uint8_t *out, size_t size) {
  return libdeflate_zlib_decompress(inflater(), stream.data(), stream.size(), out, size, nullptr) ==
         LIBDEFLATE_SUCCESS;
}

} // namespace classlint

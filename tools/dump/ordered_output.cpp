#include "tools/dump/ordered_output.h"

namespace classlint::dump {

class OrderedOutput::Stream final : public llvm::raw_ostream {
public:
  Stream(OrderedOutput &whole, size_t number) : whole_(whole), number_(number) {
    SetBufferSize(size_t{64} << 10);
    enable_colors(whole.out_.colors_enabled());
  }
  ~Stream() override { flush(); }

private:
  void write_impl(const char *text, size_t size) override {
    whole_.add(number_, {text, size});
    written_ += size;
  }
  uint64_t current_pos() const override { return written_; }

  OrderedOutput &whole_;
  size_t number_;
  uint64_t written_ = 0;
};

void OrderedOutput::write_piece(size_t number, function_ref<void(llvm::raw_ostream &)> write) {
  Stream stream(*this, number);
  write(stream);
  stream.flush();
  finish(number);
}

void OrderedOutput::add(size_t number, StringRef text) {
  std::unique_lock lock(mutex_);
  advanced_.wait(lock, [&] { return number == turn_ || text.size() <= room_; });
  if (number == turn_) {
    out_ << text;
    return;
  }
  room_ -= text.size();
  waiting_[number].text += text;
}

void OrderedOutput::finish(size_t number) {
  std::lock_guard lock(mutex_);
  if (number != turn_) {
    waiting_[number].is_finished = true;
    return;
  }
  while (auto next = waiting_.extract(++turn_)) {
    out_ << next.mapped().text;
    room_ += next.mapped().text.size();
    if (!next.mapped().is_finished)
      break;
  }
  advanced_.notify_all();
}

} // namespace classlint::dump

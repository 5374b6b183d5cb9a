#include "loader/pipeline/passes.h"

#include <llvm/ADT/ScopeExit.h>

#include <thread>

namespace classlint {
namespace {

/// Long runs keep the threads out of each other's way. They shrink at the end, so that all finish together.
std::vector<Inputs> split_into_runs(Inputs inputs, size_t threads) {
  constexpr size_t shortest = 4, longest = 256;
  std::vector<Inputs> runs;
  for (; !inputs.empty(); inputs = inputs.drop_front(runs.back().size()))
    runs.push_back(inputs.take_front(std::clamp(inputs.size() / (4 * threads), shortest, longest)));
  return runs;
}

/// How many passes have ended.
class Gate {
public:
  static constexpr uint32_t broken = UINT32_MAX;

  void open_up_to(uint32_t pass) {
    for (uint32_t seen = ended_; seen < pass && !ended_.compare_exchange_weak(seen, pass);) {
    }
    ended_.notify_all();
  }

  /// The wait is mostly shorter than waking a core would be. Returns whether the run goes on.
  bool wait_for(uint32_t pass) const {
    constexpr int patience = 2000;
    for (int turn = 0; turn < patience && ended_ < pass; ++turn)
      std::this_thread::yield();
    for (uint32_t seen; (seen = ended_) < pass;)
      ended_.wait(seen);
    return ended_ != broken;
  }

private:
  std::atomic<uint32_t> ended_ = 0;
};

} // namespace

/// All passes are one loop, since starting the threads anew for each would show on a small jar.
void PassRunner::run(Program &program, ArrayRef<Pass> passes) {
  constexpr size_t inputs_worth_a_thread = 32;
  Inputs inputs = program.class_path.inputs();
  Workers workers(std::clamp<size_t>(inputs.size() / inputs_worth_a_thread, 1, program.workers.count()));
  std::vector<Inputs> runs = split_into_runs(inputs, workers.count());
  progress_.pass = passes.front().name;
  progress_.done = 0;
  progress_.total = inputs.size();
  Gate gate;
  workers.for_each(passes.size() * runs.size(), 1, [&](size_t task, unsigned worker) {
    uint32_t pass = task / runs.size();
    if (!gate.wait_for(pass))
      return;
    auto on_lack_of_memory = llvm::make_scope_exit([&] { gate.open_up_to(Gate::broken); });
    Inputs run = runs[task % runs.size()];
    passes[pass].run(run, program.worker(worker));
    if ((progress_.done += run.size()) == inputs.size()) {
      finish(passes[pass].name);
      if (pass + 1 < passes.size()) {
        progress_.done = 0;
        progress_.pass = passes[pass + 1].name;
      }
      gate.open_up_to(pass + 1);
    }
    on_lack_of_memory.release();
  });
}

} // namespace classlint

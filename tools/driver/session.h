// Checks class files from memory, request after request, against a class path that is opened once.
#pragma once

#include "loader/explain/explain.h"
#include "loader/pipeline/program.h"
#include "tools/driver/options.h"
#include "tools/report/reply.h"

#include <condition_variable>

namespace classlint {

class Session {
public:
  /// Of the options, those about inputs, entry points, baselines and reports play no part.
  static Result<std::unique_ptr<Session>> open(Options options);
  Session(std::shared_ptr<const Sources> sources, TriageOptions triage);

  const Sources &sources() const { return *sources_; }

  /// Defines the classes together in a fresh loader. Any thread may ask; past `sources().workers.count()` at
  /// once, they take turns. After it has thrown `bad_alloc`, it always does.
  Reply check(ArrayRef<Bytes> classes, Listings listings);

  /// The memory that names take just now.
  size_t symbol_bytes();

private:
  struct Generation;
  class Turn;

  void refuse_if_spoiled() const;

  std::shared_ptr<const Sources> sources_;
  TriageOptions triage_;

  /// Memory has run out. That can leave the class path's caches half filled, and later verdicts would be
  /// wrong.
  std::atomic<bool> is_spoiled_ = false;
  std::mutex mutex_;
  std::condition_variable worker_returned_;
  std::vector<unsigned> idle_workers_;
  std::shared_ptr<Generation> current_;
};

} // namespace classlint

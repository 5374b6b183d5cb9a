#pragma once

#include "loader/explain/explain.h"
#include "loader/explain/linkage.h"
#include "loader/pipeline/isolation.h"

namespace classlint {

/// The findings to which an explanation can add something, input by input.
class ExplainableFindings {
public:
  explicit ExplainableFindings(ArrayRef<Finding *> findings);
  ExplainableFindings(const ExplainableFindings &) = delete;
  ExplainableFindings &operator=(const ExplainableFindings &) = delete;

  ArrayRef<ArrayRef<Finding *>> by_input() const { return by_input_; }

private:
  SmallVector<Finding *, 8> sorted_;
  SmallVector<ArrayRef<Finding *>, 1> by_input_;
};

/// One thread's means of explaining findings, all those of one input at a time.
class Explainer {
public:
  Explainer(Program &program, Worker &worker, PathIndex &index)
      : program_(program), worker_(worker), near_misses_(program, worker, index) {}

  void explain(const Entry &input, ArrayRef<Finding *> findings, Listings listings);
  void explain(Isolation &isolation, size_t index, ArrayRef<Finding *> findings, Listings listings);

private:
  void explain(const Class &checked, function_ref<const ClassFile *()> open, ArrayRef<Finding *> findings,
               Listings listings);

  Program &program_;
  Worker &worker_;
  NearMisses near_misses_;
};

} // namespace classlint

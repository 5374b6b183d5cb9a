/* classlint's C API: open a class path once, check class files from any thread, and read the findings.
 *
 * No function aborts, throws or prints. Strings are UTF-8, and safe to print: what a class file's names hold
 * besides is written as `\u001b` or `\xff`. */
#ifndef CLASSLINT_H
#define CLASSLINT_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct classlint_checker classlint_checker;
typedef struct classlint_result classlint_result;

/* A class file. */
typedef struct classlint_class {
  const void *bytes;
  size_t size;
} classlint_class;

/* Another instruction of the same method that takes part in a fault. */
typedef struct classlint_related {
  long offset;
  const char *label;
} classlint_related;

/* As a finding of the format `json`. What does not apply is NULL, or -1. Later versions may add members at
 * the end. */
typedef struct classlint_finding {
  const char *rule, *severity, *phase, *message, *error;
  const char *class_name, *method, *opcode, *source, *target, *help;
  long offset, line;
  const classlint_related *related;
  size_t related_count;
} classlint_finding;

/* Such as "1.2.0". */
const char *classlint_version(void);

/* Opens the JDK and the class path. `options` is NULL, or a list that ends with NULL, such as
 * {"-cp", "lib.jar", "--until", "verify", NULL}.
 * On failure it returns NULL and, unless `problem` is NULL, writes the reason there, cut to `problem_size`.
 */
classlint_checker *classlint_open(const char *const *options, char *problem, size_t problem_size);
/* Not while another thread checks with it. Its results stay usable. It accepts NULL. */
void classlint_close(classlint_checker *checker);

/* Defines one class in a fresh loader, in front of the class path. Any number of threads may share a checker.
 * The bytes are not needed afterwards. It returns NULL only when memory runs out; every function accepts
 * that. The checker may then return NULL for good: close it, and open another. */
classlint_result *classlint_check(classlint_checker *checker, const void *bytes, size_t size);
/* The same for classes that refer to each other, all in one loader. */
classlint_result *classlint_check_group(classlint_checker *checker, const classlint_class *classes,
                                        size_t count);
void classlint_free(classlint_result *result);

/* What follows lasts until the result is freed. */

/* "OK", or the error that the JVM throws for the first class that fails, such as "VerifyError". It is
 * "UNCHECKED" if no class is known to fail, but there is a problem. Never NULL. */
const char *classlint_verdict(const classlint_result *result);
/* Why the check is incomplete, such as a limit; else NULL. */
const char *classlint_problem(const classlint_result *result);
size_t classlint_finding_count(const classlint_result *result);
/* NULL past the last. */
const classlint_finding *classlint_finding_at(const classlint_result *result, size_t index);
/* The findings as the command prints them, with their listings, and the problem. Never NULL.
 * The first call does the work, so two threads must not call it on one result at once. */
const char *classlint_text(classlint_result *result);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif

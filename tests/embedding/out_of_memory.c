/* Lets the Nth allocation of a check fail, alone or with all after it, for one N after another. No run may
 * crash, print, or give another answer than the right one. Usage: out_of_memory CLASS_FILE CLASS_PATH */
#include "classlint.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RIGHT, WRONG, NOTHING_FAILED };

static long allocations_left = -1;
static bool keeps_failing, has_failed;

static bool fails(void) {
  if (allocations_left < 0 || allocations_left-- > 0)
    return false;
  allocations_left = keeps_failing ? 0 : -1;
  errno = ENOMEM;
  return has_failed = true;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,readability-*): glibc's names. */
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);
void *malloc(size_t size) {
  return fails() ? NULL : __libc_malloc(size);
}
void *calloc(size_t count, size_t size) {
  return fails() ? NULL : __libc_calloc(count, size);
}
void *realloc(void *block, size_t size) {
  return fails() ? NULL : __libc_realloc(block, size);
}
void *aligned_alloc(size_t alignment, size_t size) {
  return fails() ? NULL : __libc_memalign(alignment, size);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-*) */

static char class_bytes[1 << 16];
static size_t class_size;

static bool is_right_or_absent(classlint_checker *checker) {
  classlint_result *result = classlint_check(checker, class_bytes, class_size);
  bool is_right = !result || (!strcmp(classlint_verdict(result), "NoSuchMethodError") &&
                              classlint_finding_count(result) == 2 && *classlint_text(result));
  classlint_free(result);
  return is_right && (result || has_failed);
}

static int run(const char *class_path, long allocations) {
  alarm(60);
  allocations_left = allocations;
  classlint_checker *checker = classlint_open((const char *[]){"-cp", class_path, NULL}, NULL, 0);
  if (!checker)
    return has_failed ? RIGHT : WRONG;
  bool is_right = is_right_or_absent(checker);
  allocations_left = -1;
  is_right &= is_right_or_absent(checker);
  classlint_close(checker);
  return !is_right ? WRONG : has_failed ? RIGHT : NOTHING_FAILED;
}

/* Each run has a process of its own, since some of what can fail happens once in a process. */
static bool survives_each_failure(const char *class_path) {
  for (long allocations = 0;; allocations += 1 + allocations / 500) {
    if (fork() == 0)
      _exit(run(class_path, allocations));
    int status = 0;
    wait(&status);
    if (!WIFEXITED(status) || (WEXITSTATUS(status) != RIGHT && WEXITSTATUS(status) != NOTHING_FAILED)) {
      printf("wait status %d after %ld allocations\n", status, allocations);
      return false;
    }
    if (WEXITSTATUS(status) == NOTHING_FAILED)
      return allocations > 100;
  }
}

int main(int argc, char **argv) {
  FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
  if (!file)
    return EXIT_FAILURE;
  class_size = fread(class_bytes, 1, sizeof class_bytes, file);
  fclose(file);
  bool survives_one = survives_each_failure(argv[2]);
  keeps_failing = true;
  return survives_one && survives_each_failure(argv[2]) ? EXIT_SUCCESS : EXIT_FAILURE;
}

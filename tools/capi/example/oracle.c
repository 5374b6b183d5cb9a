/* A libFuzzer harness for a tool that rewrites classes, with classlint as its oracle: whatever the JVM links
 * before the rewrite, it must link afterwards too.
 *
 *   clang -fsanitize=fuzzer oracle.c $(pkg-config --cflags --libs classlint) -o oracle && ./oracle SEEDS */
#include <classlint.h>

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static classlint_checker *checker;

/* The tool under test. This one ports a class to Java 6 by its version number alone, which is too simple. */
static void rewrite(uint8_t *bytes) {
  enum { minor_at = 4 };
  const uint8_t java6[] = {0, 0, 0, 50};
  memcpy(bytes + minor_at, java6, sizeof java6);
}

static int is_ok(const classlint_result *result) {
  return strcmp(classlint_verdict(result), "OK") == 0;
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  char problem[500];
  checker = classlint_open((const char *[]){"--until", "verify", NULL}, problem, sizeof problem);
  if (!checker) {
    fprintf(stderr, "%s\n", problem);
    exit(2);
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  classlint_result *before = classlint_check(checker, data, size);
  uint8_t *rewritten = is_ok(before) ? malloc(size) : NULL;
  classlint_free(before);
  if (!rewritten)
    return 0;
  rewrite(memcpy(rewritten, data, size));
  classlint_result *after = classlint_check(checker, rewritten, size);
  if (!is_ok(after)) {
    fputs(classlint_text(after), stderr);
    abort();
  }
  classlint_free(after);
  free(rewritten);
  return 0;
}

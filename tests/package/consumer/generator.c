/* Succeeds if the library refuses a class file that ends too soon. */
#include <classlint.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  char problem[256];
  classlint_checker *checker = classlint_open(NULL, problem, sizeof problem);
  if (!checker) {
    puts(problem);
    return 2;
  }
  classlint_result *result = classlint_check(checker, "\xCA\xFE\xBA\xBE", 4);
  int is_refused = strcmp(classlint_verdict(result), "ClassFormatError") == 0;
  classlint_free(result);
  classlint_close(checker);
  return !is_refused;
}

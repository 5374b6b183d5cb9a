include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")

classlint_library(classlint_catalogue rules/catalogue USES classlint_base)
classlint_embed(classlint_catalogue rule_pages.inc "pages/*.md")

classlint_library(classlint_rules rules/lint rules/analysis rules/code rules/metadata rules/path rules/initialization
  HOT USES classlint_pipeline classlint_trace)

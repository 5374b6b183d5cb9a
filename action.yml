name: classlint
description: Check JVM class files, and annotate the source lines that will throw.

inputs:
  paths:
    description: Class files, folders and archives, one a line; wildcards are expanded. Without it, those of classlint.toml.
    default: ""
  class-path:
    description: Dependencies, as for java, or one a line.
    default: ""
  release:
    description: The Java release that will run the code. Without it, that of the JDK.
    default: ""
  args:
    description: Further options, written as in an argument file.
    default: ""
  sarif-file:
    description: Where to write a SARIF report too.
    default: ""
  working-directory:
    description: The folder that the other paths start from.
    default: "."

runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action/run" locate'
    - id: restore
      if: steps.locate.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}
    - if: steps.locate.outputs.key != ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/tools/action/run" build'
    # Saved before the check, since actions/cache saves nothing once a step has failed.
    - if: steps.locate.outputs.key != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.locate.outputs.folder }}
        key: ${{ steps.locate.outputs.key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CLASS_PATH: ${{ inputs.class-path }}
        INPUT_RELEASE: ${{ inputs.release }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
      run: '"$GITHUB_ACTION_PATH/tools/action/run" check'

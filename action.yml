name: Ranksum
description: Judges a change against its base, and publishes the report. It needs a checkout before it, and no Java.

inputs:
  packages:
    description: Debian packages that the project needs, with blanks between them.
    default: ''
  tools:
    description: Whether to install GCC, Open MPI, Valgrind, strace and ccache where they are missing.
    default: 'true'
  directory:
    description: The project's root, where scenarios/ lies.
    default: .
  fail-on:
    description: The value of --fail-on, such as new,skipped,weakened.
    default: skipped
  arguments:
    description: More arguments for `ranksum run`. Quotes group words, and nothing is expanded.
    default: ''
  against:
    description: A commit, branch or tag to judge against, in place of the base of the change.
    default: ''
  shard:
    description: The part of the cases that this job runs, such as 1/4; or join, in the job that gathers the parts.
    default: ''
  name:
    description: Begins the names of the artifacts. By default it is the job's id, and for shards ranksum.
    default: ''
  archive:
    description: The path or URL of an archive of Ranksum with its own Java. By default the action builds one, and caches it.
    default: ''

outputs:
  exit-code:
    description: Ranksum's exit code.
    value: ${{ steps.judge.outputs.exit-code }}
  report:
    description: The folder of the report.
    value: ${{ steps.judge.outputs.report }}

# Inputs reach the scripts only as variables, so no text is read as a command.
runs:
  using: composite
  steps:
    - id: plan
      name: Name the caches and artifacts
      shell: bash
      run: '"$GITHUB_ACTION_PATH/harness/action/plan"'
      env:
        RANKSUM_IN_ARCHIVE: ${{ inputs.archive }}
        RANKSUM_IN_ARGUMENTS: ${{ inputs.arguments }}
        RANKSUM_IN_DIRECTORY: ${{ inputs.directory }}
        RANKSUM_IN_NAME: ${{ inputs.name }}
        RANKSUM_IN_SHARD: ${{ inputs.shard }}
        RANKSUM_IN_MATRIX: ${{ toJSON(matrix) }}
        RANKSUM_IN_JOB_INDEX: ${{ strategy.job-index }}

    - if: steps.plan.outputs.ranksum-key
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.ranksum }}
        key: ${{ steps.plan.outputs.ranksum-key }}
    - id: install
      name: Install the tools and Ranksum
      shell: bash
      run: '"$GITHUB_ACTION_PATH/harness/action/install"'
      env:
        RANKSUM_IN_ARCHIVE: ${{ inputs.archive }}
        RANKSUM_IN_PACKAGES: ${{ inputs.packages }}
        RANKSUM_IN_SHARD: ${{ inputs.shard }}
        RANKSUM_IN_TOOLS: ${{ inputs.tools }}
        RANKSUM_IN_CACHED: ${{ steps.plan.outputs.ranksum }}
    - if: steps.install.outputs.built
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.ranksum }}
        key: ${{ steps.plan.outputs.ranksum-key }}

    - uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.history }}
        key: ${{ steps.plan.outputs.history-key }}
        restore-keys: ${{ steps.plan.outputs.history-prefix }}
    - if: steps.plan.outputs.builds
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.builds }}
        key: ${{ steps.plan.outputs.builds-key }}
        restore-keys: ${{ steps.plan.outputs.builds-prefix }}
    - if: steps.plan.outputs.shards
      uses: actions/download-artifact@v8
      with:
        pattern: ${{ steps.plan.outputs.shards-pattern }}
        path: ${{ steps.plan.outputs.shards }}

    - id: judge
      name: Judge against the base of the change
      shell: bash
      run: '"$GITHUB_ACTION_PATH/harness/action/judge"'
      env:
        RANKSUM_IN_AGAINST: ${{ inputs.against }}
        RANKSUM_IN_ARGUMENTS: ${{ inputs.arguments }}
        RANKSUM_IN_DIRECTORY: ${{ inputs.directory }}
        RANKSUM_IN_FAIL_ON: ${{ inputs.fail-on }}
        RANKSUM_IN_SHARD: ${{ inputs.shard }}
        RANKSUM_IN_HISTORY: ${{ steps.plan.outputs.history }}
        RANKSUM_IN_SHARDS: ${{ steps.plan.outputs.shards }}
        RANKSUM_IN_BEFORE: ${{ github.event.before }}
        RANKSUM_IN_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        RANKSUM_IN_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        RANKSUM_IN_QUEUE_BASE: ${{ github.event.merge_group.base_sha }}

    - if: always() && steps.judge.outputs.report
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.plan.outputs.artifact }}
        path: ${{ steps.judge.outputs.report }}
        overwrite: true # for a job that is run again
    - if: always() && steps.judge.outputs.save-history
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.history }}
        key: ${{ steps.plan.outputs.history-key }}
    - if: always() && steps.judge.outputs.save-builds
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.builds }}
        key: ${{ steps.plan.outputs.builds-key }}

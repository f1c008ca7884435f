# Add this to .gitlab-ci.yml. The job's image or runner needs MPI, git and Ranksum, and Valgrind to count work.
ranksum:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: 0 # --against and the confirmation of a slowdown check out older commits
  script:
    - |
      # The target of a merged result, else where the merge request forked, else the branch before the push.
      BASE=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}}
      case $BASE in
        *[!0]*) git cat-file -e "$BASE" || git fetch origin "$BASE" ;; # after a forced push, no branch has it
        *) BASE= ;; # a branch's first push has no base
      esac
      ranksum run ${BASE:+--against "$BASE"} --fail-on skipped --history .history
  cache: {key: ranksum, paths: [.history], when: always}
  artifacts:
    when: always
    paths: [reports/latest]
    reports: {junit: reports/latest/junit.xml, codequality: reports/latest/code-quality.json}

# Add this to .gitlab-ci.yml. The job's image or runner needs MPI, git and Ranksum, and Valgrind to count work.

# Only a merge request's own pipeline can block its merge, so all your jobs must run in that one.
# These rules put each job there that has no "rules" or "only". Give every other job that must block a merge
# the first rule of the job "ranksum". If your file has a "workflow" already, merge these rules into it.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
      when: never # the merge request's pipeline takes its place
    - when: always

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
      # A push answers for all commits since the last one that passed.
      PASSED=$(cat .history/passed 2>/dev/null || true)
      if [ "$CI_PIPELINE_SOURCE" = push ] && git merge-base --is-ancestor "$PASSED" HEAD^ 2>/dev/null; then BASE=$PASSED; fi
      case $BASE in
        *[!0]*) git cat-file -e "$BASE" || git fetch origin "$BASE" ;; # after a forced push, no branch has it
        *) BASE= ;; # a branch's first push has no base
      esac
      ranksum run ${BASE:+--against "$BASE"} --fail-on skipped --history .history
    - if [ "$CI_PIPELINE_SOURCE" = push ]; then mkdir -p .history && git rev-parse HEAD >.history/passed; fi
  cache: {key: ranksum, paths: [.history], when: always}
  artifacts:
    when: always
    paths: [reports/latest]
    reports: {junit: reports/latest/junit.xml, codequality: reports/latest/code-quality.json}

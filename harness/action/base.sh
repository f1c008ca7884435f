# shellcheck shell=bash
# Finds and fetches the commit that a change is judged against. It uses no branch name of a pull request, which its author chooses.

# fetch [OPTION] REVISION
fetch() {
  git fetch --quiet --no-tags --no-recurse-submodules "${@:1:$#-1}" -- origin "${!#}" ||
    fail "${!#} cannot be fetched. If the repository is private, leave persist-credentials on in actions/checkout, or give it fetch-depth: 0."
}

# have COMMIT: after a forced push no branch has it, but it can still be fetched.
have() {
  git cat-file -e "$1^{commit}" 2>/dev/null || fetch "$1"
}

checked_out() {
  # A job's container runs as another user than the one who owns its workspace.
  git rev-parse HEAD >/dev/null 2>&1 || git config --global --add safe.directory "$GITHUB_WORKSPACE" || true
  git rev-parse HEAD || fail "this is no git checkout. Put actions/checkout before this step. In a container, install git before that."
}

# The base, the commits that approved the baselines, and the one that last passed all lie behind a shallow checkout.
fetch_history() {
  [ "$(git rev-parse --is-shallow-repository)" = false ] || fetch --unshallow "$(git rev-parse HEAD)"
}

# fetch_submodules COMMIT: the commits that it names, for the submodules that are checked out.
fetch_submodules() (
  cd "$(git rev-parse --show-toplevel)" || exit
  git ls-tree -r -z "$1" | { grep -z '^160000 ' || true; } | while IFS=$'\t' read -r -d '' entry path; do
    if [ -e "$path/.git" ]; then
      (cd "./$path" && have "${entry##* }" && fetch_submodules "${entry##* }") || exit
    fi
  done
)

base_of_request() {
  # GitHub's own merge, whose first parent is the target as it is now.
  if [ "$(git rev-parse HEAD)" = "$GITHUB_SHA" ] && git rev-parse --quiet --verify HEAD^2 >/dev/null; then
    git rev-parse HEAD^
    return
  fi
  git merge-base --is-ancestor "$RANKSUM_IN_REQUEST_HEAD" HEAD 2>/dev/null ||
    fail "the checkout does not hold the pull request. Give actions/checkout no ref."
  have "$RANKSUM_IN_REQUEST_BASE"
  git merge-base HEAD "$RANKSUM_IN_REQUEST_BASE" || fail "the pull request has no commit in common with its target."
}

# A push answers for all commits since the last one that passed.
base_of_push() {
  local passed
  passed=$(cat "$RANKSUM_IN_HISTORY/passed" 2>/dev/null || true)
  if git merge-base --is-ancestor "$passed" HEAD^ 2>/dev/null; then
    echo "$passed"
  elif [[ $RANKSUM_IN_BEFORE == *[!0]* ]]; then
    echo "$RANKSUM_IN_BEFORE"
  fi
}

# Prints the base; nothing where there is none, as for a branch's first push.
find_base() {
  if [ -n "$RANKSUM_IN_AGAINST" ]; then
    git rev-parse --quiet --verify "$RANKSUM_IN_AGAINST^{commit}" ||
      { fetch "${RANKSUM_IN_AGAINST#origin/}" && git rev-parse 'FETCH_HEAD^{commit}'; }
    return
  fi
  case $GITHUB_EVENT_NAME in
    pull_request*) base_of_request ;;
    merge_group) echo "${RANKSUM_IN_QUEUE_BASE:?}" ;;
    push) base_of_push ;;
  esac
}

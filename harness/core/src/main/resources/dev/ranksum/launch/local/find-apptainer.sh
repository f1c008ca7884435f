# shellcheck shell=sh
# Prints the command that can start an image here. Arguments: those of "apptainer exec", up to the image.
program=$(command -v apptainer || command -v singularity) || {
  echo "there is no apptainer on the PATH. Install it, or load its module" >&2
  exit 127
}
# Root, or a setuid install, may lack the capabilities for the usual way.
if "${program##*/}" exec "$@" true 2>/dev/null; then
  echo "${program##*/} exec"
else
  "${program##*/}" exec --userns "$@" true && echo "${program##*/} exec --userns"
fi

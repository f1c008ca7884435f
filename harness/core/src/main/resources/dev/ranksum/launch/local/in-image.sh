# shellcheck shell=sh
# Runs a step inside an Apptainer image. Arguments: TMPDIR, the token as NAME=VALUE, the file for the start time, the script,
# and a regular expression for how the names of the schedulers' variables begin.
export TMPDIR="$1" "${2:?}" RANKSUM_STARTED="$3" LC_NUMERIC=C

# The image's launcher cannot reach a scheduler, and a user namespace forbids Open MPI's single-copy transport.
for name in $(env | sed -nE "s/^(($5)[A-Za-z0-9_]*)=.*/\1/p"); do
  unset "$name"
done
export OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_smsc=^cma

date +%s%N >"$RANKSUM_STARTED"
exec "$(command -v bash || echo /bin/sh)" -c "$4"

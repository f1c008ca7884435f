# shellcheck shell=sh
# Runs a step inside an Apptainer image. Arguments: TMPDIR, the token, the file for the start time, the script.
export TMPDIR="$1" RANKSUM_TOKEN="$2" RANKSUM_STARTED="$3" LC_NUMERIC=C

# The image's launcher cannot reach Slurm, and a user namespace forbids Open MPI's single-copy transport.
for name in $(env | sed -n 's/^\(SLURM_[A-Za-z0-9_]*\)=.*/\1/p'); do
  unset "$name"
done
export OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_smsc=^cma

date +%s%N >"$RANKSUM_STARTED"
exec "$(command -v bash || echo /bin/sh)" -c "$4"

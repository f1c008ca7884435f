# shellcheck shell=bash
# How long judging takes, and the calibration of the rule for timings.

# shellcheck disable=SC2034 # ratio reads it.
read -r -a seconds < <(test_class verdict.JudgingSpeed)
ratio "Judging 10,000 timings of 30 samples, against reading them" 1 0 1
echo
test_class verdict.Calibration "${TRIALS:-2000}"

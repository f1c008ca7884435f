# shellcheck shell=bash
# How long the replay of the critical path takes, and how that grows with the calls.

# replay CALLS: prints the seconds. The later of two limits of the heap holds.
replay() {
  _JAVA_OPTIONS=-Xmx256m test_class instrument.path.PathBenchmark "$PWD" "$1"
}

few=$(replay 1000000)
many=$(replay 10000000)
row "The critical path of a million calls in a 256 MB heap, against 3 s" "$few" 3 s 1
row "The same for 10 million calls, against a million" "$many" "$few" s 11

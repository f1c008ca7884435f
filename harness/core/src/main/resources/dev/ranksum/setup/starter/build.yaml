# A build that scenarios share. It runs in a folder of its own, which they reach as {{ builds.app }}.
# It has debug information, so that a finding can name its line.
builds:
  app:
@REQUIRES@
    keep: true # its folder stays between runs, which saves compiling what has not changed
    build: |
@COMMANDS@

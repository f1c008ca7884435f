# A build that scenarios share. It runs in a folder of its own, which they reach as {{ builds.app }}.
# It has debug information, so that a finding can name its line.
builds:
  app:
@REQUIRES@
    keep: true # it is reused while nothing that it read has changed. That needs strace, and ccache shortens the other builds
    build: |
@COMMANDS@

# Made once in a run, in a folder of its own. Scenarios reach that as {{ builds.app }}.
builds:
  app:
    requires: [make]
    # In a copy, so that your tree stays clean. -B rebuilds what you had built by hand.
    build: tar -C {{ source_dir }} --exclude=./reports --exclude=./.git -cf - . | tar -xf - && make -B

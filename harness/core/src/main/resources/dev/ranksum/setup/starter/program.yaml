jobs: auto # builds, and cases that gate no timing, run side by side

defaults:
  timeout: 2m # for one launch

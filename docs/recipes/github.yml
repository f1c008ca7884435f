# Save as .github/workflows/ranksum.yml. In the last line, name the repository on GitHub that holds your copy of Ranksum.
name: Ranksum
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  ranksum:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: YOUR_ORGANISATION/ranksum@main

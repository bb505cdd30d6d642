name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages.
    container: golang:1.26-trixie
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Trust the checkout, which belongs to a user outside the container
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

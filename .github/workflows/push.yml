name: Each push

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    # Some tests mount a small disk, or hide the checkout.
    container: {image: "debian:12", options: --privileged}
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: ./.github/actions/prepare
      - run: .ci/run
        env:
          GRIDLAW_BASE: ${{ github.event.pull_request.base.sha }}

  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      actions: read # The corpus is an artifact of another run.
      contents: read
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, undefined]
    steps:
      # Without a checkout it cannot read project.yaml, and falls back to Ubuntu 20.04.
      - uses: actions/checkout@v7
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: code-change
          fuzz-seconds: 300
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}

name: Each night

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  actions: read
  contents: read

concurrency: night

jobs:
  campaign:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 330
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - name: Resume from last night
        uses: actions/cache/restore@v4
        with:
          path: night
          key: night-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: night-
      - run: scripts/gridlaw fuzz --time 5h --out night
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: night
          key: night-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: night
          path: |
            night/report.*
            night/findings
            night/crashes

  # Grows and prunes the corpus from which each push is fuzzed.
  clusterfuzzlite:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      max-parallel: 1
      fail-fast: false
      matrix:
        include:
          - {mode: batch, seconds: 3600}
          - {mode: prune, seconds: 600}
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: ${{ matrix.mode }}
          fuzz-seconds: ${{ matrix.seconds }}
          github-token: ${{ secrets.GITHUB_TOKEN }}

# Grows and prunes the corpus from which each push is fuzzed. Both upload it under one name, which
# a run can use only once, so each has a run of its own.
name: ClusterFuzzLite's corpus

on:
  schedule:
    - cron: "17 1 * * *"
    - cron: "17 5 * * *"

permissions:
  actions: read
  contents: read

concurrency: corpus

jobs:
  corpus:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      PRUNE: ${{ github.event.schedule == '17 5 * * *' }}
    steps:
      # Without a checkout it cannot read project.yaml, and falls back to Ubuntu 20.04.
      - uses: actions/checkout@v7
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: ${{ env.PRUNE == 'true' && 'prune' || 'batch' }}
          fuzz-seconds: ${{ env.PRUNE == 'true' && 600 || 3600 }}
          github-token: ${{ secrets.GITHUB_TOKEN }}

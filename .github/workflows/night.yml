name: Each night

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: night

jobs:
  campaign:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 330
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
      - name: Resume from last night
        uses: actions/cache/restore@v5
        with:
          path: night
          key: night-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: night-
      - run: scripts/gridlaw fuzz --time 5h --out night
      - if: always()
        uses: actions/cache/save@v5
        with:
          path: night
          key: night-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: night
          path: |
            night/report.*
            night/findings
            night/crashes

  # What is too slow for each push.
  thorough:
    runs-on: ubuntu-24.04
    container: {image: "debian:12", options: --privileged}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        script:
          - scripts/properties 100000
          - scripts/release
          - scripts/test --sanitize
          - scripts/test-languages
          - scripts/toolchains
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
      - uses: ./.github/actions/prepare
      - run: ${{ matrix.script }}
      - if: matrix.script == 'scripts/release'
        uses: actions/upload-artifact@v7
        with:
          name: packages
          path: build/dist

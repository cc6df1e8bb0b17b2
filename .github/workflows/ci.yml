name: CI

on:
  push:
    branches: [main]
  pull_request:
  # A new advisory can concern code that has not changed.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  checks:
    name: ${{ matrix.group }}
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        group: [lint, sqlite, postgres, clients]
    runs-on: ubuntu-latest
    # The script installs Debian's packages, as root.
    container: rust:1.95-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: apt-get update && apt-get install --yes python3-venv
      - run: rustup component add clippy rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.group }}
      - run: .ci/run ${{ matrix.group }}

  advisories:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check advisories sources

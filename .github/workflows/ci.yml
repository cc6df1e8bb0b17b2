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

  image:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: docker build --tag areaway .
      - name: Start it with the restrictions of the Kubernetes manifests, on SQLite
        run: |
          openssl rand -base64 32 > "$RUNNER_TEMP/master-key"
          chmod 644 "$RUNNER_TEMP/master-key"
          docker run --detach --name areaway --publish 127.0.0.1:3000:3000 \
            --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges \
            --volume "$RUNNER_TEMP/master-key:/etc/areaway-secrets/master-key:ro" \
            --env AREAWAY_MASTER_KEY_FILE=/etc/areaway-secrets/master-key \
            --env AREAWAY_DATA_DIR=/tmp/areaway \
            --env AREAWAY_PUBLIC_URL=http://localhost:3000 \
            areaway
          curl --fail --max-time 5 --retry 30 --retry-delay 1 --retry-all-errors http://localhost:3000/readyz
      - name: Call a tool
        shell: bash
        run: |
          docker exec areaway test -s /usr/share/doc/areaway/THIRD-PARTY-NOTICES.txt
          docker exec areaway areaway doctor
          docker exec areaway areaway area create Acme --admin ada@example.com
          token=$(docker exec areaway areaway token --user ada@example.com)
          curl --fail --silent --show-error --header "Authorization: Bearer $token" \
            --json '{"method": "tools/call", "params": {"name": "area_list"}}' \
            http://localhost:3000/api/mcp | grep Acme
      - name: Stop it
        run: |
          docker stop areaway
          test "$(docker wait areaway)" = 0
      - if: failure()
        run: docker logs areaway

  advisories:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check advisories sources

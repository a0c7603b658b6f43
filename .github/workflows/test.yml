name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - uses: actions/cache@v4
        with:
          path: ~/.cache/pulumi-proxmox
          key: tools-${{ hashFiles('scripts/lib/paths.sh', 'scripts/guest-image', '.ci/run') }}
      - run: .ci/run

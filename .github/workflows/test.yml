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
          # The last one builds. The first becomes the plugin's runtime.
          java-version: |
            25
            17
          cache: maven
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache-dependency-path: sdk/generators/*/go.sum
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          # Not the guest image: it holds files that only root can read, which would fail the whole archive.
          path: |
            ~/.cache/pulumi-proxmox/pulumi-*
            ~/.cache/pulumi-proxmox/actionlint-*
            ~/.cache/pulumi-proxmox/generator-*
            ~/.cache/pulumi-proxmox/*-tools-*
          key: tools-${{ hashFiles('scripts/lib/paths.sh', 'scripts/lib/pulumi-tools.sh', '.ci/run', 'sdk/generators/**', 'sdk/tools/*') }}
      - run: .ci/run

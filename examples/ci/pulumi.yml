# Copy this to .github/workflows/ in the repository of your Pulumi program. docs/ci.md lists what it needs.
name: Proxmox
on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 5 * * *"
permissions:
  contents: read
# Runs that could change the stack wait for each other. Previews need not.
concurrency: ${{ github.event_name == 'pull_request' && github.ref || 'proxmox' }}
jobs:
  pulumi:
    # The runner must reach your cluster, so it must never run a fork's code.
    if: github.event_name != 'pull_request' || github.event.pull_request.head.repo.full_name == github.repository
    runs-on: self-hosted
    env:
      PROXMOX_VE_ENDPOINT: ${{ vars.PROXMOX_VE_ENDPOINT }}
      PROXMOX_VE_TLS_FINGERPRINT: ${{ vars.PROXMOX_VE_TLS_FINGERPRINT }}
      PROXMOX_VE_API_TOKEN: ${{ secrets.PROXMOX_VE_API_TOKEN }}
      PULUMI_BACKEND_URL: ${{ vars.PULUMI_BACKEND_URL }}
      PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
      STACK: ${{ vars.PULUMI_STACK }}
    steps:
      - uses: actions/checkout@v4
      # With no command, this only installs the CLI.
      - uses: pulumi/actions@v6
      - name: Install the plugin
        env:
          PLUGIN_URL: ${{ vars.PROXMOX_PLUGIN_URL }}
          PLUGIN_VERSION: ${{ vars.PROXMOX_PLUGIN_VERSION }}
        run: |
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/plugin.tar.gz" "$PLUGIN_URL"
          pulumi plugin install resource proxmox "$PLUGIN_VERSION" --file "$RUNNER_TEMP/plugin.tar.gz"
      - name: Preview
        if: github.event_name == 'pull_request'
        run: pulumi preview --stack "$STACK" --refresh --diff
      - name: Up
        if: github.event_name == 'push'
        run: pulumi up --stack "$STACK" --refresh --yes
      - name: Check for drift
        if: github.event_name == 'schedule'
        run: pulumi preview --stack "$STACK" --refresh --diff --expect-no-changes

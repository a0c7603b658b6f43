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
# Runs that could change the stack wait for each other. Rehearsals need not.
concurrency: ${{ github.event_name == 'pull_request' && github.ref || 'proxmox' }}
env:
  PLUGIN_URL: ${{ vars.PROXMOX_PLUGIN_URL }}
  PLUGIN_VERSION: ${{ vars.PROXMOX_PLUGIN_VERSION }}
jobs:
  # A pull request runs on a simulated copy of the cluster, so it needs no secret and no way into your network.
  rehearse:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    env:
      PROXMOX_VE_ENVIRONMENT_ONLY: "true"
      PULUMI_CONFIG_PASSPHRASE: rehearsal
    steps:
      - uses: actions/checkout@v4
        with:
          path: head
      - uses: actions/checkout@v4
        with:
          path: base
          ref: ${{ github.event.pull_request.base.sha }}
      # With no command, this only installs the CLI.
      - uses: pulumi/actions@v6
      - name: Install the plugin
        run: |
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/plugin.tar.gz" "$PLUGIN_URL"
          pulumi plugin install resource proxmox "$PLUGIN_VERSION" --file "$RUNNER_TEMP/plugin.tar.gz"
      - name: Install the simulator
        env:
          SIMULATOR_URL: ${{ vars.PROXMOX_SIMULATOR_URL }}
        run: |
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/simulator.tar.gz" "$SIMULATOR_URL"
          mkdir "$RUNNER_TEMP/simulator"
          tar -xzf "$RUNNER_TEMP/simulator.tar.gz" -C "$RUNNER_TEMP/simulator"
      - name: Start a copy of the cluster
        # The simulator prints one line when it is ready, and serves until the job ends.
        run: |
          read -r cluster < <(exec "$RUNNER_TEMP/simulator/proxmox-simulator" --cluster head/cluster.yaml)
          {
            jq --raw-output '"PROXMOX_VE_ENDPOINT=\(.endpoint)",
              "PROXMOX_VE_API_TOKEN=\(.apiToken)",
              "PROXMOX_VE_TLS_FINGERPRINT=\(.tlsFingerprint)"' <<<"$cluster"
            echo "PULUMI_BACKEND_URL=file://$RUNNER_TEMP"
          } >>"$GITHUB_ENV"
      - name: Deploy the base branch
        working-directory: base
        # A pull request that repairs the base branch must be able to pass.
        continue-on-error: true
        run: |
          pulumi stack select --create rehearsal
          pulumi up --yes --skip-preview
      - name: Deploy the pull request
        working-directory: head
        run: |
          pulumi stack select --create rehearsal
          pulumi up --yes --diff
          pulumi preview --refresh --expect-no-changes

  pulumi:
    if: github.event_name != 'pull_request'
    # The runner must reach your cluster.
    runs-on: self-hosted
    # Keep the secrets in this environment, and let only main use it.
    environment: production
    env:
      PROXMOX_VE_ENDPOINT: ${{ vars.PROXMOX_VE_ENDPOINT }}
      PROXMOX_VE_TLS_FINGERPRINT: ${{ vars.PROXMOX_VE_TLS_FINGERPRINT }}
      PROXMOX_VE_API_TOKEN: ${{ secrets.PROXMOX_VE_API_TOKEN }}
      PULUMI_BACKEND_URL: ${{ vars.PULUMI_BACKEND_URL }}
      PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
      STACK: ${{ vars.PULUMI_STACK }}
    steps:
      - uses: actions/checkout@v4
      - uses: pulumi/actions@v6
      - name: Install the plugin
        run: |
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/plugin.tar.gz" "$PLUGIN_URL"
          pulumi plugin install resource proxmox "$PLUGIN_VERSION" --file "$RUNNER_TEMP/plugin.tar.gz"
      - name: Up
        if: github.event_name == 'push'
        run: pulumi up --stack "$STACK" --refresh --yes
      - name: Check for drift
        if: github.event_name == 'schedule'
        run: pulumi preview --stack "$STACK" --refresh --diff --expect-no-changes

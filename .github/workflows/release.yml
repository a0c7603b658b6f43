name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
env:
  # As in scripts/lib/paths.sh, so that the released SDKs come from the generators that were tested.
  PULUMI_VERSION: 3.277.0
defaults:
  run:
    shell: bash
jobs:
  package:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names the version
        run: grep -Fx -- "-Drevision=${GITHUB_REF_NAME#v}" .mvn/maven.config
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The last one builds. The first becomes the plugin's runtime.
          java-version: |
            25
            17
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: pulumi/actions@v6
        with:
          pulumi-version: ${{ env.PULUMI_VERSION }}
      - name: Name the publisher and the packages
        env:
          NPM_NAME: ${{ vars.NPM_NAME }}
          PYTHON_NAME: ${{ vars.PYTHON_NAME }}
        run: |
          repository=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY
          {
            echo "-Dpackage.publisher=$GITHUB_REPOSITORY_OWNER"
            echo "-Dpackage.repository=$repository"
            echo "-Dpackage.downloadUrl=$repository/releases/download/$GITHUB_REF_NAME"
            if [ -n "$NPM_NAME" ]; then echo "-Dpackage.npmName=$NPM_NAME"; fi
            if [ -n "$PYTHON_NAME" ]; then echo "-Dpackage.pythonName=$PYTHON_NAME"; fi
          } >>.mvn/maven.config
      - name: Put them in the schema and the SDKs
        run: scripts/generate && git diff >names.patch
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: dist-common
          path: dist/
      - uses: actions/upload-artifact@v4
        with:
          name: names
          path: names.patch
  other-platforms:
    needs: package
    strategy:
      matrix:
        runner: [ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The last one builds. The first becomes the plugin's runtime.
          java-version: |
            25
            17
      - uses: pulumi/actions@v6
        with:
          pulumi-version: ${{ env.PULUMI_VERSION }}
      - uses: actions/download-artifact@v4
        with:
          name: names
      - run: git apply names.patch && scripts/package --platform
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.runner }}
          path: dist/
  publish:
    needs: other-platforms
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          rm SHA256SUMS
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes -- *

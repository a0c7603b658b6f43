name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  package:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names the version
        run: grep -Fx -- "-Drevision=${GITHUB_REF_NAME#v}" .mvn/maven.config
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: pulumi/actions@v6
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
        if: matrix.runner == 'ubuntu-24.04'
        run: scripts/generate
      - run: scripts/package
      - name: Keep only this platform's archive
        if: matrix.runner != 'ubuntu-24.04'
        run: find dist -type f ! -name '*-amd64.tar.gz' ! -name '*-arm64.tar.gz' -delete
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/
  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          rm SHA256SUMS
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes -- *

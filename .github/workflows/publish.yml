# Publishes the web build on every push to main, and desktop binaries for every version tag.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  site:
    if: github.ref_type == 'branch'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    concurrency: pages
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v4

  binary:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, platform: linux-x86_64, file: legwork }
          - { os: macos-latest, platform: macos-arm64, file: legwork }
          - { os: windows-latest, platform: windows-x86_64, file: legwork.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - run: cargo build --release --locked
      - run: |
          cp target/release/${{ matrix.file }} .
          tar -czf legwork-${{ matrix.platform }}.tar.gz ${{ matrix.file }} LICENSE README.md
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: legwork-*.tar.gz

  release:
    needs: binary
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes legwork-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}

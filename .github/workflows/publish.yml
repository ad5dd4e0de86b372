# Tests every change on three systems. If all pass, it publishes the site from main, and the programs for a version tag.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUST: 1.95.0
  CARGO_INCREMENTAL: 0

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 21
      - run: rustup default "$RUST"
      - run: cargo test --locked --no-fail-fast
      - run: "cargo test --locked --test suite -- --ignored check::python:: check::java::"

  # These two scripts are used on Debian 12, so they get it here too.
  platforms:
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup default "$RUST" && rustup component add clippy
      - run: .ci/platforms

  browsers:
    runs-on: ubuntu-latest
    container:
      image: rust:1-bookworm
      options: --init --shm-size 2g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup default "$RUST"
      - run: web/build
      - run: web/test chromium firefox webkit
      - run: .ci/licences wasm32-unknown-unknown >dist/THIRD-PARTY-LICENSES.txt
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  site:
    if: github.ref == 'refs/heads/main'
    needs: [test, platforms, browsers]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    concurrency: pages
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  program:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        include:
          - os: ubuntu-latest
            archive: legwork-linux-x86_64.tar.gz
            targets: x86_64-unknown-linux-gnu
          - os: macos-latest
            archive: legwork-macos.tar.gz
            targets: aarch64-apple-darwin x86_64-apple-darwin
          - os: windows-latest
            archive: legwork-windows-x86_64.zip
            targets: x86_64-pc-windows-msvc
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v7
      - run: rustup default "$RUST" && rustup target add ${{ matrix.targets }} && mkdir legwork

      - name: Build on Ubuntu 22.04, so that the program needs no newer C library
        if: runner.os == 'Linux'
        run: |
          docker run --rm --user "$(id -u)" --volume "$(rustc --print sysroot):/rust" --volume "$PWD:/src" --workdir /src \
            --env CARGO_HOME=/tmp/cargo --env RUSTC=/rust/bin/rustc buildpack-deps:22.04 \
            /rust/bin/cargo build --locked --profile dist
          cp target/dist/legwork legwork/
      - name: Build one program for both kinds of Mac
        if: runner.os == 'macOS'
        run: |
          for target in ${{ matrix.targets }}; do cargo build --locked --profile dist --target "$target"; done
          lipo -create target/*-apple-darwin/dist/legwork -output legwork/legwork
          codesign --force --sign - legwork/legwork
      - name: Build with the C runtime linked in, so that nothing else has to be installed
        if: runner.os == 'Windows'
        run: |
          RUSTFLAGS="-C target-feature=+crt-static" cargo build --locked --profile dist --target ${{ matrix.targets }}
          cp target/${{ matrix.targets }}/dist/legwork.exe legwork/

      - name: Compare its results with those of a debug build
        run: "cargo test --locked --no-default-features --test suite -- --ignored builds::"
        env:
          LEGWORK_RELEASE: ${{ github.workspace }}/legwork/legwork
      - name: Pack it with the manual and the licences
        run: |
          cp -R LICENSE README.md docs legwork/
          ${{ runner.os == 'Windows' && 'py' || 'python3' }} .ci/licences ${{ matrix.targets }} >legwork/THIRD-PARTY-LICENSES.txt
          ${{ runner.os == 'Windows' && '7z a' || 'tar -czf' }} ${{ matrix.archive }} legwork
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.archive }}
          path: ${{ matrix.archive }}

  release:
    needs: [test, platforms, browsers, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: legwork-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes legwork-*
        env:
          GH_TOKEN: ${{ github.token }}

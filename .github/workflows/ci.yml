name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  # Advisories are published without any commit here.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  linux:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      # Some tests make namespaces of their own.
      options: --cap-add SYS_ADMIN --cap-add NET_ADMIN --security-opt apparmor=unconfined
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  others:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      CARGO_INCREMENTAL: 0
      CARGO_PROFILE_DEV_DEBUG: 0
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: .ci/portable-tests.sh
      - run: cargo build --locked --workspace --exclude minefield-tiles --bin parlor --bin parlor-host --bin parlor-dev
      - name: Make, build and check a game
        run: |
          target/debug/parlor-dev new "$RUNNER_TEMP/my-game"
          target/debug/parlor-dev check "$RUNNER_TEMP/my-game"

  advisories:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: ./x audit

  # Debian 12 is the oldest system that the release is for. It makes the zip for Windows too.
  pack-linux-and-windows:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ./x dist --windows
      - uses: actions/upload-artifact@v4
        with:
          name: linux-and-windows
          path: target/dist/*
          if-no-files-found: error

  pack-macos:
    if: github.ref_type == 'tag'
    runs-on: macos-latest
    timeout-minutes: 90
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: brew install coreutils gnu-tar
      - run: PATH=$(brew --prefix coreutils)/libexec/gnubin:$(brew --prefix gnu-tar)/libexec/gnubin:$PATH ./x dist
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/dist/*
          if-no-files-found: error

  release:
    needs: [linux, others, advisories, pack-linux-and-windows, pack-macos]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum parlor* >SHA256SUMS
      - name: Attach the archives to a draft of the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Parlor ${GITHUB_REF_NAME#v}" --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" --clobber parlor* SHA256SUMS

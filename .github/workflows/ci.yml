# Tests and builds everything. A tag such as v0.1.0 also makes a release of what was built.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  CARGO_TERM_COLOR: always

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings

  desktop:
    name: desktop (${{ matrix.name }})
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux on offer, so that the program runs with an older glibc too.
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: macos-arm64, runner: macos-latest }
          - { name: windows-x86_64, runner: windows-latest }
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --workspace --locked
      - run: cargo build --release --locked --package breadcade
      - name: Pack the program
        env:
          NAME: breadcade-${{ matrix.name }}
        run: |
          mkdir dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$NAME.zip" ./target/release/breadcade.exe LICENSE README.md
          else
            tar -czf "dist/$NAME.tar.gz" LICENSE README.md -C target/release breadcade
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: desktop-${{ matrix.name }}
          path: dist/
          if-no-files-found: error

  firmware:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: sudo apt-get update && sudo apt-get install -y gcc-avr avr-libc
      - run: rustup update stable && rustup target add thumbv6m-none-eabi riscv32imc-unknown-none-elf
      - name: Install the Uno's nightly Rust
        working-directory: firmware/mastermind-uno
        run: rustup toolchain install && rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask firmware --lint
      - run: cargo xtask firmware
      - name: Check the types of the Uno's emulator
        working-directory: crates/emulators/uno
        run: npm ci && npm run check
      - name: Test the images on the emulators
        run: cargo test --package xtask --locked -- --ignored
      - name: Run the protocol's conformance tests on the STM32 image
        env:
          BREADCADE_BOARD: ${{ github.workspace }}/target/debug/xtask emulate match3-stm32f0 --stdio
        run: cargo test --package breadcade --no-default-features --locked --test conformance
      - uses: actions/upload-artifact@v4
        with:
          name: firmware
          path: target/firmware/
          if-no-files-found: error

  # Apart from the others, since it alone needs Espressif's Rust.
  wroom:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - uses: esp-rs/xtensa-toolchain@v1.6
        with:
          buildtargets: esp32
          default: false
          override: false
          ldproxy: false
        env:
          GITHUB_TOKEN: ${{ github.token }}
      - run: cargo xtask firmware decoder-esp32 --lint
      - run: cargo xtask firmware decoder-esp32
      - uses: actions/upload-artifact@v4
        with:
          name: wroom
          path: target/firmware/
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown thumbv6m-none-eabi
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask web --lint
      - run: cargo xtask web --test
      - name: Pack the page
        run: mkdir dist && tar -czf dist/breadcade-web.tar.gz -C target web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist/
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [lint, desktop, firmware, wroom, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Publish
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*

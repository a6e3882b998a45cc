# A tag such as v1.2.3 makes a draft release: the program for each system, and the page.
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
  program:
    strategy:
      matrix:
        include:
          # An older system's C library lets the program run on more of them.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add --toolchain stable ${{ matrix.target }}
      - run: RUSTUP_TOOLCHAIN=stable scripts/archive ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/archives/*.tar.gz

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: scripts/build && tar -czf natmal-page.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: natmal-page.tar.gz

  release:
    needs: [program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- *.tar.gz >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" -- *.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

name: Release

on:
  push:
    tags: ["v*"]
  # Builds the archives, and releases nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    uses: ./.github/workflows/check.yml

  archive:
    strategy:
      matrix:
        # The shared libraries need the glibc that they were built on, or a later one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add llvm-tools
      - run: cargo xtask archive
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/archive/*.tar.gz
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [check, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum -- *.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag ./*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

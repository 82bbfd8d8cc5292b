name: Check

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Install glslc, SPIRV-Tools, lavapipe and Neovim
        run: |
          sudo apt-get update
          sudo apt-get install --yes libvulkan1 mesa-vulkan-drivers valgrind
          micromamba create -y -p "$RUNNER_TEMP/reference" -c conda-forge \
            glslang=16.6.0 shaderc=2026.3 spirv-tools=2026.4 nvim
          echo "$RUNNER_TEMP/reference/bin" >> "$GITHUB_PATH"
      - run: .ci/check
      - run: .ci/wasm

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: .ci/test

  oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$(.ci/oldest-rust)" --profile minimal
      - run: cargo "+$(.ci/oldest-rust)" test --locked --workspace

  api-and-dependencies:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/release --advisories

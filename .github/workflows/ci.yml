name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20, cache: npm }
      # The tests use it to install code-server.
      - uses: mamba-org/setup-micromamba@v2
        with: { micromamba-binary-path: /home/runner/.local/bin/micromamba, init-shell: none }
      - run: npm test -- --long
      - uses: actions/upload-artifact@v4
        if: failure()
        with: { name: screenshots, path: out/screenshots }
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with: { name: scenewright.vsix, path: scenewright.vsix }

  # Without code-server, the host stage runs in desktop VS Code. The end-to-end stage needs code-server.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20, cache: npm }
      - run: npm test -- unit cli host --long

name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            chromium: google-chrome
          - os: macos-latest
            chromium: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: macos-15-intel
            chromium: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: windows-latest
            chromium: C:\Program Files\Google\Chrome\Application\chrome.exe
    env:
      CHROMIUM: ${{ matrix.chromium }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python dev lint
        if: runner.os == 'Linux'
      - run: python dev test --durations=15

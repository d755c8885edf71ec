name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: Linux, os: ubuntu-latest, run: ".ci/run && .ci/try-package"}
          - {name: Testcontainers, os: ubuntu-latest, run: "./mvnw -B -ntp -Dquick -Dtest.postgres=container verify"}
          - {name: macOS, os: macos-latest, run: "./mvnw -B -ntp verify && ./dvdw demo && ./dvdw audit"}
          - {name: Windows, os: windows-latest, run: "./mvnw.cmd -B -ntp verify && ./dvdw.cmd demo && ./dvdw.cmd audit"}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25, cache: maven}
      - run: ${{ matrix.run }}
        shell: bash

name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    name: JDK ${{ matrix.jdk }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        jdk: [17, 25]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.jdk }}
          cache: maven
      - run: scripts/test
      - name: Keep the reports and logs
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports-jdk-${{ matrix.jdk }}
          path: |
            **/target/surefire-reports/
            system-tests/target/logs/

name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  faults:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 300
    strategy:
      fail-fast: false
      matrix:
        # Each run draws new seeds, and prints them. A runner is shared, so no time is held against a bound.
        include:
          - {name: Simulation, run: scripts/faults --simulate 1000}
          - {name: Schedules, run: scripts/faults --untimed --schedules 5}
          - {name: Clocks far apart, run: scripts/faults --untimed --schedules 3 --skew 20}
          - {name: Upgrades, run: scripts/faults --untimed --schedules 2 --upgrade-from fda6d46}
          - {name: Disks and logs, run: scripts/faults catch-up damage news}
          - {name: Redis 6.2 and Valkey, run: scripts/check-redis}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Allow the harness its own network
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ${{ matrix.run }}
      - name: Keep the reports and logs
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: faults-${{ strategy.job-index }}
          path: |
            **/target/surefire-reports/
            system-tests/target/logs/

# Copy to .github/workflows/ in your app's repository, beside its swarm.yaml. Set the variables SWARM_SOURCE (where pip
# finds swarm: a git URL or a wheel) and STAGING_URL, and the secrets that swarm.yaml names.
name: Audit staging
on:
  schedule: [{cron: "0 2 * * *"}]
  workflow_dispatch:
concurrency: swarm
# upload-sarif needs `actions: read` in a private repository.
permissions: {actions: read, contents: read, issues: write, security-events: write}
jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      SWARM_SOURCE: ${{ vars.SWARM_SOURCE }}
      STAGING_URL: ${{ vars.STAGING_URL }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.11"}
      - run: pip install "$SWARM_SOURCE" && swarm doctor --install
      # The store tells known findings from new ones.
      - uses: actions/cache/restore@v4
        with: {path: .swarm/swarm.db, key: "swarm-${{ github.run_id }}", restore-keys: swarm-}
      - run: swarm run "$STAGING_URL" --out audit --build "$GITHUB_SHA" --max-seconds 900 --fail-on major --only-new
        env:
          ANN_PASSWORD: ${{ secrets.ANN_PASSWORD }}
          TRACKER_TOKEN: ${{ github.token }}
      - if: always()
        uses: actions/cache/save@v4
        with: {path: .swarm/swarm.db, key: "swarm-${{ github.run_id }}"}
      - if: always()
        uses: actions/upload-artifact@v4
        with: {name: audit, path: audit}
      - if: always() && hashFiles('audit/findings.sarif') != ''
        uses: github/codeql-action/upload-sarif@v4
        with: {sarif_file: audit/findings.sarif}

name: Nightly

on:
  schedule:
    - cron: "17 4 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

jobs:
  smoke:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    outputs:
      code: ${{ steps.smoke.outputs.code }}
      versions: ${{ steps.smoke.outputs.versions }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - id: smoke
        shell: bash
        run: |
          code=0
          npm run --silent smoke 2>&1 | tee "$RUNNER_TEMP/smoke.log" || code=$?
          echo "code=$code" >> "$GITHUB_OUTPUT"
          echo "versions=$(sed -n 's/^Testing with //p' "$RUNNER_TEMP/smoke.log" | paste -sd ,)" >> "$GITHUB_OUTPUT"
          exit "$code"

  # Each night has a seed of its own, from its run's number. A seeded test also uses the seeds that follow its own.
  soak:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      PI_TEST_SEED: ${{ github.run_number }}000
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm run --silent soak -- --kills 500 --seed "$PI_TEST_SEED"
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: faulty-sessions
          path: /tmp/pi-home-*/.pi/agent/sessions
          include-hidden-files: true
      - if: ${{ !cancelled() }}
        run: npm run test:slow -- kernel/properties worktrees/property message-order/histories

  oldest-pi:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      KIT_PI: pi-floor
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
      # Ubuntu forbids the user namespaces that the sandbox's tests need.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  cluster:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    container:
      image: node:24-bookworm
      # The test makes namespaces of its own.
      options: --privileged
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: apt-get update && apt-get install --yes bubblewrap
      - run: npm run --silent test:cluster

  # A job of its own, so that the unpinned packages never run beside a token that can write.
  report:
    needs: smoke
    # Without versions the run failed before any test, which is no drift.
    if: failure() && needs.smoke.outputs.code == '1' && needs.smoke.outputs.versions != ''
    runs-on: ubuntu-24.04
    permissions:
      issues: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TITLE: The newest Pi or extensions fail the smoke test
      VERSIONS: ${{ needs.smoke.outputs.versions }}
    steps:
      - run: |
          body="Last failed with ${VERSIONS//,/, }: $GITHUB_SERVER_URL/$GH_REPO/actions/runs/$GITHUB_RUN_ID

          To reproduce it, run \`npm run smoke\`. docs/pi-gaps.md lists what we rely on."
          gh label create drift --force --description "A new release broke something that we rely on"
          number=$(gh issue list --label drift --state open --json number --jq '.[0].number // empty')
          if [ -n "$number" ]; then
            gh issue edit "$number" --body "$body"
          else
            gh issue create --label drift --title "$TITLE" --body "$body"
          fi

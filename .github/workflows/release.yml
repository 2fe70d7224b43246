name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write # tags and the version branch
      pull-requests: write # the version pull request
      id-token: write # npm's trusted publishing
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm run pnpm -- install --frozen-lockfile
      - uses: changesets/action@v2
        with:
          version-script: npm run changeset -- version
          publish-script: npm run changeset -- publish

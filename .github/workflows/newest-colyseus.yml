# The package accepts any Colyseus in a caret range, and leans on its internals. This warns of a release that breaks them.
name: Newest Colyseus

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        # The newest that users get from our ranges, and the newest of all.
        versions: [in-range, latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Update Colyseus
        env:
          VERSIONS: ${{ matrix.versions }}
        run: |
          packages=(@colyseus/core @colyseus/schema @colyseus/sdk @colyseus/testing @colyseus/ws-transport)
          if [[ $VERSIONS == latest ]]; then
            npm install --no-save --force "${packages[@]/%/@latest}"
          else
            npm update "${packages[@]}"
          fi
          npm ls "${packages[@]}" || true
      - run: npm run typecheck
      - run: npm test

# Pushing a tag such as v1.2.0 publishes that version. It must be the version in module.json.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      - run: .ci/run
      # The manifest's addresses come from the repository and the tag that this runs in.
      - run: npm run package
      - run: gh release create "$GITHUB_REF_NAME" dist/module.zip dist/module.json --verify-tag --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

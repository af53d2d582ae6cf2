# Publishes the live book, and the manual inside it, on GitHub Pages.
# Before the first push, set Settings ▸ Pages ▸ Source to "GitHub Actions".
# This file passes actionlint, but it has not been run on GitHub.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency:
  group: pages
  cancel-in-progress: false

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build the site, with links to the live lessons on Binder
        run: |
          binder="https://mybinder.org/v2/gh/$GITHUB_REPOSITORY/HEAD?labpath=lessons%2F"
          make site ARGS="--lessons-at '$binder'"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

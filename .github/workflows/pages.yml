# Publishes the site that needs no server. docs/site.md says how to turn it on.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint requirements.lock ".[site]"
      - run: tentacles-nb site _site ${ONLY:+--only "$ONLY"} ${MINE:+--notebooks "$MINE"}
        env:
          ONLY: ${{ vars.SITE_ONLY }}
          MINE: ${{ vars.SITE_NOTEBOOKS }}
      - uses: actions/upload-pages-artifact@v5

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
        uses: actions/deploy-pages@v5

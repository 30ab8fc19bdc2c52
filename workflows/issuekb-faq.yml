# Publishes the FAQ as this repository's GitHub Pages site, in place of any that it has.
# First set Settings > Pages > Source to "GitHub Actions".
name: issuekb FAQ

on:
  schedule:
    - cron: "23 5 * * *" # after the night's refresh
  workflow_dispatch:

permissions: {}

concurrency:
  group: issuekb-faq

jobs:
  build:
    name: Build
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read # the config
    steps:
      - uses: actions/checkout@v7 # for the config file
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: YOUR_ORG/issuekb@v0.1.0
        with:
          mode: faq
          faq-folder: _site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  # A job of its own, so that the job which reads issue text cannot publish.
  deploy:
    name: Deploy
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write # the site
      id-token: write # proves to Pages where the site came from
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

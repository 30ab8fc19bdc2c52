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
      - name: Check out the config file
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          sparse-checkout: .github
          persist-credentials: false
      - uses: YOUR_ORG/issuekb@COMMIT
        with:
          mode: faq
          faq-folder: _site
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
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
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0

name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      server:
        description: The address of a `dodgeball serve`, in place of the variable DODGEBALL_SERVER
        required: false

permissions:
  contents: read
  pages: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v5
      - name: Build the site
        env:
          SITE: ${{ steps.pages.outputs.base_url }}/
          SERVER: ${{ inputs.server || vars.DODGEBALL_SERVER }}
          PEERS: ${{ vars.DODGEBALL_PEERS }}
          RELAYS: ${{ vars.DODGEBALL_RELAYS }}
          STUN: ${{ vars.DODGEBALL_STUN }}
          TURN: ${{ secrets.DODGEBALL_TURN || vars.DODGEBALL_TURN }}
        run: ./build.sh build --site "$SITE" --server "$SERVER" --peers "$PEERS" --relays "$RELAYS" --stun "$STUN" --turn "$TURN"
      - name: Play it in the runner's Chrome
        env:
          DODGEBALL_CHROMIUM: google-chrome
        run: |
          .venv/bin/pip install --editable ".[test]"
          .venv/bin/pytest tests/web/test_page.py -k built_site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/web

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

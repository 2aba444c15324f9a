# A GitHub Actions workflow for a repository that is one plugin. Copy it to .github/workflows/.
# Set the repository's variable SKYWRIGHT_REPOSITORY to the git address that you install Skywright
# from, and SKYWRIGHT_REVISION to a commit or a tag there.
name: Plugin

on: [push, pull_request]

permissions:
  contents: read

env:
  GAME_VERSION: v0.11.2
  SKYWRIGHT_GAME: ${{ github.workspace }}/../endless-sky

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4

      - name: Get the game's data, images and sounds
        run: git clone --depth 1 --branch "$GAME_VERSION" https://github.com/endless-sky/endless-sky "$SKYWRIGHT_GAME"

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/skywright
          key: skywright-${{ runner.os }}-${{ vars.SKYWRIGHT_REVISION }}

      - name: Build Skywright
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          REPOSITORY: ${{ vars.SKYWRIGHT_REPOSITORY }}
          REVISION: ${{ vars.SKYWRIGHT_REVISION }}
        run: cargo install --locked --git "$REPOSITORY" --rev "$REVISION" skywright

      - name: Check
        run: skywright check . --strict --format github

      # `test` fails if there is no script to run.
      - name: Test
        run: |
          scripts=$(skywright test . --list)
          if [ -n "$scripts" ]; then skywright test .; fi

      - name: Pack
        run: skywright pack . -o "dist/${GITHUB_REPOSITORY#*/}.zip"

      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/*.zip

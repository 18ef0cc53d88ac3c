# Copy to .github/workflows/akin.yml. Set the repository variables AKIN_URL and AKIN_REF to a git
# address of akin and the tag or branch to build.
name: akin
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  clones:
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # A pull request is checked out as a merge, whose first parent is its base.
          persist-credentials: false
      - name: Build akin
        env:
          AKIN_URL: ${{ vars.AKIN_URL }}
          AKIN_REF: ${{ vars.AKIN_REF }}
        run: |
          git clone --depth 1 --branch "$AKIN_REF" "$AKIN_URL" "$RUNNER_TEMP/akin"
          make -C "$RUNNER_TEMP/akin" setup all
          echo "$RUNNER_TEMP/akin/build" >>"$GITHUB_PATH"
      - name: Find all clones
        run: akin clones . --fail-on none -o "$RUNNER_TEMP/akin.sarif"
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: ${{ runner.temp }}/akin.sarif
          category: akin
      - name: Refuse new clones
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: akin clones . --since HEAD^ --fail-on new --format markdown >>"$GITHUB_STEP_SUMMARY"

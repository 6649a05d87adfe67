name: Benchmark gate

on:
  pull_request:
    paths: ["impl/**", "benchmarks/**", "toolkit/**", "pom.xml", ".github/workflows/benchmark-gate.yml"]

permissions:
  contents: read

concurrency:
  group: benchmark-gate-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      # This is the pull request merged into its base, so the first parent differs by the change alone.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Build the base
        run: |
          git clone --quiet . "$RUNNER_TEMP/base"
          cd "$RUNNER_TEMP/base"
          git checkout --quiet --detach 'HEAD^1'
          mvn -B -q -pl benchmarks -am package -DskipTests
      - name: Build the change
        run: mvn -B -q -pl benchmarks -am package -DskipTests
      - name: Let the two builds take turns
        run: |
          java -jar benchmarks/target/benchmarks.jar run --out "$RUNNER_TEMP/run" \
            --against "$RUNNER_TEMP/base/benchmarks/target/benchmarks.jar"
      - name: Write the verdict
        if: ${{ !cancelled() }}
        run: |
          mkdir -p "$RUNNER_TEMP/run"
          verdict=$RUNNER_TEMP/run/verdict.md
          # The step above has failed the job already, if it must fail.
          java -jar benchmarks/target/benchmarks.jar compare "$RUNNER_TEMP/run/against" "$RUNNER_TEMP/run" \
            --format markdown >"$verdict" || true
          [[ -s $verdict ]] || echo "### No verdict: the builds could not be compared" >"$verdict"
          cat "$verdict" >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: benchmark-gate
          path: ${{ runner.temp }}/run
          overwrite: true

  # The token that can write never meets the pull request's code. A fork's token cannot write at all.
  comment:
    needs: gate
    if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: benchmark-gate
      - name: Post the verdict, in place of the last one
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          MARK: <!-- benchmark-gate -->
        run: |
          issues=repos/$GITHUB_REPOSITORY/issues
          {
            echo "$MARK"
            cat verdict.md
            echo
            echo "[The run and its report]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID)"
          } >comment.md
          post() {
            local ids
            ids=$(gh api --paginate "$issues/$NUMBER/comments" \
              --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id') || return
            if [[ -n $ids ]]; then
              gh api --silent --method PATCH "$issues/comments/${ids%%$'\n'*}" --field body=@comment.md
            else
              gh api --silent "$issues/$NUMBER/comments" --field body=@comment.md
            fi
          }
          post || echo "::warning::The comment could not be posted. The verdict is in the summary of the job gate."

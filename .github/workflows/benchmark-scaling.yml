name: Benchmark scaling

on:
  workflow_dispatch:
    inputs:
      runner:
        description: The runner's label. It needs bash, Git and Maven, and on Linux fontconfig
        required: true
        default: ubuntu-24.04
      java:
        description: The JDK's version
        required: true
        default: "17"
      jvm-args:
        description: Flags for the measured JVMs, such as -XX:ActiveProcessorCount=8
        required: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  scaling:
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ inputs.java }}
          cache: maven
      - name: Build
        run: mvn -B -q -pl benchmarks -am package -DskipTests
      - name: Measure
        # Less than the job has, so that the finished forks are still saved.
        timeout-minutes: 75
        env:
          JVM_ARGS: ${{ inputs.jvm-args }}
        run: |
          java -jar benchmarks/target/benchmarks.jar run --preset scaling --out "$RUNNER_TEMP/run" \
            ${JVM_ARGS:+"--jvm-args=$JVM_ARGS"}
      - name: Pack the run, and report on it
        if: ${{ !cancelled() }}
        run: |
          out=$RUNNER_TEMP/scaling
          mkdir -p "$out"
          java -jar benchmarks/target/benchmarks.jar archive "$RUNNER_TEMP/run" --out "$out/run.zip"
          java -jar benchmarks/target/benchmarks.jar report "$out/run.zip" --out "$out"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: benchmark-scaling
          path: ${{ runner.temp }}/scaling
          overwrite: true

#!/usr/bin/env bash
# usage: tests/run.sh BUILD_FOLDER BATS_ARGUMENT...
# Runs the tests on one build. Sanitizers report to files, and any report fails the run: the worker's
# standard error is captured, and a test that expects a failure would not notice one more.
set -u
build=$(realpath "$1")
shift
export RUNCL_BUILD=$build RUNCL=$build/runcl SANITIZER_REPORTS=$build/reports
rm -rf "$SANITIZER_REPORTS"
mkdir "$SANITIZER_REPORTS"

bats "$@"
status=$?

for report in "$SANITIZER_REPORTS"/*; do
    grep -qsE 'ERROR|runtime error' "$report" || continue
    echo "not ok sanitizer report $report"
    sed 's/^/# /; 60q' "$report"
    status=1
done
exit "$status"

# shellcheck shell=bash
# run_ctest FLAG...: CTest, with a last line that counts the skipped tests apart from the passed
# ones, which its own does not. CI installs all that the tests need, so there a skip is a failure.
run_ctest() {
  local results status=0 passed failed skipped
  results=$(mktemp)
  ctest --output-junit "$results" "$@" | sed -u '/^[0-9]*% tests passed/d' || status=$?
  passed=$(grep -c '<testcase .* status="run"' "$results") || true
  failed=$(grep -c '<testcase .* status="fail"' "$results") || true
  skipped=$(($(grep -c '<testcase ' "$results") - passed - failed))
  rm "$results"
  echo "$passed passed, $failed failed, $skipped skipped"
  if [[ ${CI-} == true ]] && ((status == 0 && skipped > 0)); then status=1; fi
  return "$status"
}

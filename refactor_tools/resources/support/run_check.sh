#!/bin/sh
# run_check.sh CHECKER FOLDER BACKEND [SANITIZER]: answers FOLDER/request with FOLDER/result.
checker=$1 folder=$2 backend=$3 sanitizer=${4:-compute-sanitizer}
rm -rf "$folder/result" "$folder/counts" "$folder/screened"

# A stray access then ends the CUDA context, which the checker sees as a crash.
if [ "$backend" = gpu ] && [ -z "$FLUID2PHI_NO_SANITIZER" ]; then
  "$sanitizer" --tool memcheck --target-processes all --require-cuda-init no \
    --destroy-on-device-error context --report-api-errors no --show-backtrace no \
    "$checker" "$folder/request" "$folder/result" >"$folder/sanitizer" 2>&1
  # Its exit status is no guide, as the checker's children may crash. On a GPU
  # that it does not support, it says so and lets every case fail.
  if [ -f "$folder/result" ] && ! grep -q '^=* Error: .*not supported' "$folder/sanitizer"; then
    : >"$folder/screened"
    exit 0
  fi
fi
rm -rf "$folder/result" "$folder/counts"
exec "$checker" "$folder/request" "$folder/result"

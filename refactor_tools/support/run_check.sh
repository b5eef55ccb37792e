#!/bin/sh
# run_check.sh CHECKER FOLDER BACKEND [SANITIZER]: answers FOLDER/request with FOLDER/result.
checker=$1 folder=$2 backend=$3 sanitizer=${4:-compute-sanitizer}
rm -rf "$folder/result" "$folder/counts" "$folder/screened"

# A stray access then ends the CUDA context, which the checker sees as a crash.
if [ "$backend" = gpu ] && [ -z "$FLUID2PHI_NO_SANITIZER" ] &&
  "$sanitizer" --tool memcheck --target-processes all --require-cuda-init no \
    --destroy-on-device-error context --report-api-errors no \
    "$checker" "$folder/request" "$folder/result" >/dev/null 2>&1 &&
  [ -f "$folder/result" ]; then
  : >"$folder/screened"
  exit 0
fi
rm -rf "$folder/counts"
exec "$checker" "$folder/request" "$folder/result"

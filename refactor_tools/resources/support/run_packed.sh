#!/bin/sh
# Runs the checks that have no result yet, JOBS at a time. Then take this folder
# back, and judge the results with `fluid2phi verify DIR --unpack FOLDER`.
cd "$(dirname "$0")" || exit 2
if [ "$1" != --one ]; then
  printf '%s\0' checks/* | xargs -0 -n 1 -P "${JOBS:-1}" sh ./run --one || exit 1
  exit 0
fi

cd "$2" || exit 1
[ -f result ] && exit 0
# Some ways of copying drop the permission.
chmod +x ../../bin/fluid2phi-check
export LD_LIBRARY_PATH="../../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
if sh ../../bin/run_check.sh ../../bin/fluid2phi-check . "${2##*.}" >log 2>&1; then
  echo "ran $2"
else
  echo "could not run $2: $(cat log)"
  exit 1
fi

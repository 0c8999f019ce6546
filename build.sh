#!/bin/sh
# Usage: ./build.sh [serve [--port N] | test | test-pythons | bench]. On Windows: py -3 tools\bootstrap.py, with the same words.
cd "$(dirname "$0")" || exit
for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" tools/bootstrap.py "$@"
  fi
done
echo "build.sh: Python 3.11 or later is needed, and none is on the PATH. Get it from https://www.python.org/downloads/" >&2
exit 1

#!/usr/bin/env bash
# Formats, lints and type-checks the Python, with checkers that it installs into .deps.
set -euo pipefail
cd "$(dirname "$0")/.."

checkers=.deps/python
[ -x "$checkers/bin/mypy" ] || { python3 -m venv "$checkers" && "$checkers/bin/pip" install --quiet ruff==0.14.0 mypy==1.18.2 numpy==2.3.3; }
"$checkers/bin/ruff" format --no-cache --line-length 120 --check tools/*.py python
"$checkers/bin/ruff" check --no-cache --line-length 120 --select E,F,I,B,UP tools/*.py python
"$checkers/bin/mypy" --strict --ignore-missing-imports --cache-dir "$checkers/cache" tools/*.py python/meniscus python/examples

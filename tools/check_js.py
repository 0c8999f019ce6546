"""`python -m tools.check_js` checks the JavaScript with Prettier, ESLint and TypeScript's compiler."""

import argparse
import sys

from game.paths import ROOT
from game.site.node import node, node_modules
from game.site.typescript import declarations

TYPES = ROOT / "web" / "page" / "generated" / "types.d.ts"


def main(fix: bool) -> int:
    modules = node_modules(with_checkers=True)
    TYPES.parent.mkdir(exist_ok=True)
    TYPES.write_text(declarations(), encoding="utf-8")
    commands = [
        ["prettier/bin/prettier.cjs", "--write" if fix else "--check", "--log-level=warn", "**/*.{js,mjs,ts,mts}"],
        ["eslint/bin/eslint.js", "--fix" if fix else "--no-fix", "--max-warnings=0"],
        ["typescript/bin/tsc", "--project", "tsconfig.json"],
        ["typescript/bin/tsc", "--project", "web/tsconfig.service-worker.json"],
    ]
    failed = [script for script, *arguments in commands if node(modules / script, *arguments, cwd=ROOT).returncode]
    return 1 if failed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.check_js", description=__doc__)
    parser.add_argument("--fix", action="store_true", help="lay the files out, and mend what ESLint can")
    sys.exit(main(parser.parse_args().fix))

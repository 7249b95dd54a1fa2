"""usage: python3 tests/page BROWSER KIND [CHECK...]

Uses the page of --serve in chromium or firefox. It runs the functions of KIND.py whose names start with
check_, each in a folder of its own. Screenshots go to $SCREENSHOTS if that is set.
"""

import importlib
import os
import sys
from pathlib import Path

import browsers
from page import Page


def main(browser_name, kind, *chosen):
    checks = [check for name, check in vars(importlib.import_module(kind)).items()
              if name.startswith("check_") and (not chosen or name in chosen)]
    assert checks
    root = Path.cwd()
    with getattr(browsers, browser_name)(root / "downloads") as browser:
        for check in checks:
            print(check.__name__, flush=True)
            (root / check.__name__).mkdir()
            os.chdir(root / check.__name__)
            with Page(browser, root / "downloads") as page:
                check(page)


main(*sys.argv[1:])

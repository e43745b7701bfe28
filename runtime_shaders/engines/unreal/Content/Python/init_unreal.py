"""The editor runs this as it starts, after which `py wingbeat_import.py` needs no path."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2]))

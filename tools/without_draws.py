"""Runs a build's C++ tests on a device that cannot draw. A case that ends at that refusal is counted as left out."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

REFUSAL = "cannot draw with vectors that wide"


def run_cases(command: list[str], folder: str) -> dict[str, list[str]]:
    """Each case of a Catch2 program, with the text of its failures."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        subprocess.run([*command, "--reporter", "xml", "--out", report], cwd=folder, check=False)
        cases = ElementTree.parse(report).iter("TestCase")
    failures = ("Expression", "Exception", "Failure", "FatalErrorCondition")
    return {case.attrib["name"]: ["".join(part.itertext()) for part in case.iter() if part.tag in failures]
            for case in cases}


def main(build: str) -> int:
    listing = subprocess.check_output(["ctest", "--test-dir", build, "--label-regex", "cpp", "--show-only=json-v1"])
    passed = left_out = failed = 0
    for test in json.loads(listing)["tests"]:
        folder = next(entry["value"] for entry in test["properties"] if entry["name"] == "WORKING_DIRECTORY")
        for name, failures in run_cases(test["command"], folder).items():
            if not failures:
                passed += 1
            elif all(REFUSAL in failure for failure in failures):
                left_out += 1
            else:
                failed += 1
                print(f"{test['name']}: {name}:", *(" ".join(failure.split()) for failure in failures), sep="\n  ")
    print(f"{passed} cases passed, {failed} failed, and {left_out} stopped at their first draw")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

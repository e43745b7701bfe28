"""Runs a build's C++ tests on a device that cannot draw. A case that ends at that refusal is counted as left out."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

REFUSAL = "cannot draw with vectors that wide"
FAILURES = ("Expression", "Exception", "Failure", "FatalErrorCondition")


def failures_of(case: ElementTree.Element) -> list[str]:
    """Each failure's text, with the messages that Catch2 prints before it."""
    failures, text = [], ""
    for part in case.iter():
        if part.tag in ("Info", *FAILURES):
            text += "".join(part.itertext())
        if part.tag in FAILURES:
            failures.append(" ".join(text.split()))
            text = ""
    return failures


def run_cases(command: list[str], folder: str) -> dict[str, list[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        subprocess.run([*command, "--reporter", "xml", "--out", report], cwd=folder, check=False)
        return {case.attrib["name"]: failures_of(case) for case in ElementTree.parse(report).iter("TestCase")}


def main(build: str) -> int:
    listing = subprocess.check_output(
        ["ctest", "--test-dir", build, "--label-regex", "cpp", "--fixture-exclude-any", ".*", "--show-only=json-v1"])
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
                print(f"{test['name']}: {name}:", *failures, sep="\n  ")
    print(f"{passed} cases passed, {failed} failed, and {left_out} stopped at their first draw")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

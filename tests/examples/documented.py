"""Runs the commands of examples/README.md as a user would: in a copy of the examples, with Wingbeat installed."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import unittest
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urljoin, urlsplit

ROOT = Path(__file__).resolve().parents[2]
README = (ROOT / "examples/README.md").read_text(encoding="utf-8")
COMMANDS: list[str] = re.findall(r"^    (\S.*)", README, re.MULTILINE)
TEST_SCRIPT = (ROOT / "scripts/test").read_text(encoding="utf-8")


class Documented(unittest.TestCase):
    def __init__(self, build: Path, config: str, scratch: Path) -> None:
        super().__init__()
        self.build, self.config, self.scratch = build, config, scratch
        prefix = scratch / "installed"
        self.environment = {**os.environ, "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
                            "CMAKE_PREFIX_PATH": str(prefix), "npm_config_offline": "true",
                            "npm_config_audit": "false", "PYTHONUNBUFFERED": "1"}

    def setUp(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)
        shutil.copytree(ROOT / "examples", self.scratch / "examples", ignore=shutil.ignore_patterns("wingbeat"))
        for name in ("package.json", "package-lock.json"):
            shutil.copy(ROOT / name, self.scratch)
        self.shell(shlex.join(["cmake", "--install", str(self.build), "--config", self.config,
                               "--prefix", "installed"]))

    def runTest(self) -> None:
        self.check_that_every_example_has_a_command()
        for command in COMMANDS:
            print(command, flush=True)
            words = shlex.split(command, comments=True)
            # scripts/test has installed those packages and run those linters already.
            if words[:3] == ["sudo", "apt-get", "install"]:
                self.assertLessEqual(set(words[3:]), set(TEST_SCRIPT.split()))
            elif words[0] in ("flake8", "mypy"):
                self.assertIn(command, TEST_SCRIPT)
            elif "http.server" in words:
                self.check_the_served_page(words)
            else:
                self.shell(command)
                if "-o" in words:
                    self.assertTrue((self.scratch / words[words.index("-o") + 1]).exists(), command)
        self.check_the_renderers_picture()

    def shell(self, command: str) -> None:
        result = subprocess.run(command, shell=True, cwd=self.scratch, env=self.environment, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}")

    def check_that_every_example_has_a_command(self) -> None:
        for example in (ROOT / "examples").iterdir():
            if example.suffix == ".toml" or (example.is_dir() and example.name[0] not in "._"):
                self.assertRegex("\n".join(COMMANDS), rf"examples[/.]{re.escape(example.name)}")

    def check_the_served_page(self, words: list[str]) -> None:
        """The server has the page, its modules and its bake. tests/web/ checks what they draw."""
        address = re.search(r"http://127[^`]+", README)
        assert address
        page = urlsplit(address[0]).path
        any_port = "0"
        with subprocess.Popen([*words, any_port], cwd=self.scratch, env=self.environment, stdout=subprocess.PIPE,
                              text=True) as server:
            try:
                assert server.stdout
                [port] = re.findall(r"port (\d+)", server.stdout.readline())

                def get(link: str) -> str:
                    connection = HTTPConnection("127.0.0.1", int(port), timeout=60)
                    connection.request("GET", urljoin(page, link))
                    with connection.getresponse() as response:
                        self.assertEqual(response.status, 200, link)
                        return response.read().decode()

                imports = re.search(r'"importmap">(.*?)</script>', get(""), re.DOTALL)
                bake = re.search(r'loadBake\(.*\?\? "(.*?)"', get("main.js"))
                assert imports and bake
                for module in json.loads(imports[1])["imports"].values():
                    get(module)
                self.assertEqual(json.loads(get(bake[1] + "bake.json"))["engine"], "gltf")
            finally:
                server.terminate()

    def check_the_renderers_picture(self) -> None:
        [picture] = self.scratch.glob("*.pam")
        alphas = picture.read_bytes().split(b"ENDHDR\n", 1)[1][3::4]
        clear, solid = alphas.count(0), alphas.count(255)
        self.assertGreater(solid, 1000, "no body")
        self.assertGreater(len(alphas) - clear - solid, 1000, "no blur")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("config")
    parser.add_argument("scratch", type=Path, help="a folder to replace")
    arguments = parser.parse_args()
    test = Documented(arguments.build.resolve(), arguments.config, arguments.scratch.resolve())
    raise SystemExit(not unittest.TextTestRunner().run(test).wasSuccessful())


if __name__ == "__main__":
    main()

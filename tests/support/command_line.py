"""The `vulkar` command, run inside the test's own process."""

import json

from click.testing import CliRunner

from companion.cli import main


def vulkar(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def json_of(*arguments):
    result = vulkar(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)

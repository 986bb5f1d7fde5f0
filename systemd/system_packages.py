"""Keeps pip away from the Python packages that must be the system's. install.sh runs it in the new venv.

pins    print them as pip constraints
check   fail if the venv hides one of them
"""

import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# picamera2's compiled parts are built against apt's numpy, and PyPI's lgpio is empty on Python 3.13.
FROM_APT = ("picamera2", "numpy", "pillow", "gpiozero", "lgpio")


def needs(package: Distribution) -> list[str]:
    requirements = map(Requirement, package.requires or [])
    return [need.name for need in requirements if not need.marker or need.marker.evaluate({"extra": ""})]


def installed(*, in_venv: bool) -> dict[str, Distribution]:
    folders = [folder for folder in sys.path if Path(folder).is_relative_to(sys.prefix) == in_venv]
    found = [package for package in distributions(path=folders) if "Name" in package.metadata]
    # The first on the path wins.
    return {canonicalize_name(package.name): package for package in reversed(found)}


def protected() -> dict[str, str]:
    """The version of each package from apt, and of all that it needs."""
    system = installed(in_venv=False)
    versions: dict[str, str] = {}
    waiting = list(FROM_APT)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name in system and name not in versions:
            versions[name] = system[name].version
            waiting += needs(system[name])
    versions.pop("setuptools", None)  # before Python 3.12, every venv has its own
    return versions


if __name__ == "__main__":
    if sys.argv[1:] == ["pins"]:
        print("\n".join(f"{name}=={version}" for name, version in sorted(protected().items())))
    elif hidden := sorted(protected().keys() & installed(in_venv=True).keys()):
        sys.exit(f"pip has replaced the system's {', '.join(hidden)}")

import subprocess
import sys

LARGE = "av", "pillow_heif", "scipy"


def test_starting_a_game_loads_no_large_library_that_it_may_never_need():
    """One import at the top of a module once cost every game 50 MB."""
    code = f"import sys, companion.app.play; print(*(name for name in {LARGE} if name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.split() == []

"""The page's files, and the checks that every request passes."""

import json
import re
import socket
from collections.abc import Awaitable, Callable
from importlib.resources import files

from aiohttp import hdrs, web

from companion.text import LANGUAGES, Catalogue, english_by_key
from companion.ui.web.links import TYPED_LENGTH
from companion.ui.web.svg import icon_sheet

KINDS = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
POLICY = (
    "default-src 'self'; img-src 'self' data:; media-src blob:; connect-src ws://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Server": "vulkar",
}
# A spectator's key, typed without its "#", or with one that the browser has escaped.
MISTYPED_LINK = re.compile(rf"#?([a-z0-9]{{{TYPED_LENGTH}}})/?", re.IGNORECASE | re.ASCII)

Handler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]


def page_files() -> dict[str, str]:
    """Return the page's files by name. They are read once, so that no request leads to the disk.

    The icons and the page's own texts are written into the HTML. They then need no request of their own,
    and a page whose WebSocket fails can still say so.
    """
    served = (file for file in files(__package__).joinpath("page").iterdir() if _kind(file.name))
    texts = {file.name: file.read_text("utf-8") for file in served}
    site = {"localName": _local_name(), "words": {language: _words_in(language) for language in LANGUAGES}}
    html = texts["index.html"].replace("<!-- icons -->", icon_sheet())
    return texts | {"index.html": html.replace("<!-- site -->", json.dumps(site).replace("<", r"\u003c"))}


class Site:
    """Answers every request. `own_name` is the host that the owner gave, if it is not an address."""

    def __init__(self, own_name: str, open_socket: Handler) -> None:
        self._files = page_files()
        self._open_socket = open_socket
        self._names = {own_name.lower(), "localhost", socket.gethostname().lower(), _local_name()}

    async def __call__(self, request: web.BaseRequest) -> web.StreamResponse:
        host, name = request.headers.get(hdrs.HOST, ""), request.path.removeprefix("/") or "index.html"
        if not self._is_ours(host, request):
            return _answer(421)
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            return _answer(405)
        if name == "socket":
            is_our_page = request.headers.get(hdrs.ORIGIN) == f"http://{host}"
            return await self._open_socket(request) if is_our_page else _answer(403)
        if mistyped := MISTYPED_LINK.fullmatch(name):
            response = _answer(302)
            response.headers[hdrs.LOCATION] = f"/#{mistyped[1]}"
            return response
        if name not in self._files:
            return _answer(404)
        response = _answer(200, self._files[name], _kind(name))
        response.headers["Content-Security-Policy"] = POLICY.format(host=host)
        return response

    def _is_ours(self, host: str, request: web.BaseRequest) -> bool:
        """Check the Host header, since another site's name can be pointed here to pass its script as ours."""
        address, port = request.get_extra_info("sockname") or ("", 0)
        ends = (f":{port}", "") if port == 80 else (f":{port}",)
        return host.lower() in {name + end for name in (address, *self._names) for end in ends}


def _local_name() -> str:
    """Return the name that this machine announces on the home network."""
    return socket.gethostname().lower().partition(".")[0] + ".local"


def _words_in(language: str) -> dict[str, str]:
    catalogue = Catalogue(language)
    keys = (key for key in english_by_key() if key == "title" or key.startswith("page."))
    return {key.removeprefix("page."): catalogue(key) for key in keys}


def _kind(name: str) -> str | None:
    return KINDS.get(name.rpartition(".")[2])


def _answer(status: int, text: str | None = None, kind: str | None = None) -> web.Response:
    response = web.Response(status=status, text=text, content_type=kind, headers=HEADERS)
    response.force_close()  # a connection that is kept would count against its device
    return response

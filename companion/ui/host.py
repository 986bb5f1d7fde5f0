"""What a screen may ask of the application, which lies above it and so cannot be imported."""

from collections.abc import Callable, Iterator, Sequence, Set
from concurrent.futures import Future
from pathlib import Path
from typing import Protocol

from calibration.arrays import Picture
from companion.book.family import Book
from companion.book.titles import Honours
from companion.bots.advice import Adviser
from companion.diagnostics.doctor import Finding
from companion.diagnostics.faults import Faults
from companion.diagnostics.table_test.guide import TableTestGuide, TableTestPage
from companion.narration.narrator import Narrator
from companion.referee.commands import Reply, Seat, Source
from companion.referee.referee import Referee
from companion.rules.state import Variants
from companion.setup.board_editor.editor import Editor
from companion.setup.owner_files import OwnerFiles
from companion.setup.wizard.page import WizardPage
from companion.setup.wizard.wizard import Wizard
from companion.storage.games.game_file import Saved
from companion.storage.games.highlights_file import Highlights
from companion.ui.art.ground import Grounds
from companion.ui.web.invitation import Invitation, UnsurePhone
from companion.vision.sighting import Sighting
from hardware.buttons import Button


class CameraControls(Protocol):
    """The camera, its wizard and the table test: see `app.camera_supervisor`."""

    sighting: Sighting | None
    wizard_page: WizardPage | None
    table_test_page: TableTestPage | None

    @property
    def picture(self) -> Picture | None: ...

    @property
    def pawns(self) -> Sequence[str]: ...

    @property
    def spare_pawns(self) -> Sequence[str]: ...

    @property
    def can_calibrate(self) -> bool: ...

    @property
    def can_test_the_table(self) -> bool: ...

    def open_table_test(self) -> None: ...

    def close_table_test(self) -> None: ...

    def tell_table_test(self, request: Callable[[TableTestGuide], None]) -> None: ...

    def open_wizard(self) -> None: ...

    def close_wizard(self) -> None: ...

    def tell_wizard(self, request: Callable[[Wizard], None]) -> None: ...


class PhoneControls(Protocol):
    """The phones' server, their links and the hotspot: see `app.phones`."""

    @property
    def are_on(self) -> bool: ...

    @property
    def has_hotspot(self) -> bool | None: ...

    def switch(self, on: bool) -> None: ...

    def switch_hotspot(self, on: bool) -> None: ...

    def renew(self, seat: int | None) -> None: ...

    def claimed(self) -> frozenset[int]: ...

    def connected(self) -> frozenset[int]: ...

    def unsure(self) -> tuple[UnsurePhone, ...]: ...

    def take_question(self) -> bool: ...

    def free_seats(self) -> list[int]: ...

    def settle(self, phone: UnsurePhone, seat: int | None) -> None: ...

    def invitation(self) -> Invitation: ...


class FamilyBook(Protocol):
    """The family book: see `app.book_keeper`."""

    latest: Book

    def refresh(self) -> Future[None]: ...

    def open_game(self, number: int) -> Future[tuple[Saved, Highlights] | None]: ...

    def rename(self, player: Seat, name: str) -> Future[None]: ...

    def undo_renaming(self) -> Future[None]: ...


class PastGames(Protocol):
    """The saved games, and the best fireballs and honours of the one in view: see `app.games`."""

    @property
    def book(self) -> FamilyBook: ...

    @property
    def highlights(self) -> Highlights: ...

    @property
    def honours(self) -> Honours | None: ...

    def resume(self, number: int) -> None: ...

    def delete(self, number: int) -> None: ...


class Host(Protocol):
    """The running product: see `app.application`."""

    referee: Referee
    adviser: Adviser
    narrator: Narrator
    files: OwnerFiles
    faults: Faults
    ground: Grounds
    clock: Callable[[], float]
    power_off: Callable[[], None] | None

    @property
    def camera(self) -> CameraControls: ...

    @property
    def phones(self) -> PhoneControls: ...

    @property
    def games(self) -> PastGames: ...

    def beat(self) -> None: ...

    def press(self, source: Source, button: Button, down: bool) -> None: ...

    def take_spare_presses(self) -> Iterator[Button]: ...

    def light(self, steady: Set[int]) -> None: ...

    def new_game(self, seats: tuple[Seat, ...], *, variants: Variants) -> None: ...

    def ask_to_change(self, key: str, value: object) -> Future[Reply]: ...

    def editor(self) -> Editor: ...

    def findings(self, sound_plays: bool | None = None) -> list[Finding]: ...

    def write_report(self) -> Future[Path]: ...

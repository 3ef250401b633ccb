"""A site's public manuscripts as a source: what their pages say of them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from affinitas.sources.profile import Profile
from affinitas.sources.source import Catalogue
from affinitas.sources.wordpress.database import Snapshot
from affinitas.sources.wordpress.pages import Page, read_pages
from affinitas.sources.wordpress.register import Register


@dataclass
class WordPressSource:
    database: Snapshot  # the one that the register was read from
    register: Register
    language: str = "en"
    # As last read with this profile and language. Those that did not change are not read again.
    pages: dict[int, Page] = field(default_factory=dict)

    def read(self, profile: Profile, progress: Callable[[float], None]) -> Catalogue:
        """A description for each page, the oldest first."""
        site, checksums = self.register.site, self.register.checksums
        self.pages = read_pages(self.database, site, checksums, profile, self.language, self.pages)
        progress(1.0)
        return Catalogue([self.pages[post].description for post in sorted(self.pages)])

"""One build: from a site's sources as they are now to its published files. It needs no Redis."""

import time
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from affinitas.jobs.environment import Environment
from affinitas.jobs.online import Online
from affinitas.jobs.outcome import Outcome, changes_between, report_on
from affinitas.jobs.reading import current_pages, read_site
from affinitas.jobs.store import MAPS, MARK, Mark, Store
from affinitas.jobs.survey import Survey, is_published, survey
from affinitas.jobs.tables import current_tables
from affinitas.pipeline import build
from affinitas.progress import Progress
from affinitas.publishing.folder import publish, published, tidy
from affinitas.publishing.result import Manifest, manifest_of, memory_files
from affinitas.sources.wordpress.database import snapshot
from affinitas.sources.wordpress.register import active_options, read_register
from affinitas.texts.assembly import Assembly

LEAVING_PAUSE_SECONDS = 1.0


@dataclass(frozen=True)
class Request:
    site: int
    force: bool = False  # read and build everything, changed or not
    reported: str = ""  # the stamp of the sources for which Redis holds a report


def build_site(environment: Environment, request: Request, progress: Progress) -> Outcome:
    site, force = request.site, request.force
    output, store = environment.output(site), Store(environment.store, site)
    online = Online.at(output)
    with snapshot(environment.database) as database:
        active = active_options(database, site) is not None
    mark, was_idle = store.read(MARK), store.is_idle()

    # The claim comes before the sources are read, so the newest claim has the newest sources.
    with store.claimed() if active else nullcontext():
        before = published(output)
        with snapshot(environment.database) as database:
            register = read_register(database, site) if active else None
            online.withdraw_unless_in(register)
            if register is None:
                return Outcome("inactive")
            if register.leaving:  # a result would lack a manuscript that may be back in a moment
                time.sleep(LEAVING_PAUSE_SECONDS)
                return Outcome("superseded")
            found = survey(environment, register)
            settled = was_idle and request.reported == found.stamp and not force
            if settled and is_published(output, mark, found.stamp):
                return Outcome("unchanged")
            pages = current_pages(database, store, found, force)
            tables = current_tables(database, store, found, force)
        reading = read_site(store, found, pages, tables, online, force, progress)
        tidy(output)
        before = before if before == published(output) else None  # withdrawn or replaced

        earlier = (before and _maps_in(output)) or store.read(MAPS) or {}
        if before and not force and _is_result_of(before, reading.assembly, found):
            after, maps, changes = before, earlier, {}
        else:
            result = build(
                reading.assembly,
                found.settings,
                earlier=earlier,
                recipe=found.recipe,
                records=store,
                progress=progress,
            )
            progress("publishing", 0.95)
            may_publish = partial(_may_publish, environment, store, found, before)
            done = publish(output, result, found.stamp, may_publish)
            if not done or not (now := published(output)) or now.sources != found.stamp:
                return Outcome("superseded")
            after, maps, changes = now, result.memory, changes_between(earlier, result.memory)

        if mark is None or mark.publication != after.publication:
            store.write(MAPS, maps)
        store.write(MARK, Mark(found.stamp, after.publication))
        kind: Literal["published", "unchanged"] = "published" if changes else "unchanged"
        report = report_on(environment, found, reading)
        return Outcome(kind, after.publication, changes, report, reading.trouble, reading)


def _may_publish(
    environment: Environment, store: Store, found: Survey, before: Manifest | None
) -> bool:
    """Asked under the folder's lock. An edit made meanwhile is no obstacle: it gets the next build,
    and a site that is edited without pause would otherwise never be published."""
    site = found.register.site
    unrivalled = store.is_newest() and published(environment.output(site)) == before
    with snapshot(environment.database) as database:
        now = read_register(database, site, checksums=not unrivalled)
    if now is None or now.withdrawn(found.register.checksums.keys()):
        return False
    if now.uploads.withdraws_from(found.register.uploads):
        return False
    return unrivalled or survey(environment, now).stamp == found.stamp


def _is_result_of(manifest: Manifest, assembly: Assembly, found: Survey) -> bool:
    return manifest.inputs == manifest_of(assembly, found.settings, found.recipe).inputs


def _maps_in(output: Path) -> dict[str, bytes] | None:
    with suppress(OSError):
        return {name: (output / name).read_bytes() for name in memory_files()}
    return None

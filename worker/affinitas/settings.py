"""What editors decide. The command's options and the admin's form follow from these declarations.

After a change, run `python -m affinitas.present.settings > wp-plugin/includes/settings.json`.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from affinitas.errors import AffinitasError
from affinitas.languages import LANGUAGES, N_

LONGEST_NAME = 200
DOI = r"(?i)^(?:(?:(?:https?://)?(?:dx\.)?doi\.org/|doi: ?)?(?P<doi>10\.\d{4,9}[.\d]*/\S+))?$"

type Weight = Annotated[float, Meta(ge=0, le=100)]
type Language = Annotated[str, Meta(pattern=f"^({'|'.join(LANGUAGES)})$")]

# The sections of the admin's form.
CATALOGUE = N_("Manuscripts and texts")
DISPLAY = N_("What visitors see")
CITING = N_("The line to cite")
ADVANCED = N_("Advanced")


@dataclass(frozen=True, eq=False)
class About:
    """Makes a setting an option of the command and, with a section, a field of the admin's form."""

    section: str = ""
    label: str = ""
    help: str = ""
    choices: Mapping[str, str] = frozendict()  # the label of each word that it can be
    option: bool = True
    caution: str = ""  # asked first where the setting could empty the graphs
    harmless: tuple[str, ...] = ()  # the values that cannot
    example: str = ""  # of a text that must fit a pattern


@dataclass(frozen=True, kw_only=True)
class Weights:
    """Those of CS-VS, whose formula is in affinity/csvs.py."""

    combination: Literal["additive", "harmonic"] = "additive"
    terms: float = 1.0  # W1
    semantics: float = 1.0  # W2
    titles: float = 1.0  # W3
    clusters: float = 1.0  # W4
    cocitation: float = 1.0  # W5
    keywords: float = 1.0  # W6

    def __post_init__(self) -> None:
        if self.combination not in ("additive", "harmonic"):
            raise ValueError("the combination is either additive or harmonic")
        if not all(0 <= weight < math.inf for weight in (self.semantics, *self.of_parts.values())):
            raise ValueError("a weight must be a number from 0 up")
        vector, *semantic = self.of_parts.values()
        if not (all if self.combination == "harmonic" else any)([vector, sum(semantic)]):
            raise ValueError("these weights make every CS-VS affinity 0")

    @property
    def of_parts(self) -> dict[str, float]:
        """W1, then W2·W3 to W2·W6."""
        names = "titles", "clusters", "cocitation", "keywords"
        return {"terms": self.terms} | {n: self.semantics * getattr(self, n) for n in names}


class Name(Struct, frozen=True):
    """A scholarly name, with the members that its bearer had when it was given."""

    kind: Literal["collection", "family"]
    name: str
    members: tuple[str, ...]  # texts of a collection, manuscripts of a family


class Settings(Struct, frozen=True, kw_only=True):
    version: Literal[1, 2] = 2  # of the format
    post_type: Annotated[
        str,
        About(
            CATALOGUE,
            N_("Post type"),
            N_("The kind of post that describes one manuscript."),
            option=False,
        ),
    ] = "page"
    parent: Annotated[
        str,
        About(
            CATALOGUE,
            N_("Parent page"),
            N_(
                "The path or address of the page whose children are the manuscripts; leave it "
                "empty to take every post of the type."
            ),
            option=False,
        ),
    ] = "mss"
    profile: Annotated[
        str,
        About(
            CATALOGUE,
            N_("Profile"),
            N_(
                "How your catalogue names its texts: “tei” takes ids as written, “capitularia” "
                "knows the numbers of BK and Mordek."
            ),
            option=False,
            caution=N_("If the new profile knows none of your ids, the graphs will be empty."),
        ),
    ] = "tei"
    identify: Annotated[
        Literal["titles", "ids"],
        About(
            CATALOGUE,
            N_("Identify texts"),
            N_(
                "Whether an item without an id is identified by its author, title and incipit. Two "
                "different ids are never joined without an editor."
            ),
            choices={"titles": N_("By ids and titles"), "ids": N_("By ids only")},
            caution=N_(
                "Texts without an id will leave the graphs. If no item has one, they will be empty."
            ),
            harmless=("titles",),
        ),
    ] = "titles"
    language: Annotated[
        Language,
        About(
            DISPLAY,
            N_("Language of the pictures"),
            N_("The language of legends and captions in the published files."),
        ),
    ] = "en"

    title: Annotated[
        str,
        About(
            CITING,
            N_("Title"),
            N_("The name of the catalogue or edition. A site’s own name stands in for it."),
        ),
    ] = ""
    editors: Annotated[
        str,
        About(
            CITING,
            N_("Editors"),
            N_("Each as “Family name, Given name” or as an institution, parted by semicolons."),
        ),
    ] = ""
    licence: Annotated[
        str,
        About(
            CITING,
            N_("Licence"),
            N_("The terms on which others may use the results, such as CC BY 4.0."),
        ),
    ] = ""
    doi: Annotated[
        Annotated[str, Meta(pattern=DOI)],
        About(
            CITING,
            N_("DOI"),
            N_("That of the catalogue or edition, if it has one."),
            example="10.1234/abc",
        ),
    ] = ""
    address: Annotated[  # a site knows its own
        Annotated[str, Meta(pattern=r"^(https?://\S+)?$")],
        About(
            help="Where you publish the result, for the line to cite. {result} is its name.",
            example="https://example.org/graphs",
        ),
    ] = ""
    date: Annotated[
        Annotated[str, Meta(pattern=r"^([0-9]{4}(-(0[1-9]|1[0-2])(-[0-9]{2})?)?)?$")],
        About(
            help="The date to cite. Without it only manifest.json has one, that of the build.",
            example="YYYY[-MM[-DD]]",
        ),
    ] = ""

    combination: Annotated[
        Literal["additive", "harmonic"],
        About(
            ADVANCED,
            N_("Combination"),
            N_(
                "Additive lets either terms or semantics make a relative; harmonic needs both. "
                "Measured: harmonic finds clearly fewer of the known relatives."
            ),
            choices={"additive": N_("Additive"), "harmonic": N_("Harmonic")},
        ),
    ] = "additive"
    term_selection: Annotated[
        Literal["all", "auto"] | Annotated[int, Meta(ge=1, le=10_000)],
        About(
            ADVANCED,
            N_("Words that count"),
            N_(
                "All words of a description, as many as the Transition Point rule chooses, or a "
                "fixed number of them. Measured: fewer words find fewer relatives, and the "
                "automatic number does about as well as the shared texts alone."
            ),
            choices={"all": N_("All"), "auto": N_("Automatic number")},
        ),
    ] = "all"
    weight_terms: Annotated[
        Weight,
        About(
            ADVANCED,
            N_("Terms (W1)"),
            N_(
                "The weight of wording, texts, their order and bibliography, compared as one. "
                "Measured: this part does most of the work."
            ),
        ),
    ] = 1.0
    weight_semantics: Annotated[
        Weight,
        About(
            ADVANCED,
            N_("Semantics (W2)"),
            N_(
                "The weight of W3 to W6 together. Measured: without the terms they find far fewer "
                "relatives."
            ),
        ),
    ] = 1.0
    weight_titles: Annotated[
        Weight,
        About(
            ADVANCED,
            N_("Titles (W3)"),
            N_("The weight of the titles of the other contents. Measured: no gain beyond noise."),
        ),
    ] = 0.04
    weight_clusters: Annotated[
        Weight,
        About(
            ADVANCED,
            N_("Blocks of texts (W4)"),
            N_(
                "The weight of like blocks of texts in the codex. Measured: slightly better ranks "
                "and families."
            ),
        ),
    ] = 0.06
    weight_cocitation: Annotated[
        Weight,
        About(
            ADVANCED,
            N_("Shared texts (W5)"),
            N_("The weight of the share of texts in common. Measured: no gain beyond noise."),
        ),
    ] = 0.005
    weight_keywords: Annotated[
        Weight,
        About(
            ADVANCED,
            N_("Keywords (W6)"),
            N_("The weight of rare citations and subject terms. Measured: no gain beyond noise."),
        ),
    ] = 0.015
    groups: Annotated[
        Annotated[int, Meta(ge=0, le=50)],
        About(
            DISPLAY,
            N_("Number of groups"),
            N_("How many broad groups colour the maps; 0 lets the data choose."),
        ),
    ] = 0

    leave_out_manuscripts: Annotated[
        tuple[str, ...], About(help="Ids of manuscripts that enter no build.")
    ] = ()
    leave_out_texts: Annotated[
        tuple[str, ...], About(help="Ids of texts that enter no build.")
    ] = ()
    names: tuple[Name, ...] = ()

    def __post_init__(self) -> None:
        if self.version == 1:  # it knew texts by their ids alone
            force_setattr(self, "version", 2)
            force_setattr(self, "identify", "ids")
        if self.date.count("-") == 2:
            date.fromisoformat(self.date)
        self.weights()  # refuses those that make every affinity 0

    def weights(self) -> Weights:
        return Weights(
            combination=self.combination,
            terms=self.weight_terms,
            semantics=self.weight_semantics,
            titles=self.weight_titles,
            clusters=self.weight_clusters,
            cocitation=self.weight_cocitation,
            keywords=self.weight_keywords,
        )


class PageSettings(Struct):
    """Those that only the plugin heeds. They are no part of a result."""

    append_relatives: Annotated[
        bool,
        About(
            DISPLAY,
            N_("Relatives"),
            N_("List its closest relatives at the end of every manuscript’s page."),
            option=False,
        ),
    ] = False


def check_settings(values: dict[str, Any]) -> Settings:
    """Settings from decoded JSON or options. Keys that only the plugin uses are passed over."""
    if "identify" in values and values.get("version") == 1:
        values = values | {"version": 2}
    try:
        return msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        reason = str(error).replace("`$.", "`")
        raise AffinitasError("settings", f"A setting is wrong: {reason}", "correct it") from error

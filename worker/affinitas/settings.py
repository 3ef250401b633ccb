"""What editors decide. WordPress stores it as one JSON option; the command line takes options."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from affinitas.errors import AffinitasError

_WEIGHT = Meta(ge=0, le=100)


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
    version: Literal[1] = 1
    profile: str = "tei"
    post_type: str = "page"
    parent: str = "mss"  # the parent page's path; empty for every post of the type
    identify: Annotated[
        Literal["titles", "ids"],
        Meta(
            description="Which items are one text: titles also joins them by author, title and "
            "incipit; ids keeps to the catalogue's ids."
        ),
    ] = "titles"
    language: Annotated[
        Literal["en", "de"], Meta(description="The language of legends and captions: en or de.")
    ] = "en"

    combination: Annotated[
        Literal["additive", "harmonic"],
        Meta(
            description="How terms and semantics combine: additive lets either make a relative, "
            "harmonic needs both."
        ),
    ] = "additive"
    term_selection: Annotated[
        Literal["all", "auto"] | Annotated[int, Meta(ge=1, le=10_000)],
        Meta(
            description="Which words of a description count: all, auto (the Transition Point rule "
            "chooses how many) or a number from 1 to 10000."
        ),
    ] = "all"
    weight_terms: Annotated[
        float, _WEIGHT, Meta(description="W1, from 0 to 100: the weight of the items' wording.")
    ] = 1.0
    weight_semantics: Annotated[
        float,
        _WEIGHT,
        Meta(description="W2, from 0 to 100: the weight of the four semantic parts together."),
    ] = 1.0
    weight_titles: Annotated[
        float,
        _WEIGHT,
        Meta(description="W3, from 0 to 100: the weight of the titles of the contents."),
    ] = 0.04
    weight_clusters: Annotated[
        float,
        _WEIGHT,
        Meta(description="W4, from 0 to 100: the weight of like blocks of texts in the codex."),
    ] = 0.06
    weight_cocitation: Annotated[
        float, _WEIGHT, Meta(description="W5, from 0 to 100: the weight of the texts in common.")
    ] = 0.005
    weight_keywords: Annotated[
        float,
        _WEIGHT,
        Meta(description="W6, from 0 to 100: the weight of shared bibliography and subject terms."),
    ] = 0.015
    groups: Annotated[
        int,
        Meta(ge=0, le=50),
        Meta(
            description="How many broad groups colour the maps, up to 50; 0 lets the data choose."
        ),
    ] = 0

    leave_out_manuscripts: Annotated[
        tuple[str, ...], Meta(description="Ids of manuscripts that enter no computation.")
    ] = ()
    leave_out_texts: Annotated[
        tuple[str, ...], Meta(description="Ids of texts that enter no computation.")
    ] = ()
    names: tuple[Name, ...] = ()

    def __post_init__(self) -> None:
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


def check_settings(values: Any) -> Settings:
    """Settings from decoded JSON or options. Keys that only the plugin uses are passed over."""
    try:
        return msgspec.convert(values, Settings)
    except msgspec.ValidationError as error:
        reason = str(error).replace("`$.", "`")
        raise AffinitasError("settings", f"A setting is wrong: {reason}", "correct it") from error

"""The roles of columns, and the headers by which they are known."""

import re
import unicodedata

# For each role its headers in English, German and French. A later line yields to an earlier one.
HEADERS = frozendict(
    manuscript=(
        "manuscript, manuscript id, ms id",
        "shelfmark, siglum, sigla, classmark, call number, pressmark, signature, signatur, sigle,"
        " cote, handschrift, manuscrit, ms, mss, hs, codex, kodex, witness, textzeuge, temoin",
    ),
    text=(
        "text id, work id, werk id, text key, work key, id texte, id oeuvre, id du texte,"
        " id de l oeuvre, cantus id",
        "text, texte",
        "work, werk, oeuvre, opus",
    ),
    title=(
        "title, titel, titre",
        "work title, text title, title of work, werktitel, titre de l oeuvre, titulus",
        "contents, content, inhalt, contenu",
    ),
    author=("author, autor, auteur", "authors, author name, autorin, verfasser, auctor"),
    incipit=("incipit", "initium, textanfang, first line, first words, premiers mots"),
    locus=(
        "locus",
        "folio, folios, folia, fol, fols, foll, f, ff, leaves, blatt, blatter, bl, feuillet,"
        " feuillets, folio range, blattangabe",
        "page, pages, pp, seite, seiten",
    ),
    part=("part, teil, partie", "unit, codicological unit, faszikel, unite codicologique"),
    date=(
        "date, datum",
        "dating, datierung, datation, date of origin, origdate, entstehungszeit",
        "year, century, saec, jahr, jahrhundert, jh, annee, siecle",
    ),
    place=(
        "place, ort, lieu",
        "origin, place of origin, origplace, entstehungsort, schreibort, herkunft, schriftheimat,"
        " origine, lieu d origine, lieu de copie",
    ),
    library=("library, repository, holding institution, bibliothek, bibliotheque",),
)
ROLES = tuple(HEADERS)


def folded(header: str) -> str:
    """Without case, accents, spaces, punctuation and what stands in brackets."""
    header = re.sub(r"(?<=.)\([^()]*\)", "", header[:200].casefold().replace("œ", "oe"))
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header)))


_KNOWN = {folded(name) for lines in HEADERS.values() for line in lines for name in line.split(",")}


def is_known(header: str) -> bool:
    return folded(header) in _KNOWN

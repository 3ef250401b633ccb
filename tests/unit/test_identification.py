"""Which items are one text, in many languages."""

# ruff: noqa: E501, SIM905

import random
import re
from itertools import product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affinitas.corpus import Item
from affinitas.sources.source import Authority, Work
from affinitas.texts import identification
from affinitas.texts.decisions import Decision, Member
from affinitas.texts.identification import Cache
from tests.support.items import assembled, texts_of, ways_of
from tests.support.shared import capitularia, needs_shared

SAME = [
    ["Augustine | De civitate Dei", "AUGUSTINUS | De ciuitate dei.", "Augustine | De civ. Dei"],
    ["Boethius | De consolatione philosophiae", "attributed to Boethius | De consolatione philosophie",
     "Boethius | Excerpts from De consolatione philosophiae", "De consolatione philosophiae"],
    ["Gregory the Great | Moralia in Iob, books 1-5", "Gregorius Magnus | Moralia in Job, lib. VI-X",
     "Pope Gregory I | Moralia in Iob (fragment)"],
    ["Isidore of Seville | Etymologiae", "Isidorus Hispalensis | Etymologiae", "Isidorus | Ethimologiae"],
    ["Anselm | Liber de casu diaboli", "Anselm of Canterbury | De casu diaboli"],
    ["Euangelium Nicodemi", "Evangelium Nichodemi", "[Evangelium Nicodemi]"],
    ["Njáls saga", "Njálssaga", "Njals saga (brot)", "Niáls saga"],
    ["Hrólfs saga kraka", "Hrolfs saga Kraka", "Saga af Hrólfi kraka"],
    ["Heinrich Seuse | Büchlein der ewigen Weisheit", "Seuse, Heinrich | Buechlein der ewigen Weisheit (Auszug)"],
    ["Wolfram von Eschenbach | Parzival", "Wolfram <von Eschenbach> | Parzifal"],
    ["Guillaume de Lorris | Le Roman de la Rose", "Guillaume de Lorris | Roman de la rose"],
    ["Ἰωάννης Δαμασκηνός | Ἔκδοσις ἀκριβὴς τῆς ὀρθοδόξου πίστεως",
     "Ιωάννης Δαμασκηνός | ΕΚΔΟΣΙΣ ΑΚΡΙΒΗΣ ΤΗΣ ΟΡΘΟΔΟΞΟΥ ΠΙΣΤΕΩΣ"],
    ["Иоанн Лествичник | Лествица", "Иоаннъ Лѣствичникъ | Лѣствица", "Ioann Lestvichnik | Lestvitsa"],
    ["מורה נבוכים", "מוֹרֵה נְבוּכִים", "ספר מורה הנבוכים"],
    ["ܟܬܒܐ ܕܕܒܘܪܝܬܐ", "ܟܬܵܒܵܐ ܕܕܸܒܘܿܪܝܼܬܵܐ"],
    ["ተአምረ ማርያም", "ተዓምረ፡ማርያም፡", "Taʾammǝra Māryām"],
    ["Bhagavadgītā", "Bhagavad Gita", "भगवद्गीता"],
    ["妙法蓮華經", "妙法莲华经", "妙法蓮華經卷第三"],
    ["Firdawsī فردوسی | Shāhnāmah", "Firdausi | Shah-nama", "Firdawsī | Shāhnāmah-ʼi Firdawsī"],
    ["Jazūlī | Dalāʼil al-khayrāt", "al-Jazuli | Dala'il al-Khayrat دلائل الخيرات", "الجزولي | كتاب دلائل الخيرات"],
    ["Ḥāfiẓ | Dīvān", "Ḥāfiẓ, 14th cent. | Dīwān-i Ḥāfiẓ", "Anonymous | Dīvān-i Ḥāfiẓ"],
    ["Bede | Historia ecclesiastica", "Bede | Ecclesiastical History"],
    ["Job, glossed", "Job with gloss"],
    ["Psalm 50", "Psalm L", "Psalm ٥٠"],
    [" | Untitled | Cum ad sacrosanctum altare accedere volueris cogita",
     " | | Cum ad sacrosanctum altare accedere uolueris, cogita quis"],
    [" | Tractatus de miseria hominis | Quare de vulva matris egressus sum ut viderem laborem",
     " | Vom Elend des Lebens | Quare de uulua matris egressus sum ut uiderem laborem et dolorem"],
]  # fmt: skip

DIFFERENT = [
    ["Augustine | Sermones", "Bernard of Clairvaux | Sermones", "Sermones", "Ps.-Augustine | Sermones"],
    ["Hugo de Sancto Victore | Sermones", "Richardus de Sancto Victore | Sermones"],
    ["Gregory I | Epistolae", "Gregory VII | Epistolae"],
    ["Gregory of Nyssa | Homilies", "Gregory of Nazianzus | Homilies"],
    ["Cicero | De amicitia", "Peter of Blois | De amicitia"],
    ["Aristotle | De anima", "Cassiodorus | De anima", "Aristotle | De animalibus",
     "Commentary on Aristotle, De anima"],
    ["Manuel Moschopoulos | Erotemata", "Manuel Chrysoloras | Erotemata"],
    ["Jerome | Epistola 22", "Jerome | Epistola 52", "Jerome | Epistolae"],
    ["1 Samuel", "2 Samuel", "First Book of Kings", "Second Book of Kings"],
    ["Liber I Machabeorum", "Liber II Machabeorum"],
    ["Aristotle | Analytica priora", "Aristotle | Analytica posteriora"],
    ["Euclid | Proposition Four", "Euclid | Proposition Five"],
    ["Luke", "Tractatus de luce"],
    ["Iob", "In Iob"],
    ["Manṣūr منصور | Dīvān", "Maẓhar مظهر | Dīvān", "Ẓahīr | Dīvān", "Bahāʼ al-Dīn Zuhayr | Dīwān"],
    ["Aristotle | Physica", "Aristotle | Metaphysica"],
    ["Vita S. Martini", "Vita S. Nicolai", "Vita S. Martialis", "Vita S. Mariae", "Vita S. Marthae"],
    ["Thomas Aquinas | Commentary on Aristotle, Metaphysics", "Thomas Aquinas | Commentary on Aristotle, Ethics"],
    ["Bede | Homilia in vigilia sanctorum apostolorum Petri et Pauli", "Bede | Homilia in vigilia sanctorum apostolorum Simonis et Iudae"],
    ["Book of Hours (Use of Rome)", "Book of Hours (Use of Sarum)", "Missal (Use of Rome)"],
    ["Boethius | De consolatione philosophiae", "Boethius | De consolatione philosophiae (German translation)",
     "Nicholas Trevet | Commentary on De consolatione philosophiae"],
    ["Egils saga Skallagrímssonar", "Egils saga einhenda", "Eiríks saga rauða", "Eiríks saga víðförla"],
    ["Hervarar saga", "Hervarar rímur"],
    ["Predigt über das Vaterunser", "Predigt über das Ave Maria", "Auslegung des Vaterunser"],
    ["Ἰωάννης Χρυσόστομος | Κατὰ Ἰουδαίων λόγος Α΄", "Ἰωάννης Χρυσόστομος | Κατὰ Ἰουδαίων λόγος Β΄"],
    ["Житие Сергия Радонежского", "Житие Никона Радонежского"],
    ["מורה נבוכים", "פירוש מורה נבוכים", "שמואל א", "שמואל ב"],
    ["መልክአ ማርያም", "መልክአ ሚካኤል", "ድርሳነ ሚካኤል"],
    ["Bhagavadgītā", "Bhagavadgītābhāṣya", "Bhagavadgītā-ṭīkā of Śrīdhara"],
    ["Viṣṇusahasranāmastotra", "Śivasahasranāmastotra", "Gaṅgāsahasranāmastotra"],
    ["妙法蓮華經", "妙法蓮華經疏", "妙法蓮華經玄義", "易經", "醫經"],
    ["金剛般若波羅蜜經", "摩訶般若波羅蜜經", "仁王般若波羅蜜經"],
    ["葛飾北斎 | 北斎漫画", "葛飾北斎 | 北斎麁画"],
    ["Jāmī | Dīvān-i Jāmī", "Jāmī | Kullīyāt-i Jāmī", "Ḥāfiẓ | Dīvān"],
    ["Ibn al-Ḥājib | al-Kāfiyah", "Jāmī | Sharḥ al-Kāfiyah", "Ibn al-Ḥājib | Sharḥ al-Kāfiyah", "Ibn al-Ḥājib | al-Shāfiyah"],
    ["Muḥammad ibn Aḥmad ibn ʿAlī al-Fāsī | Risālah", "Muḥammad ibn Aḥmad ibn ʿAlī al-Dhahabī | Risālah"],
    [" | Sermo | Ecce rex tuus venit tibi mansuetus", " | Sermo | Homo quidam fecit cenam magnam"],
    ["Bernard | Sermo | Ecce rex tuus venit tibi mansuetus", "Bernard | Sermo | Homo quidam fecit cenam magnam"],
    [" | | بسم الله الرحمن الرحيم الحمد لله رب العالمين هذه رسالة في الطب", " | | بسم الله الرحمن الرحيم الحمد لله رب العالمين قال الشيخ ابو علي"],
]  # fmt: skip

EVERY = sorted({line for group in SAME + DIFFERENT for line in group})


@pytest.mark.parametrize("lines", SAME, ids=lambda lines: lines[0])
def test_one_text(lines):
    texts = texts_of(lines)
    assert texts == [texts[0]] * len(lines)
    assert texts[0]


@pytest.mark.parametrize("lines", DIFFERENT, ids=lambda lines: lines[0])
def test_different_texts(lines):
    texts = texts_of(lines)
    assert len(set(texts)) == len(lines), texts
    assert all(texts)


def test_a_placeholder_names_no_text():
    lines = ["Untitled", "[no title]", "Augustine | Unidentified text", "ohne Titel", "Sans titre"]
    lines += [
        "Без названия",
        "بدون عنوان",
        "無題",
        "?",
        "Book 5",
        "Part Two",
        "Fragment",
        "Untitled (2)",
        "Front cover",
    ]
    assembly = assembled(lines)
    assert not assembly.corpus.texts
    assert assembly.tally.unusable_items == {"placeholder": len(lines)}


def test_a_bare_genre_is_generic():
    lines = ["Poems", "Letter", "Gebete", "Medical recipes", "Treatise on geomancy", "Kvæði"]
    assert [text.generic for text in assembled(lines).corpus.texts] == [True] * len(lines)
    assert not any(t.generic for t in assembled(["Beowulf", "Catullus | Poems"]).corpus.texts)


def test_a_genre_is_learnt_from_the_authors_who_share_it():
    lines = [f"{name} | Cywyddau" for name in ("Dafydd", "Iolo Goch", "Guto", "Tudur Aled")]
    corpus = assembled([*lines, "Cywyddau", "Cywyddau"]).corpus
    assert [text.id for text in corpus.texts if text.generic] == ["cywyddau"]
    assert len(corpus.texts) == 5


def test_a_title_that_two_authors_have_goes_to_neither():
    lines = ["Cicero | De vera amicitia", "Peter of Blois | De vera amicitia", "De vera amicitia"]
    assert len(set(texts_of(lines))) == 3


def test_a_chain_of_near_matches_is_no_text():
    words = "alba bruma cedrus delta ferrum gemma hortus lumen murus nubes porta rivus".split()
    lines = [
        f"Odo | {' '.join(words[start:end])}"
        for start in range(7)
        for end in (start + 5, start + 6)
    ]
    texts = texts_of(lines)
    assert texts[0] != texts[-1]
    assert len(set(texts)) >= 4


def test_a_text_with_thousands_of_forms_stays_one():
    words = ["".join(letters) for letters in product("bdfglmnprs", "aeiou", "bdfglmnprs", "aeiou")]
    assert len(set(texts_of([f"Odo | De anima | {word} {word}s" for word in words]))) == 1


def test_an_item_joins_an_id_but_two_ids_stay_two():
    lines = [
        "w1 == Bede | De natura rerum",
        "Beda | De natura rerum.",
        "w2 == Isidore | De natura rerum",
    ]
    assembly = assembled([*lines, "w3 == Isidore | De natura rerum"])
    assert [m.texts for m in assembly.corpus.manuscripts] == [("w1",), ("w1",), ("w2",), ("w3",)]
    assert ways_of(assembly) == {"id": 3, "title": 1}
    text = assembly.corpus.texts[0]
    assert (text.inferred, text.author, text.wordings) == (
        False,
        "Bede",
        ("Beda: De natura rerum.",),
    )


def test_a_wording_that_two_ids_have_equally_goes_to_neither():
    texts = texts_of(
        ["w1 == Bede | Vita Cuthberti", "w2 == Bede | Vita Cuthberti", "Bede | Vita Cuthberti"]
    )
    assert texts == ["w1", "w2", "bede-vita-cuthberti"]


def test_ids_alone_when_asked_for_and_in_a_series():
    lines = ["BK.1 == Admonitio generalis", "Admonitio generalis", "Lex Salica"]
    assert texts_of(lines, identify="ids") == ["BK.1", None, None]
    assert texts_of(lines, profile="capitularia") == ["BK.1", None, None]


def test_the_authority_lists_name_texts_and_persons():
    authority = Authority(
        works={"w1": Work(("al-Qānūn fī al-ṭibb", "The Canon of Medicine"), ("Avicenna",))},
        persons={"p1": ("Rhazes",)},
    )
    by_key = [
        Item(author=name, title="Epistolae", author_key="p1") for name in ("al-Rāzī", "Rasis")
    ]
    lines = ["w1 == Qanun", "Avicenna | Canon of medicine", *by_key]
    texts = texts_of(lines, authority=authority)
    assert texts[:2] == ["w1", "w1"]
    assert texts[2] == texts[3]
    text = assembled(lines, authority=authority).corpus.texts[-1]
    assert (text.title, text.author) == ("al-Qānūn fī al-ṭibb", "Avicenna")


def test_a_title_in_two_languages_joins_both():
    both = Item(title="Kebra Nagast", other_titles=("The Glory of the Kings",))
    assert len(set(texts_of([both, "Kebra nagast", "Glory of the Kings"]))) == 1
    acts = [("Pardah-i nakhust", "Act One"), ("Pardah-i shishum", "Act Six")]
    assert len(set(texts_of([Item(title=a, other_titles=(b,)) for a, b in acts]))) == 2


def test_a_chapter_heading_is_no_text():
    inner = [Item(title=title, depth=1) for title in ("Chapter 2: On fevers", "De urinis")]
    assembly = assembled({"m": ["Viaticum", *inner, Item(number="toc", title="Gout", depth=1)]})
    assert assembly.corpus.manuscripts[0].texts == ("viaticum", "de-urinis")
    assert assembly.tally.unusable_items == {"chapter": 2}


def test_many_headings_within_one_work_are_its_chapters():
    inner = [
        Item(author="Odo", title=f"De {'abcde'[n % 5]}{'fghk'[n // 5]}ia", depth=1)
        for n in range(20)
    ]
    assert ways_of(assembled({"m": ["Odo | Viaticum", *inner]})) == {"title": 1}
    assert ways_of(assembled({"m": ["Odo | Opuscula", *inner]})) == {"title": 21}


def test_a_genre_leads_to_no_work_and_its_id_is_generic():
    lines = [
        *["w1 == Rumi | Masnavi"] * 2,
        "w1 == Quatrain",
        "Quatrain",
        "w2 == Prayers",
        "Prayers",
    ]
    assert texts_of(lines)[3:] == ["quatrain-m003", "w2", "w2"]
    generic = [text.id for text in assembled(lines).corpus.texts if text.generic]
    assert generic == ["quatrain-m003", "w2"]


@pytest.mark.parametrize(
    "line",
    ["Medical recipes", "Prayer against colic", "Marian prayer", "Alchemy: 16th cent.", "Aristoteles",
     "Pseudo-Aristoteles", "Arnaldus de Villanova, d. 1311 | Arnoldus de Villanova (1240-1311)"],
)  # fmt: skip
def test_a_description_or_a_name_joins_no_manuscripts(line):
    corpus = assembled({"a": [line, line], "b": [line], "c": ["Aristotle | Ethica"]}).corpus
    a, b, _ = (set(manuscript.texts) for manuscript in corpus.manuscripts)
    assert (len(a), len(b), a & b) == (1, 1, set())
    assert {text.id for text in corpus.texts if text.generic} == a | b


def test_what_follows_pseudo_is_a_name():
    assert len(set(texts_of(["Aristoteles", "Aristoteles", "Pseudo-Aristoteles"]))) == 3


def test_a_standing_heading_is_one_text_unless_it_covers_many_works():
    poets = [f"{name} | Poems" for name in ("Catullus", "Lydgate", "Petrarch")]
    texts = texts_of(["Missal"] * 12 + ["Poems"] * 12 + poets)
    assert set(texts[:12]) == {"missal"}
    assert len(set(texts[12:])) == 15


def test_an_editor_may_join_a_description():
    merge = Decision("merge", members=(Member(title="Medical recipes"), Member(title="Recipes")))
    assert len(set(texts_of(["Medical recipes", "Medical recipes", "Recipes"], [merge]))) == 1


def test_a_key_for_untitled_items_is_no_text_unless_they_begin_alike():
    openings = ["Ecce rex tuus venit", "Homo quidam fecit cenam", "Puer natus est nobis"]
    lines = [f"w1 == | No title | {opening}" for opening in openings]
    assert len(set(texts_of(lines))) == 3
    assert texts_of(lines, identify="ids") == texts_of([lines[0]] * 3) == ["w1"] * 3


def test_a_title_that_is_only_a_name_is_generic():
    lines = ["Galen, Claudius | Galen", "Aristoteles", "Aristoteles | Ethica"]
    generic = {text.title for text in assembled(lines).corpus.texts if text.generic}
    assert generic == {"Galen", "Aristoteles"}


def test_a_text_is_not_named_after_a_passage():
    corpus = assembled(["Genesis 5:7-20", "Genesis 15:10-17:2.", "Psalm 50"]).corpus
    assert [text.title for text in corpus.texts] == ["Genesis", "Psalm 50"]


def test_an_inferred_id_is_readable_and_outlasts_edits_elsewhere():
    lines = ["Augustine, 354-430 | De ciuitate Dei", "Njáls saga", "妙法蓮華經"]
    ids = ["augustine-de-ciuitate-dei", "njals-saga", "妙法蓮華經"]
    assert texts_of(lines) == ids
    others = [line for line in EVERY if not any(w in line.lower() for w in ("dei", "ls", "妙"))]
    assert texts_of(lines + others)[:3] == ids


def test_an_inferred_id_is_never_one_of_the_catalogue():
    first, second = texts_of(["Beowulf == Judith", "Beowulf"])
    assert first.casefold() != second.casefold()


@pytest.mark.parametrize(
    ("id", "cited"),
    [("CPL 1852", True), ("BHL.5610", True), ("work_4920", False), ("LIT1560Gospel", False)],
)
def test_which_ids_scholars_cite(id, cited):
    assert assembled([f"{id} == A title"]).corpus.texts[0].cited is cited


def test_on_a_tie_an_id_does_not_take_the_title_of_another():
    lines = ["A == Capitulare", "A == Epistola ad Lullum", "B == Capitulare", "B == Capitulare"]
    assert [text.title for text in assembled(lines).corpus.texts] == [
        "Epistola ad Lullum",
        "Capitulare",
    ]


@needs_shared
def test_bk_17_has_its_own_title():
    (text,) = [text for text in capitularia().texts if text.id == "BK.17"]
    assert text.title == "Pippini regis ad Lullum epistola"


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(EVERY), min_size=20, max_size=120), st.randoms(use_true_random=False)
)
def test_the_order_of_the_input_does_not_matter(lines, chance):
    # The ids set the order in which manuscripts are taken, so these change too.
    shuffled = chance.sample(lines, len(lines))

    def named(order):
        texts = zip(order, texts_of(order), strict=True)
        return sorted((line, re.sub(r"-m\d{3}$", "", text or "")) for line, text in texts)

    assert named(lines) == named(shuffled)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.builds(Item, author=st.text(), title=st.text(), incipit=st.text()), max_size=6))
def test_any_words_give_texts_with_ids_of_their_own(items):
    corpus = assembled(items).corpus
    assert [text.id for text in corpus.texts] == sorted(
        {t for m in corpus.manuscripts for t in m.texts}
    )


def test_a_cache_saves_work_and_never_changes_the_result(monkeypatch):
    cache, lines, chance = Cache(), EVERY[::2], random.Random(1)
    for _ in range(4):
        lines[chance.randrange(len(lines))] = chance.choice(EVERY)
        assert assembled(lines, cache=cache) == assembled(lines)
        cache = msgspec.msgpack.decode(msgspec.msgpack.encode(cache), type=Cache)
    read, reader = [], identification.read_title
    monkeypatch.setattr(identification, "read_title", lambda t: read.append(t) or reader(t))
    assembled([*lines, "Beowulf"], cache=cache)
    assert read == ["Beowulf"]

import asyncio

import pytest

from app import release
from app.paperwork.words import uncommon
from app.services import new_characters
from app.services.event import pin
from app.services.event.staff import Staff
from app.services.fonts import FontLibrary, for_languages
from tests.app.services.event.world import PIN, creation, organiser
from tests.fakes import new_repo, restarted
from tests.fonts import FakeFonts, catalogue, settled


async def started(repo, source):
    library = FontLibrary(repo, source, lambda: None)
    library.survey()
    return await settled(library)


async def shown(library, text):
    library.show(text)
    return (await settled(library)).in_use


@pytest.mark.parametrize(
    ("name", "fonts"),
    [
        ("Zoë Łukasz Nguyễn Ελένη Ярослав", set()),
        ("김민준", {"korean"}),
        ("สมชาย", {"thai"}),
        ("ليلى می\u200cرود", {"arabic"}),
        ("אבי", {"hebrew"}),
        ("张伟", {"simplified-chinese"}),
        ("陳美玲", {"traditional-chinese"}),
        ("山﨑", {"traditional-chinese", "rare-chinese"}),
        ("さくら 桜", {"japanese"}),
        ("प्रिया அருண் রাহুল", {"devanagari", "tamil", "bengali"}),
        ("Wren 🐉", {"emoji"}),
        ("𓀀", set()),
    ],
)
async def test_a_name_on_screen_brings_its_fonts_and_no_others(name, fonts):
    library = await started(new_repo(1), source := FakeFonts())
    assert set(await shown(library, name)) == set(source.asked) == fonts


@pytest.mark.parametrize(
    ("tag", "fonts"),
    [
        ("ko-KR", ["korean"]),
        ("kok", ["devanagari"]),
        ("zh-CN", ["simplified-chinese"]),
        ("zh-TW", ["traditional-chinese"]),
        ("zh-Hant-HK", ["traditional-chinese"]),
        ("zh-Hans-HK", ["simplified-chinese"]),
        ("en-GB", []),
    ],
)
def test_a_language_has_its_font(tag, fonts):
    assert [font.name for font in for_languages(catalogue().fonts, [tag])] == fonts


async def test_the_devices_language_is_fetched_unasked_and_draws_what_it_can():
    library = await started(new_repo(1), source := FakeFonts("ja-JP", "en"))
    assert (source.stored, library.in_use) == (["japanese"], ())
    assert await shown(library, "陳美玲") == ("japanese",)


async def test_a_stored_name_is_fetched_without_being_shown():
    await new_characters.create(repo := new_repo(1), "bapa", creation("김민준"))
    library = await started(restarted(repo), source := FakeFonts())
    assert (source.stored, library.in_use) == (["korean"], ())


async def test_a_roster_imported_with_no_signal_gets_its_fonts_after_a_restart():
    boss = await organiser(roster="Player,Character\nสมชาย,אבי\n".encode())
    source = FakeFonts()
    source.online = False
    await started(boss.repo, source)
    source.online = True
    await started(restarted(boss.repo), source)
    assert sorted(source.stored) == ["hebrew", "thai"]


async def test_a_locked_roster_gets_its_fonts_once_the_pin_is_entered(monkeypatch):
    monkeypatch.setattr("app.services.fonts._SURVEY_DELAY", 0)
    boss = await organiser(roster="Player\nสมชาย\n".encode())
    library = await started(repo := restarted(boss.repo), source := FakeFonts())
    assert source.stored == []
    await pin.unlock(Staff(repo, boss.event_id), PIN)
    library.survey_soon()
    await asyncio.sleep(0.01)
    await settled(library)
    assert source.stored == ["thai"]


async def test_with_no_signal_it_asks_once_and_goes_on_when_there_is_some():
    source = FakeFonts()
    source.online = False
    library = await started(new_repo(1), source)
    for name in ("김민준", "สมชาย", "김민준"):
        assert await shown(library, name) == ()
    assert source.asked == ["korean"]
    source.connect()
    assert set((await settled(library)).in_use) == {"korean", "thai"}


async def test_a_font_that_is_kept_is_used_while_another_cannot_be_fetched():
    source = FakeFonts("ko")
    source.online, source.stored = False, ["thai"]
    assert await shown(await started(new_repo(1), source), "สมชาย") == ("thai",)


async def test_the_apps_own_words_need_no_download():
    sources = release.sources().items()
    text = b"".join(content for name, content in sources if name.endswith((".py", ".toml")))
    library = await started(new_repo(1), source := FakeFonts())
    await shown(library, text.decode())
    assert source.asked == []


def test_what_is_taken_for_common_is_built_in():
    common = [c for c in map(chr, range(0x3000)) if c.isprintable() and not uncommon(c)]
    assert all(each in catalogue().built_in for each in common)

"""The screens that a sheet builds ahead are out of everyone's reach until they open."""

LISTEN = """globalThis.sent = "";
globalThis.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      if (data instanceof Uint8Array) sent += new TextDecoder().decode(data);
    });
  }
};"""
FOCUSED = "document.activeElement.id"


def tab(phone):
    """The name that the focus moves to. On a hidden button, the page's own focus would not move."""
    before = phone.page.evaluate(FOCUSED)
    phone.page.keyboard.press("Tab")
    phone.wait_for(f"![{before!r}, ''].includes({FOCUSED})")
    return phone.page.evaluate("document.activeElement.textContent")


def test_a_spare_is_unseen_until_it_opens_and_then_starts_at_its_top(phone):
    ann = phone(script=LISTEN, viewport={"width": 360, "height": 520})
    ann.tap("Try a sample character")
    ann.wait_for("sent.includes('Apply hit') && sent.includes('Opponent has 2')")
    ann.pause(0.5)
    assert not ann.has("Apply hit")
    assert not ann.has("Opponent has 2")
    ann.page.keyboard.press("Tab")  # the first makes the buttons take the focus
    ann.wait_until("that", lambda: ann.page.locator("[role=button][tabindex='0']").count() > 1)
    names = [tab(ann) for _ in range(18)]
    assert names.count("Back") == 2, "the focus went all the way round"

    ann.tap("Test")
    top = ann._reach("control", "Melee")
    assert not ann.has("Hit Points 5 of 5")
    ann.see("Choose an opponent")
    assert ann._find("control", "Melee").get("at") != top
    ann.tap("Back", "Test")
    assert ann.wait_until("the test", lambda: ann._find("control", "Melee")).get("at") == top

    ann.tap("Back", "Take a hit", "Damage 3")
    names = [tab(ann) for _ in range(30)]
    assert names.count("Apply hit") >= 2, "it went round the panel, and never beneath it"
    while tab(ann) != "Apply hit":
        pass
    ann.page.keyboard.press("Enter")
    ann.see("Hit Points 3 of 5")

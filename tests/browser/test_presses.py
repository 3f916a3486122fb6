"""Buttons have no ripple until Tab is pressed: the page marks a tap, and Flutter only hears it."""

# Every place and colour in which the spot has been shown.
WATCH = """() => {
  const spot = document.getElementById("tap");
  globalThis.spots = [];
  new MutationObserver(() => {
    const { x, y, width } = spot.getBoundingClientRect();
    if (width) spots.push([x + width / 2, y + width / 2, getComputedStyle(spot).backgroundColor]);
  }).observe(spot, { attributeFilter: ["hidden"] });
}"""
DAY_EDGE, NIGHT_EDGE = "rgb(135, 134, 112)", "rgb(160, 28, 16)"


def last_spot(phone):
    phone.wait_for("document.getElementById('tap').hidden")
    return phone.page.evaluate("spots.at(-1)")


def test_a_slow_press_at_a_buttons_edge_counts_and_is_marked_in_the_themes_colour(phone):
    ann = phone()
    ann.see("Settings")
    ann.page.evaluate(WATCH)
    ann.page.mouse.click(100, 20)  # the title
    assert last_spot(ann) is None

    # So slow that Flutter looks for what is under it, as it always does on an iPhone.
    box = ann.page.get_by_role("button", name="Settings").bounding_box()
    x, y = round(box["x"] + 5), round(box["y"] + box["height"] / 2)
    ann.page.mouse.click(x, y, delay=350)
    ann.see("Back up to a file")
    assert last_spot(ann) == [x, y, DAY_EDGE]

    ann.tap("Night", "Back")
    assert last_spot(ann)[2] == NIGHT_EDGE

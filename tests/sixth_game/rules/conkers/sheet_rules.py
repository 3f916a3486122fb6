"""A conker, as the app keeps, audits and prints it."""

from rules.conkers.sheet import HARDNESS, Brute, Cracked, Picked, Sheet, Soaked, Sweets

from rules.core.sheet_rules import CardFace, SheetRules


class ConkerSheet(SheetRules[Sheet]):
    fact_types = (Picked, Cracked, Soaked)
    unknown = Sheet("Unknown conker", "Fresh", 1)
    points, monster = Sweets, Brute
    classes = tuple(HARDNESS)

    def restated(self, sheet):
        picked = Picked(sheet.name, sheet.class_name, sheet.max_hit_points)
        return [picked, Cracked(sheet.cracks), Sweets(sheet.points, "On the card")]

    def build_faults(self, audit):
        made = audit.created
        if made.max_hit_points != HARDNESS.get(made.class_name) and audit.unapproved(Picked):
            yield f"No {made.class_name} conker has a hardness of {made.max_hit_points}."

    def card(self, sheet):
        return CardFace(totals=[("Sweets", sheet.points)])

    def blasted(self, sheet, damage, source, house, spent):
        return [Cracked(damage)]

    def healed(self, sheet, amount, source):
        return [Soaked(), Cracked(max(0, sheet.max_hit_points - sheet.hit_points - amount))]


SHEET = ConkerSheet()

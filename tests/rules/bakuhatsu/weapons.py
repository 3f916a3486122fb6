from rules.bakuhatsu.tables import tables


def listed_weapon(name):
    return next(weapon for weapon in tables().weapons if weapon.name == name)

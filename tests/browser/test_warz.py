def test_a_duel_is_played_to_a_knock_out_across_a_restart(phone):
    ann = phone()
    ann.tap("Resolve a fight", "Anime WarZ", "New fight")
    for name in ("Ren", "Kaito"):
        ann.tap("Add fighter")
        ann.fill("Fighter's name", name)
        ann.tap("Add")
    ann.tap("Ren", "Begin", "4x6", "Attack", "Add to the turn", "Check", "Commit and copy")
    ann.see("Post copied")
    assert "Speed used: 6 (Move 5 + Punch 1)" in ann.clipboard()

    ann.tap("Take the hit", "Attack", "Ki Wave", "Add to the turn")
    ann.see("Stamina 15/20")
    ann.restart()
    ann.tap("Fight 1", "Check", "Commit", "Take the hit", "End the fight")
    ann.see("Victory for Kaito")
    ann.see("Genki 30 of 40")
    ann.tap("Ren's healing")
    ann.see("Full genki in 7 days")
